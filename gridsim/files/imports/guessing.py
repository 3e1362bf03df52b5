"""The likeliest meanings of symbols that no convention explains. These are offered, and never taken unasked."""

from collections.abc import Mapping

from gridsim.files.imports.grid import SymbolGrid
from gridsim.files.imports.maze import Legend, Meaning
from gridsim.files.imports.plausibility import plausibility
from gridsim.files.imports.symbols import NONE, SPACE, colour_in

_COMMON_SYMBOLS = {
    "wall": {*"#WXB%@*+|█", NONE.upper(), "EQUALS"},
    "floor": {*".-_OC·", SPACE.upper(), "COMMA"},
    "start": {*"SAPORM@I", "AGENT", "GREEN"},
    "goal": {*"GEBFTX*CD9", "DOLLAR", "RED"},
    "pit": {*"HXLPT*", "-1", "HOLE", "TRAP", "LAVA", "RED"},
}


def guess_legend(grid: SymbolGrid, known: Legend) -> dict[str, Meaning]:
    """`known`, with a meaning for every other symbol."""
    guess = dict(known)
    rest = [symbol for symbol in grid.counts if symbol not in guess]
    lacking = [meaning for meaning in ("floor", "wall") if meaning not in guess.values()]
    if common := [symbol for symbol in rest if grid.counts[symbol] > 1 or symbol == grid.commonest]:
        choices = [
            dict(zip(symbols, meanings, strict=False))
            for symbols in (common[:2], common[1::-1])
            for meanings in (lacking, lacking[::-1])
        ]
        guess |= max(choices, key=lambda choice: _score(grid, choice, known))
    single = [symbol for symbol in rest if symbol not in guess and grid.counts[symbol] == 1]
    for by_name in (True, False):
        for meaning in ("start", "goal") if len(single) > 1 else ("goal", "start"):
            fitting = [each for each in single if each not in guess and (not by_name or _often_means(each, meaning))]
            if fitting and meaning not in guess.values():
                guess[fitting[0]] = meaning
    return {
        symbol: guess.get(symbol, next((each for each in ("pit", "wall") if _often_means(symbol, each)), "floor"))
        for symbol in grid.counts
    }


def guess_endings(counts: Mapping[str, int], amounts: Mapping[str, float]) -> dict[str, Meaning]:
    """In a table of rewards the highest is the goal, and the lowest a pit, unless it is what most cells pay."""
    highest, lowest = (extreme(amounts, key=amounts.__getitem__) for extreme in (max, min))
    if len(amounts) == len(counts) == 2 and counts[lowest] > 1 and amounts[highest] == 0 and counts[highest] > 2:
        return {highest: "floor", lowest: "wall"}
    common = [symbol for symbol in counts if symbol in amounts]
    ordinary = next((symbol for symbol in common if symbol not in (lowest, highest) and counts[symbol] > 1), common[0])
    endings: dict[str, Meaning] = {lowest: "pit"} if amounts[lowest] < 0 and lowest != ordinary else {}
    return endings if highest == ordinary and endings else endings | {highest: "goal"}


def _score(grid: SymbolGrid, choice: Legend, known: Legend) -> float:
    by_name = sum(_often_means(symbol, str(meaning)) for symbol, meaning in choice.items())
    return plausibility(grid, {**known, **choice}).score + by_name + 0.3 * (choice.get("0") == "floor")


def _often_means(symbol: str, meaning: str) -> bool:
    if colour := colour_in(symbol):
        red, green, blue = colour
        symbol = "green" if green > max(red, blue) + 20 else "red" if red > max(green, blue) + 60 else ""
    return symbol.upper() in _COMMON_SYMBOLS[meaning]
