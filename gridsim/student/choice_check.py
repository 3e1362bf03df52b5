"""Mistakes in choosing actions, which show only over many choices."""

import math
from typing import NamedTuple

import numpy as np

from gridsim.student.recording import Recording

# A sound agent's choices look like a fault less than once in a million runs.
_LOG_CHANCE = math.log(1e-6)
_FEWEST_CHOICES = 200


class ChoiceMistake(NamedTuple):
    mistake: str
    details: dict[str, object]


class ChoiceCheck:
    def __init__(self, recording: Recording, labels: list[object], positions: list[int]) -> None:
        steps = recording.steps[: len(recording.rows)]
        self._labels, self._count = labels, len(labels)
        self._rows = np.nan_to_num(np.array(recording.rows[: len(steps)]).reshape(len(steps), self._count))
        self._actions = np.array([step.action for step in steps], int)
        self._episodes = np.array([step.episode for step in steps], int)
        self._best = self._rows == self._rows.max(axis=1, keepdims=True)
        self._strayed = ~self._best[np.arange(len(steps)), self._actions]
        self._positions = np.array(positions)
        self._stored = ~np.isnan(recording.rows).all(axis=0) if steps else np.zeros(self._count, bool)
        self._late = (self._best.sum(axis=1) == 1) & (np.arange(len(steps)) > len(steps) / 3)
        self.choices = int(self._late.sum())
        self.exploring = float(self._strayed[self._late].sum() / max(self.choices, 1) / (1 - 1 / self._count))
        """The ε that its later choices show."""

    def mistake(self, epsilon: float | None, decayed: float | None) -> ChoiceMistake | None:
        """`epsilon` is the ε that it declares, if that is constant. `decayed` is its last value, if it decays."""
        if self.choices < _FEWEST_CHOICES:
            return None
        same_episode = np.diff(self._episodes) == 0
        if same_episode.sum() > _FEWEST_CHOICES and not np.diff(self._actions)[same_episode].any():
            return ChoiceMistake("stale-action", {}) if len(set(self._actions.tolist())) > 1 else None
        worst = float((self._rows.argmin(axis=1) == self._actions)[self._late].mean())
        if worst > 0.25 + 1 / self._count:
            return ChoiceMistake("avoids-the-best", {"share": f"{worst:.0%}"})
        for action in np.flatnonzero(self._stored).tolist() if self._count > 2 else ():
            instead = self._actions[self._strayed & ~self._best[:, action]]
            if action not in instead and len(instead) * math.log(1 - 1 / (self._count - 1)) < _LOG_CHANCE:
                return ChoiceMistake("missing-action", {"count": len(instead), "action": self._labels[action]})
        if decayed is not None and decayed >= 0.7 and self.exploring < 1 - decayed + 0.12:
            return ChoiceMistake("epsilon-reversed", {"share": f"{self.exploring:.0%}", "meant": f"{decayed:.0%}"})
        if epsilon is not None and epsilon <= 0.35 and self.exploring > 1 - epsilon - 0.12:
            name = "always-random" if self.exploring > 1 - epsilon / 2 else "epsilon-reversed"
            return ChoiceMistake(name, {"share": f"{min(self.exploring, 1):.0%}", "meant": f"{epsilon:.0%}"})
        return None

    @property
    def only_exploits(self) -> bool:
        """Whether it took only best moves after its first two episodes."""
        return self.choices >= _FEWEST_CHOICES and not self._strayed[self._episodes > self._episodes[0] + 1].any()

    @property
    def takes_the_first_of_ties(self) -> bool:
        tied = (self._best.sum(axis=1) > 1) & ~self._strayed
        first = np.where(self._best[tied], self._positions, self._count).argmin(axis=1)
        return bool((first == self._actions[tied]).mean() > 0.85) if tied.sum() >= 20 else False
