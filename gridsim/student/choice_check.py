"""Habits of `choose_action` that only show over many choices."""

import math

from gridsim.i18n import _
from gridsim.student.advice import Advice

# A hint needs the choices to be e¹⁴ times likelier with the fault than without. By Ville's inequality a sound
# agent then gets it less than once in a million runs, however long they are.
_PROOF = 14.0
_CLEAR_LEAD = 5.0


class ChoiceCheck:
    def __init__(self) -> None:
        self.keeps_to_epsilon = False
        """Its choices have fitted its ε clearly better than any fault."""
        self.in_doubt = self._cleared = False
        self._for_first_of_ties = 0.0
        self._evidence = dict.fromkeys(("epsilon-reversed", "always-random", "never-explores", "avoids-the-best"), 0.0)

    def check(self, row: list[float], action: int, epsilon: float | None) -> Advice | None:
        best = [each for each, value in enumerate(row) if value == max(row)]
        advice = self._check_tie(best, action) if len(best) > 1 and action in best else None
        if len(best) < len(row) and epsilon is not None:
            return self._check_exploring(1 - len(best) / len(row), action not in best, epsilon) or advice
        return advice

    def _check_tie(self, best: list[int], action: int) -> Advice | None:
        fair = 1 / len(best)
        self._for_first_of_ties += math.log((0.3 * fair + 0.7 * (action == best[0])) / fair)
        if self._for_first_of_ties <= _PROOF:
            return None
        text = _("argmax gives the first of equal values, so it keeps to one move. Choose among them at random.")
        code = "random.choice([a for a in self.actions if row[a] == max(row)])"
        return Advice("first-of-ties", "hint", _("Ties always go to the first action"), text, code)

    def _check_exploring(self, share_not_best: float, strayed: bool, epsilon: float) -> Advice | None:
        def likelihood(chance_of_straying: float) -> float:
            chance = min(max(chance_of_straying, 0.002), 0.998)
            return chance if strayed else 1 - chance

        straying = (1 - epsilon) * share_not_best, share_not_best, 0, 1 - epsilon * (1 - share_not_best)
        for name, chance in zip(self._evidence, straying, strict=True):
            self._evidence[name] += math.log(likelihood(chance) / likelihood(epsilon * share_not_best))
        (name, most), (_runner_up, next_most) = sorted(self._evidence.items(), key=lambda pair: -pair[1])[:2]
        # An ε that starts near 1 is meant to decay, and may do so where gridsim cannot see.
        self._cleared |= most < -7 or epsilon > 0.95
        self.keeps_to_epsilon = self._cleared or most < -2
        self.in_doubt = most > _PROOF and not self._cleared
        if self._cleared or most <= _PROOF or most - next_most < _CLEAR_LEAD:
            return None
        title, text = {
            "epsilon-reversed": (
                _("ε is the wrong way round"),
                _(
                    "It explores on about {other} of its moves, not {meant}. "
                    "ε is the chance of a random move, and e_greedy of the best one."
                ),
            ),
            "always-random": (
                _("It always moves at random"),
                _("choose_action does not use the table yet. It should take a best action on {other} of its moves."),
            ),
            "never-explores": (_("It never explores"), _("By its setting, {meant} of its moves should be random.")),
            "avoids-the-best": (_("It avoids its best move"), _("Does choose_action have min where it needs max?")),
        }[name]
        return Advice(name, "hint", title, text.format(meant=f"{epsilon:.0%}", other=f"{1 - epsilon:.0%}"))
