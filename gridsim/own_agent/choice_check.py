"""Habits of `choose_action` that only show over many choices."""

import math

from gridsim.i18n import _
from gridsim.own_agent.advice import Advice

# A hint needs the choices to be e¹⁴ times likelier with the fault than without. By Ville's inequality a sound
# agent then gets it less than once in a million runs, however long they are.
_PROOF = 14.0


class ChoiceCheck:
    def __init__(self) -> None:
        self._for_first_of_ties = self._for_reversed = 0.0
        self._clear_choices = self._not_best = 0

    def check(self, row: list[float], action: int, epsilon: float | None) -> Advice | None:
        best = [each for each, value in enumerate(row) if value == max(row)]
        if len(best) > 1 and action in best:
            fair = 1 / len(best)
            faulty = 0.3 * fair + 0.7 * (action == best[0])
            self._for_first_of_ties += math.log(faulty / fair)
            if self._for_first_of_ties > _PROOF:
                text = _(
                    "argmax gives the first of equal values, so it keeps to one move. Choose among them at random."
                )
                code = "random.choice([a for a in self.actions if row[a] == max(row)])"
                return Advice("first-of-ties", "hint", _("Ties always go to the first action"), text, code)
        elif len(best) == 1 and epsilon is not None:
            others = (len(row) - 1) / len(row)
            meant, reversed_ = (min(max(chance * others, 0.01), 0.99) for chance in (epsilon, 1 - epsilon))
            strays = action != best[0]
            self._for_reversed += math.log(reversed_ / meant if strays else (1 - reversed_) / (1 - meant))
            self._clear_choices, self._not_best = self._clear_choices + 1, self._not_best + strays
            seen = min(self._not_best / self._clear_choices / others, 1)
            if self._for_reversed > _PROOF and abs(seen - (1 - epsilon)) < 0.15:
                text = _(
                    "It explores on about {seen} of its moves, where its setting says {meant}. "
                    "ε is the chance of a random move, and e_greedy is the chance of the best one."
                )
                return Advice(
                    "epsilon-reversed",
                    "hint",
                    _("ε is the wrong way round"),
                    text.format(seen=f"{seen:.0%}", meant=f"{epsilon:.0%}"),
                )
        return None
