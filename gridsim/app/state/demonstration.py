"""The agent walking its arrows, without exploring or learning. The run is not touched."""

import random
import time

from gridsim.explain import numbers
from gridsim.i18n import _, ngettext
from gridsim.planning.paths import has_no_idea
from gridsim.runs.snapshot import Snapshot
from gridsim.world.moves import Move, sample_move
from gridsim.world.transitions import ENDS, REACHES_GOAL, require_a_start

_STEPS_PER_SECOND = 4
_LONGEST_SECONDS = 15
_MOST_SLIPPERY_STEPS = 300


class Demonstration:
    def __init__(self, snapshot: Snapshot) -> None:
        self.world = snapshot.world
        require_a_start(self.world)
        self.walk: list[tuple[int, Move]] = []
        self.words = self._plan(snapshot)
        self._rate = max(_STEPS_PER_SECOND, len(self.walk) / _LONGEST_SECONDS)
        self._began = time.monotonic()

    @property
    def steps_done(self) -> float:
        return (time.monotonic() - self._began) * self._rate

    @property
    def over(self) -> bool:
        """It stands at its end for a moment first."""
        return self.steps_done > len(self.walk) + self._rate * 0.8

    def _plan(self, snapshot: Snapshot) -> str:
        world, rng = self.world, [random.getrandbits(63)]
        state, total = int(world.starts[0]), 0.0
        seen: set[int] = set()
        slippery = bool(world.slip.any())
        while state not in seen or slippery:
            if has_no_idea(world, snapshot.q, snapshot.visits, [state])[0]:
                return _("It stops at {cell}, where it has no best move yet.").format(cell=snapshot.cell(state))
            if slippery and len(self.walk) >= _MOST_SLIPPERY_STEPS + 4 * len(seen):
                return _("It has not arrived after {steps} steps.").format(steps=len(self.walk))
            seen.add(state)
            move = sample_move(world, rng, state, int(snapshot.q[state].argmax()))
            self.walk.append((state, move))
            state, total = move.next_state, total + move.reward
            if move.events & ENDS:
                steps = ngettext("{n} step", "{n} steps", len(self.walk))
                reached = _("It reached a goal in {steps}, and earned {total}.")
                sentence = (
                    reached if move.events & REACHES_GOAL else _("It fell into a pit in {steps}, and earned {total}.")
                )
                return sentence.format(steps=steps, total=numbers.plain(total))
        return _("It is back at {cell}, so it would loop for ever.").format(cell=snapshot.cell(state))
