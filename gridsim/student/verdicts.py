"""What checking an agent can find. Commands name these without loading the checks themselves."""

from typing import Literal, NamedTuple

from gridsim.student.advice import Advice

Kind = Literal["right", "wrong", "stuck", "unchecked", "failed"]
JUDGED = ("right", "wrong", "stuck")
TITLES = {"q-learning": "Q-learning", "sarsa": "SARSA", "expected-sarsa": "Expected SARSA", "dyna-q": "Dyna-Q"}


class Verdict(NamedTuple):
    kind: Kind
    advice: Advice
    algorithm: str | None = None
    alpha: float | None = None
    gamma: float | None = None
    mistake: str | None = None
    notes: tuple[Advice, ...] = ()
    update_line: int = 0
