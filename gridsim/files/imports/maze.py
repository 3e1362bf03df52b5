"""What every reader produces: a grid of symbols, and what they are thought to mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from gridsim.files.imports.grid import SymbolGrid

MEANINGS = ("wall", "floor", "start", "goal", "pit", "cliff")
Meaning = str | float
"""One of `MEANINGS`, or a reward."""
Legend = Mapping[str, Meaning]
WORDS: Legend = {**{word: word for word in MEANINGS}, "end": "goal", "起点": "start", "终点": "goal"}
"""What a word in a cell means, in lower case."""


@dataclass(frozen=True, eq=False)
class ParsedMaze:
    grid: SymbolGrid
    kind: str
    """The format, in words."""
    usual: Legend
    """What symbols mean in this format. One that means nothing in it is left out."""
    guess: Legend
    """The likeliest meaning of every symbol."""
    doubt: str = ""
    """Why the guess has to be confirmed. Empty if it is taken unasked."""
    amounts: Mapping[str, float] = field(default_factory=dict)
    """What each number pays, where numbers are rewards and not codes."""

    def __post_init__(self) -> None:
        for name in ("usual", "guess", "amounts"):
            given = getattr(self, name)
            in_order = {symbol: given[symbol] for symbol in self.counts if symbol in given}
            object.__setattr__(self, name, MappingProxyType(in_order))

    @property
    def counts(self) -> Mapping[str, int]:
        """How many cells have each symbol, commonest first."""
        return self.grid.counts

    @property
    def shape(self) -> tuple[int, int]:
        return self.grid.cells.shape[0], self.grid.cells.shape[1]
