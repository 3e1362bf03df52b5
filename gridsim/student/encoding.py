"""States and actions as a person's code writes them, and as gridsim numbers them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from gridsim.world.states import StateSpace

STATE_KEYS: dict[str, Callable[[int, tuple[int, int]], Any]] = {
    "number": lambda state, cell: state,
    "cell": lambda state, cell: cell,
    "x, y": lambda state, cell: cell[::-1],
    "text": lambda state, cell: str(cell),
    "number as text": lambda state, cell: str(state),
    "list as text": lambda state, cell: str(list(cell)),
    "array as text": lambda state, cell: str(np.array(cell)),
    "one-tuple": lambda state, cell: (state,),
}
"""The ways to write a state as a key of a table."""
_FORMS = STATE_KEYS | {"array": lambda state, cell: np.array(cell)}
"""The ways to give a state."""


class NotAnAction(Exception):
    pass


class Observations(dict[int, Any]):
    """From a state to what their code sees."""

    def __init__(self, space: StateSpace, form: str) -> None:
        self.space, self.form = space, form

    def __missing__(self, state: int) -> Any:
        return self.setdefault(state, _FORMS[self.form](state, self.space.decode(state)))


class Actions(dict[Any, int]):
    """From their action to its number."""

    def __init__(self, labels: Sequence[object]) -> None:
        super().__init__((label, number) for number, label in enumerate(labels))

    def number(self, action: Any) -> int:
        try:
            return self[action]
        except (KeyError, TypeError):
            if getattr(action, "shape", None) in ((), (1,)) and action.item() in self:
                return self[action.item()]
            if isinstance(action, tuple) and action:  # with its value, or with how it was chosen
                return self.number(action[0])
            raise NotAnAction(f"{action!r:.40}") from None


class Labels(list[Any]):
    """Their actions in gridsim's order. `positions` says where each is in their own list, and so in a row."""

    def __init__(self, ordered: Iterable[Any], theirs: Sequence[Any]) -> None:
        super().__init__(ordered)
        self.positions = [list(theirs).index(label) for label in self]
