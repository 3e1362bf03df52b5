"""How each episode went, and curves of that to plot."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gridsim.agents.progress import KEPT_EPISODES, Log
from gridsim.world.transitions import Counts, Floats

# On an even axis, a longer run would squeeze all of its learning into the first pixel.
EVEN_AXIS_UP_TO = 5000


class Curve(NamedTuple):
    """Consecutive groups of episodes, few enough to plot."""

    episodes: Counts
    """How many episodes were over at the end of each group."""
    ended_at: Counts
    mean_return: Floats
    mean_steps: Floats


@dataclass(frozen=True)
class History:
    """The finished episodes of a log, to read."""

    episodes: int
    returns: Floats
    ended_at: Counts
    bin_returns: Floats
    bin_ended_at: Counts
    bin_size: int

    @classmethod
    def of(cls, log: Log, episodes: int) -> "History":
        size = 1 << int(log.bin_doublings[0])
        bins = -(-max(episodes - KEPT_EPISODES, 0) // size)
        binned = log.bin_returns[:bins].copy(), log.bin_ended_at[:bins].copy()
        return cls(episodes, log.returns[:episodes], log.ended_at[:episodes], *binned, size)

    @property
    def lengths(self) -> Counts:
        return np.diff(self.ended_at, prepend=0)

    def copy(self) -> "History":
        return replace(self, returns=self.returns.copy(), ended_at=self.ended_at.copy())

    def fitting_curve(self) -> Curve:
        return self.widening_curve() if self.episodes > EVEN_AXIS_UP_TO else self.curve(300)

    def step_at(self, episodes: float, last_step: int) -> int:
        """Part of an episode counts for that part of its steps. The unfinished one runs to `last_step`."""
        whole = int(episodes)
        if whole > self.episodes:
            return last_step
        if whole < KEPT_EPISODES:
            began = int(self.ended_at[whole - 1]) if whole else 0
            ended = int(self.ended_at[whole]) if whole < self.episodes else last_step
            return began + round((episodes - whole) * (ended - began))
        ends = np.minimum(KEPT_EPISODES + self.bin_size * np.arange(len(self.bin_ended_at) + 1), self.episodes)
        return int(np.interp(episodes, [*ends, self.episodes + 1], [self.ended_at[-1], *self.bin_ended_at, last_step]))

    def curve(self, points: int) -> Curve:
        """About `points` groups of one size. While there are fewer episodes than that, each is a group."""
        # Powers of two keep the groups' borders in place as the run grows, so a live chart does not shimmer.
        size = 1 << (max(self.episodes - 1, 0) // points).bit_length()
        return self._grouped(np.arange(size, self.episodes + 1, size))

    def widening_curve(self) -> Curve:
        """Twelve groups each time that the number of episodes doubles, for a logarithmic axis."""
        ends = np.unique(np.exp2(np.arange(12 * self.episodes.bit_length() + 1) / 12).astype(np.int64))
        return self._grouped(ends[ends <= self.episodes])

    def _grouped(self, ends: Counts) -> Curve:
        """A group ends after each of these numbers of episodes, or with the last full bin before that."""
        kept = len(self.returns)
        slots = np.unique(np.where(ends <= kept, ends, kept + (ends - kept) // self.bin_size))
        ends = np.where(slots <= kept, slots, kept + (slots - kept) * self.bin_size)
        early, late = slots[slots <= kept], slots[slots > kept] - kept
        sums = _sums_up_to(self.returns, early)
        if len(late):
            binned = _sums_up_to(self.bin_returns, late)
            binned[0] += self.returns[early.max(initial=0) :].sum()
            sums = np.append(sums, binned)
        ended_at = np.append(self.ended_at[early - 1], self.bin_ended_at[late - 1])
        sizes = np.diff(ends, prepend=0)
        return Curve(ends, ended_at, sums / sizes, np.diff(ended_at, prepend=0) / sizes)


def _sums_up_to(values: Floats, ends: Counts) -> Floats:
    return np.add.reduceat(values[: ends[-1]], np.append(0, ends[:-1])) if len(ends) else np.zeros(0)
