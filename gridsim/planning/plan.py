"""A planning method at work on a level, with a record that can be gone back through."""

import itertools
import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from gridsim.planning.methods import METHODS, Iterate
from gridsim.planning.model import action_values
from gridsim.planning.sweeps import greedy_policy, mdp_of, optimal_sweep, policy_sweep
from gridsim.world.level import Level
from gridsim.world.policies import drawn_policy
from gridsim.world.schema import Planning
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import Floats, build_world, require_a_start

MOST_SWEEPS = 100_000
"""The cap for values that never settle."""
_MOST_BYTES = 100 * 10**6

Ending = Literal["converged", "stopped", "never-settles", "too-slow"]


class Entry(NamedTuple):
    """What is kept of every iterate, even when its arrays are not."""

    sweeps: int
    delta: float
    improvements: int


class Plan:
    """Iterate 0 has every value at 0, and each later one is a sweep or an improvement further on."""

    def __init__(self, level: Level, how: Planning, stage: int = 0, *, rewindable: bool = False) -> None:
        self.level, self.how, self.stage, self.world = level, how, stage, build_world(level, stage)
        require_a_start(self.world)
        self.mdp = mdp_of(self.world, level.settings.gamma, how.epsilon)
        self.last = Iterate(np.zeros(self.mdp.model.nodes), drawn_policy(level))
        self.entries = [Entry(0, math.inf, 0)]
        self.ending: Ending | None = None
        self._iterates = METHODS[how.method](self.mdp, self.last, how)
        self._kept, self._spacing = {0: self.last}, 1
        self._recent: dict[int, Iterate] = {}
        """The last few that were asked for, so that going forwards from them takes one sweep."""
        self._room = max(_MOST_BYTES // self.last.V.nbytes, 4) if rewindable else 2

    def advance(self) -> None:
        """By one iterate, or else to its `ending`."""
        now = next(self._iterates, None)
        if now is None:
            self.ending = "converged"
        elif now.sweeps > (MOST_SWEEPS if self.how.sweeps is None else self.how.sweeps):
            self.ending = "stopped" if self.how.sweeps is not None else self._why_unsettled()
        else:
            self._keep(now)

    def finish(self, tell: Callable[[float], object] = lambda share: None) -> None:
        """`tell` is given a guess at the share that is done."""
        while not self.ending:
            self.advance()
            tell(self._share_done())

    def expect_many_sweeps(self) -> None:
        sweep = optimal_sweep if self.how.method == "value-iteration" else policy_sweep
        sweep.prepare(self.mdp, self.last.policy, self.last.V, self.last.V)

    def iterate(self, number: int) -> Iterate:
        """One that was not kept is worked out again, from the nearest that was."""
        kept = self._kept | self._recent | {len(self.entries) - 1: self.last}
        nearest = max(each for each in kept if each <= number)
        again = itertools.chain([kept[nearest]], METHODS[self.how.method](self.mdp, kept[nearest], self.how))
        found = next(itertools.islice(again, number - nearest, None))
        self._recent = dict([*self._recent.items()][-2:]) | {number: found}
        return found

    def q_values(self, V: Floats) -> Floats:
        """[state, action]: a move, and then `V`."""
        return action_values(self.mdp.model, V, self.mdp.gamma)

    @property
    def policy(self) -> ActionSets:
        """Value iteration has none of its own, and gives the greedy one."""
        return greedy_policy(self.mdp, self.last.V) if self.how.method == "value-iteration" else self.last.policy

    @property
    def sweeps(self) -> list[Entry]:
        return [each for before, each in itertools.pairwise(self.entries) if each.sweeps > before.sweeps]

    @property
    def rounds(self) -> list[int]:
        """The sweeps of each."""
        return [len([*group]) for _round, group in itertools.groupby(self.sweeps, lambda each: each.improvements)]

    def _keep(self, now: Iterate) -> None:
        """When the room is used up, every other iterate goes."""
        if len(self._kept) > self._room:
            self._spacing *= 2
            self._kept = {number: each for number, each in self._kept.items() if number % self._spacing == 0}
        if len(self.entries) % self._spacing == 0:
            self._kept[len(self.entries)] = now
        self.last = now
        self.entries.append(Entry(now.sweeps, now.delta, now.improvements))

    def _why_unsettled(self) -> Ending:
        changes = [each.delta for each in self.sweeps]
        shrinking = changes[-1] < 0.999 * min(changes[len(changes) // 4 : len(changes) // 2])
        return "too-slow" if self.mdp.gamma < 1 or shrinking else "never-settles"

    def _share_done(self) -> float:
        """The largest change falls by about the same factor in each sweep."""
        first, latest, theta = self.entries[:2][-1].delta, self.last.delta, self.how.theta
        settling = math.log(first / latest) / math.log(first / theta) if theta < latest < first else 0
        return max(settling, self.last.sweeps / (self.how.sweeps or MOST_SWEEPS))
