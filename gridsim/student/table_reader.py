"""Finding and reading a Q-table, in the shapes that people give it. Reading adds nothing, even to a defaultdict."""

import math
import types
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gridsim.student.encoding import STATE_KEYS
from gridsim.world.states import StateSpace
from gridsim.world.transitions import Floats

TERMINAL = "terminal"
Scopes = dict[str, Mapping[str, Any]]
"""Where their variables are, by the name of the function or the object."""
Address = tuple[str, ...]
"""A scope, a variable in it, and any attributes."""

_ROWS: dict[str, Callable[[Any, Any, Sequence[Any]], list[Any]]] = {
    "rows": lambda table, key, labels: _entries(_item(table, key), labels),
    "grid": lambda table, key, labels: _entries(_item(_item(table, key[0]), key[1]), labels),
    "pairs": lambda table, key, labels: [table.get((key, label)) for label in labels],
    "triples": lambda table, key, labels: [table.get((*key, label)) for label in labels],
    "columns": lambda table, key, labels: [_item(each, key) for each in _entries(table, labels)],
    "planes": lambda table, key, labels: [_item(_item(each, key[0]), key[1]) for each in _entries(table, labels)],
}
_DEEPEST = 2


class Layout(NamedTuple):
    rows: str
    key: str


class Table:
    """An entry that their table does not have is NaN."""

    def __init__(self, address: Address, layout: Layout) -> None:
        self.address, self.layout = address, layout
        self.held: Any = None
        """Their object, as last seen."""

    def read(self, scopes: Scopes, space: StateSpace, labels: Sequence[Any], states: Iterable[int]) -> Floats:
        found = value_at(scopes, self.address)
        self.held = self.held if found is None else found
        table, key, row = _plain(self.held), STATE_KEYS[self.layout.key], _ROWS[self.layout.rows]
        states = list(states)
        try:
            return np.array([row(table, key(each, space.decode(each)), labels) for each in states], float).reshape(
                len(states), len(labels)
            )
        except (TypeError, ValueError, AttributeError, OverflowError):
            return np.full((len(states), len(labels)), math.nan)

    @property
    def width(self) -> int:
        """The length of a row, if it is a list or an array."""
        row, depth = self.held, {"rows": 1, "grid": 2}.get(self.layout.rows, 0)
        for _level in range(depth):
            row = next(iter(row.values() if isinstance(row, Mapping) else () if row is None else row), None)
        return len(row) if depth and isinstance(row, list | np.ndarray) else 0

    @property
    def is_blank(self) -> bool:
        """Whether all its numbers are the same."""

        def numbers(value: Any) -> Iterator[object]:
            if isinstance(value, Mapping | list | np.ndarray):
                for each in value.values() if isinstance(value, Mapping) else value:
                    yield from numbers(each)
            else:
                yield value if isinstance(value, int | float | np.number) else object()

        return len(set(numbers(_plain(self.held)))) < 2

    @property
    def holds_whole_numbers(self) -> bool:
        row = next(iter(self.held.values()), None) if isinstance(self.held, Mapping) else self.held
        return isinstance(row, np.ndarray) and row.dtype.kind in "iu"


def value_at(scopes: Scopes, address: Address) -> Any:
    scope, name, *attributes = address
    found = scopes.get(scope, {}).get(name)
    for attribute in attributes:
        found = getattr(found, attribute, None)
    return found


def variables(scopes: Scopes) -> Iterator[tuple[Address, Any]]:
    """Every variable, and the attributes of their objects. Each object is opened once."""
    opened: set[int] = set()

    def within(address: Address, members: Mapping[str, Any]) -> Iterator[tuple[Address, Any]]:
        for name, value in list(members.items()):
            if not isinstance(name, str) or name.startswith("__"):
                continue
            yield (*address, name), value
            if len(address) <= _DEEPEST and id(value) not in opened and _is_their_object(value):
                opened.add(id(value))
                yield from within((*address, name), attributes_of(value))

    for scope, members in scopes.items():
        yield from within((scope,), members)


def attributes_of(value: object) -> dict[str, Any]:
    slots = {name: getattr(value, name, None) for name in getattr(type(value), "__slots__", ())}
    return {**vars(type(value)), **slots, **getattr(value, "__dict__", {})}


def layouts_of(value: Any, actions: int, form: str) -> list[Layout]:
    """The layouts that it could have, the usual ones first. `form` is how their code is given a state."""
    value, cells = _plain(value), ("cell", "x, y")
    if isinstance(value, Mapping):
        key, row = next(iter(value.items()), (None, None))
        if isinstance(row, int | float | np.number):
            return [*(Layout("pairs", each) for each in STATE_KEYS), *(Layout("triples", each) for each in cells)]
        nested = [Layout("grid", each) for each in cells] if isinstance(key, int) else []
        return [
            *(Layout("rows", each) for each in STATE_KEYS),
            *nested,
            *(Layout("columns", each) for each in STATE_KEYS),
        ]
    shape = []
    while isinstance(value, list | np.ndarray | Mapping) and getattr(value, "ndim", True) and len(value):
        shape.append(len(value))
        value = next(iter(value.values() if isinstance(value, Mapping) else value))
    if len(shape) not in (2, 3) or (len(shape) == 2 and form != "number"):
        return []
    last, first, keys = ("rows", "columns", ("number",)) if len(shape) == 2 else ("grid", "planes", cells)
    return [
        Layout(rows, key)
        for rows, size in ((last, shape[-1]), (first, shape[0]))
        for key in keys
        if 1 < size <= actions
    ]


def package_of(value: object) -> str:
    return type(value).__module__.partition(".")[0]


def _is_their_object(value: object) -> bool:
    opaque = (type, types.ModuleType, types.FunctionType, dict, np.ndarray)
    library = package_of(value) in ("builtins", "gridsim", "numpy", "pandas", "torch", "logging")
    return not (library or isinstance(value, opaque))


def _plain(table: Any) -> Any:
    library = package_of(table)
    if library == "pandas" and table.ndim == 2:
        columns = table.columns.tolist()
        rows = (dict(zip(columns, row, strict=True)) for row in table.to_numpy().tolist())
        return dict(zip(table.index.tolist(), rows, strict=True))
    return table.detach().numpy() if library == "torch" and hasattr(table, "detach") else table


def _item(container: Any, key: Any) -> Any:
    if isinstance(container, list | np.ndarray):
        return container[key] if key < len(container) else None
    return None if container is None else container.get(key)


def _entries(row: Any, labels: Sequence[Any]) -> list[Any]:
    if isinstance(row, np.ndarray) and row.ndim == 1:
        row = row.tolist()
    if isinstance(row, list | np.ndarray) and not isinstance(labels[0], int):
        labels = getattr(labels, "positions", range(len(labels)))
    return [_item(row, label) for label in labels]
