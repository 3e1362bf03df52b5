"""The α, γ and ε that a person's code declares: which variables hold them, and what it means by them."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

from gridsim.student.arguments import Rates, is_number
from gridsim.student.choice_check import ChoiceCheck
from gridsim.student.mistakes import WRONG
from gridsim.student.table_reader import Address, value_at
from gridsim.student.update_check import Finding


@dataclass
class DeclaredRates:
    at_first: dict[str, dict[Address, float]] = field(default_factory=dict)
    """For each rate, the variables whose names suit it, with their values as the test began."""
    intended: Rates = field(default_factory=dict)
    """The α and γ to work out the right update with."""
    addresses: dict[str, Address] = field(default_factory=dict)
    """Where it keeps each rate, so that one which decays is followed."""
    greedy_chance: bool = False
    """What it calls ε is the chance of a best move."""
    constant_epsilon: float | None = None
    """Its chance of a random move, if that is known and constant."""
    decayed_epsilon: float | None = None
    """What that had fallen to by the end of the test, if it decays."""

    def includes(self, key: str, value: float | None) -> bool:
        return value is not None and any(same_rate(value, each) for each in self.at_first[key].values())

    def find_alpha_and_gamma(self, found: Finding) -> None:
        for key, fitted in zip(("alpha", "gamma"), found.fit or (None, None), strict=True):
            declared = self.at_first[key]
            if found.mistake == "swapped-rates":
                declared = {address: value for address, value in declared.items() if not same_rate(value, fitted or 0)}
            elif fitted is not None and found.mistake not in WRONG:
                declared = {address: value for address, value in declared.items() if same_rate(value, fitted)}
            if declared:
                self.addresses[key], self.intended[key] = next(iter(declared.items()))
            elif fitted is not None:
                self.intended[key] = fitted

    def find_epsilon(self, last: dict[Address, float], choices: ChoiceCheck, made_up: set[str]) -> None:
        """`last` is as the test ended, and `made_up` has the arguments whose values gridsim chose."""
        if not last:
            return
        first, (address, value) = self.at_first["epsilon"], next(iter(last.items()))
        self.addresses["epsilon"] = address
        by_name = value > 0.5 and any(re.fullmatch(r"e_?greedy?", each[-1], re.IGNORECASE) for each in last)
        self.greedy_chance = value > 0.5 and (by_name or choices.exploring < 0.5)
        if len({*first.values(), *last.values()}) > 1:
            if len(last) == 1 and not by_name and value < first.get(address, 0) <= 1:
                self.decayed_epsilon = value
        elif "epsilon" in made_up and abs(choices.exploring - (1 - value)) < 0.12:
            self.greedy_chance = True
        else:
            self.constant_epsilon = 1 - value if by_name else value

    def read(self, scopes: Any) -> Rates:
        """Those that its variables hold now, with ε as the chance of a random move."""
        held = {key: value_at(scopes, address) for key, address in self.addresses.items()}
        rates = {key: float(value) for key, value in held.items() if is_number(value) and 0 <= value <= 1}
        if self.greedy_chance and "epsilon" in rates:
            rates["epsilon"] = round(1 - rates["epsilon"], 12)
        return rates

    def as_it_means_them(self, rates: Rates) -> Rates:
        return rates | {"epsilon": 1 - rates["epsilon"]} if self.greedy_chance and "epsilon" in rates else rates


def same_rate(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=2e-4, abs_tol=1e-7)
