"""Is each change to their table the Q-learning update? If not, which known mistake gives their number?"""

import math
from collections.abc import Callable
from typing import NamedTuple

from gridsim.agents.transition import Update
from gridsim.i18n import N_, _
from gridsim.student.advice import Advice
from gridsim.world.schema import Cell
from gridsim.world.transitions import ACTION_NAMES


class Seen(NamedTuple):
    """One call of their `learn`."""

    cell: Cell
    right: Update
    """What Q-learning makes of their table as it was."""
    theirs: float
    row: list[float]
    next_row: list[float]
    """When the episode ended, their row for "terminal"."""
    terminated: bool
    repeat: bool
    """This move has been made before."""
    whole_numbers: bool
    """Their row cannot hold a fraction."""

    def towards(self, target: float) -> float:
        return self.right.old + self.right.alpha * (target - self.right.old)

    def looking_at(self, future: float) -> float:
        return self.towards(self.right.reward + self.right.discount * future)


class Mistake(NamedTuple):
    gives: Callable[[Seen], float]
    words: str


# The likelier first, for a number that fits several.
MISTAKES = {
    "no-update": Mistake(
        lambda seen: seen.right.old,
        N_("The table was not updated at all. `learn` must store a new value in self.q_table itself."),
    ),
    "gamma-left-out": Mistake(
        lambda seen: seen.towards(seen.right.reward + seen.right.future),
        N_("γ is left out. Multiply the next cell's best value by it."),
    ),
    "past-the-ending": Mistake(
        lambda seen: seen.looking_at(max(seen.next_row)),
        N_('It looks past the ending. When s_ is "terminal", the target is the reward alone.'),
    ),
    "wrong-cell": Mistake(
        lambda seen: seen.looking_at(0 if seen.terminated else max(seen.row)),
        N_("It takes the maximum of the wrong cell: of s, where it should be of s_."),
    ),
    "wrong-cell-always": Mistake(
        lambda seen: seen.looking_at(max(seen.row)),
        N_("It takes the maximum of the wrong cell: of s, where it should be of s_."),
    ),
    "assigns": Mistake(
        lambda seen: seen.right.alpha * seen.right.error,
        N_("It has = where it needs +=, so the old value is thrown away."),
    ),
    "same-action": Mistake(
        lambda seen: seen.looking_at(0 if seen.terminated else seen.next_row[seen.right.action]),
        N_("It reads the next cell's value for the same action, where it should take the maximum."),
    ),
    "no-future": Mistake(
        lambda seen: seen.looking_at(0), N_("The next cell's value is left out, so only the reward counts.")
    ),
    "old-not-subtracted": Mistake(
        lambda seen: seen.right.old + seen.right.alpha * seen.right.target,
        N_("The old value is not subtracted from the target."),
    ),
    "bracket": Mistake(
        lambda seen: (
            seen.right.old
            + seen.right.alpha * (seen.right.reward + seen.right.discount * (seen.right.future - seen.right.old))
        ),
        N_("A bracket is misplaced, so γ multiplies the old value too."),
    ),
    "wrong-sign": Mistake(
        lambda seen: seen.right.old - seen.right.alpha * seen.right.error,
        N_("The sign is wrong: it moves away from the target."),
    ),
    "alpha-left-out": Mistake(lambda seen: seen.right.target, N_("α is left out, so it jumps straight to the target.")),
    "whole-numbers": Mistake(
        lambda seen: math.trunc(seen.right.new),
        N_("The row holds whole numbers, so the fraction was cut off. Make it with 0.0, not 0."),
    ),
}


class UpdateCheck:
    def __init__(self) -> None:
        self.changes_matched = 0
        """Steps on which the table should have changed, and did so rightly."""
        self.looked_ahead = False
        self._possible = dict(MISTAKES)

    def check(self, seen: Seen) -> Advice | None:
        right = seen.right
        if not all(map(math.isfinite, right)):
            return None
        # A mistake is named only if it fits every step so far.
        self._possible = {name: each for name, each in self._possible.items() if _same(each.gives(seen), seen)}
        if _same(right.new, seen):
            self.changes_matched += right.new != right.old
            self.looked_ahead |= right.future != 0
            return None
        if seen.whole_numbers and "whole-numbers" in self._possible:
            self._possible = {"whole-numbers": MISTAKES["whole-numbers"]}
        name = next((name for name in self._possible if name != "alpha-left-out" or seen.repeat), None)
        alpha = (seen.theirs - right.old) / right.error if right.error else math.nan
        if name is None and 0 < alpha <= 1 + 1e-9:  # a schedule of its own, such as 1/n, is Q-learning too
            text = _(
                "It moves towards the right target, as if α were {found} and not {given}. That is fine if you meant it."
            )
            return Advice(
                "other-alpha",
                "hint",
                _("It uses another α"),
                text.format(found=f"{alpha:.3g}", given=f"{right.alpha:.3g}"),
            )
        text = _(MISTAKES[name].words) if name else _("That fits no mistake that gridsim knows.")
        return Advice(
            name.removesuffix("-always") if name else "unknown", "difference", _title(seen), f"{_working(right)} {text}"
        )


def stray_change(cell: Cell, action: int, changed: Cell, changed_action: int) -> Advice:
    text = _("After the move {move} from {cell}, it changed Q({other}, {other_move}). Update the entry for s and a.")
    moves = {"move": _(ACTION_NAMES[action]), "other_move": _(ACTION_NAMES[changed_action])}
    return Advice(
        "wrong-entry",
        "difference",
        _("Your code changed the wrong entry"),
        text.format(cell=cell, other=changed, **moves),
    )


def _same(expected: float, seen: Seen) -> bool:
    """As nearly as a table of 32-bit floats can be."""
    scale = abs(seen.right.old) + abs(seen.right.reward) + abs(seen.right.future)
    return abs(expected - seen.theirs) <= 1e-6 * scale + 1e-36


def _title(seen: Seen) -> str:
    digits = next((n for n in range(4, 10) if f"{seen.theirs:.{n}g}" != f"{seen.right.new:.{n}g}"), 10)
    return _("Q({cell}, {move}) should now be {right}, but yours is {theirs}").format(
        cell=seen.cell,
        move=_(ACTION_NAMES[seen.right.action]),
        right=f"{seen.right.new:.{digits}g}",
        theirs=f"{seen.theirs:.{digits}g}",
    )


def _working(right: Update) -> str:
    numbers = {name: f"{getattr(right, name):.4g}" for name in ("old", "alpha", "reward", "discount", "future")}
    return (
        _("Q-learning gives {old} + {alpha} × ({reward} + {discount} × {future} − {old}).")
        .format_map(numbers)
        .replace("− -", "+ ")
    )
