"""Which convention a grid of symbols follows, and whether that reading can be taken unasked."""

from collections.abc import Mapping
from dataclasses import replace

from gridsim.errors import GridsimError
from gridsim.files.imports.grid import SymbolGrid
from gridsim.files.imports.guessing import guess_endings, guess_legend
from gridsim.files.imports.maze import WORDS, Legend, Meaning, ParsedMaze
from gridsim.files.imports.plausibility import plausibility
from gridsim.files.imports.symbols import NONE, SPACE, number_in
from gridsim.i18n import _

# With more than these it is prose or code.
_MOST_UNKNOWN = 20
_BLANK = SPACE.upper()
_CODES: Legend = {"0": "floor", "1": "wall", "2": "start", "3": "goal", "5": -1.0}
# Ghosts and capsules do nothing here.
_PACMAN: Legend = {"%": "wall", "P": "start", ".": "goal", **dict.fromkeys([_BLANK, *"OG1234"], "floor")}
_FROZEN_LAKE: Legend = {"S": "start", "F": "floor", "H": "pit", "G": "goal"}
_PLAIN: Legend = {**dict.fromkeys("#█■⬛", "wall"), **dict.fromkeys([_BLANK, *".⬜"], "floor")}


def recognise(grid: SymbolGrid, *, characters: bool = False) -> ParsedMaze:
    """Reads the grid by the convention that it follows. With `characters`, a digit is a code and never a reward."""
    counts, symbols = grid.counts, grid.capitals
    numbers = {symbol: number for symbol in counts if (number := number_in(symbol)) is not None}
    others = symbols - {symbol.upper() for symbol in numbers}
    if "%" in symbols:
        return _pacman(grid)
    if numbers and not characters and _has_exits(counts, numbers, others):
        return _berkeley(grid, numbers)
    in_table = sum(counts.get(symbol, 0) for symbol in (*numbers, NONE, SPACE))
    if numbers and not symbols & {"#", "."} and in_table * 2 >= grid.cells.size:
        return _rewards(grid, numbers) if _are_rewards(counts, numbers) else _codes(grid)
    if symbols & {"F", "H"} and not symbols & {"#", ".", _BLANK}:
        return read_as(grid, _FROZEN_LAKE, _("FrozenLake map"))
    if {"*", "."} <= symbols:
        return read_drawing(grid, {"*": "pit"}, _("MushroomRL grid"))
    return read_drawing(grid, {"X": "pit"} if "." in symbols else {}, _("Text maze"))


def read_as(grid: SymbolGrid, convention: Legend, kind: str) -> ParsedMaze:
    """Reads the grid by `convention`, whose symbols are in capitals. Doubtful only if it has other symbols."""
    usual = {symbol: convention[symbol.upper()] for symbol in grid.counts if symbol.upper() in convention}
    unknown = grid.counts.keys() - usual.keys()
    if not unknown:
        return ParsedMaze(grid, kind, usual, usual)
    doubt = unknown_symbol(grid, unknown, kind)
    if len(unknown) > _MOST_UNKNOWN:
        raise GridsimError(_("{cause} With so many kinds of symbol, this is not a maze.").format(cause=doubt))
    return ParsedMaze(grid, kind, usual, guess_legend(grid, usual), doubt)


def read_drawing(grid: SymbolGrid, convention: Legend, kind: str) -> ParsedMaze:
    """Walls, floor and marks in the usual characters, and in those of `convention`."""
    maze = read_as(grid, {**_PLAIN, **_marks(grid), **convention}, kind)
    meanings, symbols = set(maze.usual.values()), grid.capitals
    has_goal = "G" in symbols or {"start", "goal"} <= meanings
    # Other people use these for walls, floor or the goal.
    suspects = [
        symbol
        for symbol, meaning in maze.usual.items()
        if (meaning == "pit" and len(symbol) == 1 and (not has_goal or grid.where({symbol})[0].all()))
        or (symbol.upper() in ("A", "B", "E") and grid.counts[symbol] > 3)
    ]
    return _suspecting(maze, suspects)


def unless_inverted(maze: ParsedMaze, wall: str, floor: str, *, margin: float = 1) -> ParsedMaze:
    """Doubtful if swapping the two symbols scores more than `margin` times as well."""
    if not {wall, floor} <= maze.counts.keys():
        return maze
    inverse = {**maze.guess, wall: "floor", floor: "wall"}
    mine, other = plausibility(maze.grid, maze.guess), plausibility(maze.grid, inverse)
    if mine.solvable is other.solvable is False:
        return maze
    if other.score <= mine.score * (max(margin, 1) if mine.enclosed or mine.solvable else margin):
        return maze
    doubt = unclear_walls(wall, floor)
    return replace(maze, guess=inverse if other.score > mine.score else maze.guess, doubt=maze.doubt or doubt)


def unknown_symbol(grid: SymbolGrid, unknown: set[str], kind: str) -> str:
    """A message that says where the first of the unknown symbols is."""
    row, col = grid.first(unknown)
    symbol = grid.symbol_at((row, col))
    place = {"line": grid.lines[row] if grid.lines else 0, "row": row, "col": col, "kind": kind, "symbol": repr(symbol)}
    if not grid.lines:
        return _("Unknown symbol {symbol} at row {row}, column {col} ({kind}).").format_map(place)
    if symbol == SPACE:
        return _("Line {line}: the cell at row {row}, column {col} is empty.").format_map(place)
    return _("Line {line}: unknown symbol {symbol} at row {row}, column {col} ({kind}).").format_map(place)


def unclear_walls(wall: str, floor: str) -> str:
    return _("It is not clear whether the walls are {wall} or {floor}.").format(wall=wall, floor=floor)


def no_ending() -> str:
    return _("A table of rewards does not say which cells end the episode.")


def _no_path() -> str:
    return _("With the usual meanings, no path leads from a start to a goal.")


def _marks(grid: SymbolGrid) -> dict[str, Meaning]:
    """The words and letters that mark cells. A, B and E count only in a maze that lacks S or G."""
    symbols = grid.capitals
    marks: dict[str, Meaning] = {**{word.upper(): each for word, each in WORDS.items()}, "S": "start", "G": "goal"}
    for letter, meaning, unless in (("A", "start", "S"), ("E", "goal", "GB"), ("B", "goal", "SG")):
        if symbols.isdisjoint(unless):
            marks[letter] = meaning
    return marks


def _suspecting(maze: ParsedMaze, suspects: list[str]) -> ParsedMaze:
    """Doubtful if there are symbols whose usual meaning does not suit this maze."""
    if not suspects:
        return maze
    trusted = {symbol: meaning for symbol, meaning in maze.usual.items() if symbol not in suspects}
    doubt = _("The usual meaning of {symbols} does not suit this maze.").format(symbols=", ".join(suspects))
    return replace(maze, guess=guess_legend(maze.grid, trusted), doubt=maze.doubt or doubt)


def _pacman(grid: SymbolGrid) -> ParsedMaze:
    maze = read_as(grid, _PACMAN, _("Pacman layout"))
    if {"start", "goal"} <= set(maze.usual.values()):
        return maze
    return _suspecting(maze, [symbol for symbol in maze.usual if symbol.upper() not in ("%", "P", _BLANK)])


def _has_exits(counts: Mapping[str, int], numbers: Mapping[str, float], others: set[str]) -> bool:
    """Whether the numbers are the exits of a Berkeley gridworld."""
    if "0" in numbers or not others <= {_BLANK, "#", "S", ".", "_"}:
        return False
    ones_are_walls = counts.get("1", 0) > 2 or (numbers.keys() <= _CODES.keys() and {"1", "3"} <= numbers.keys())
    return "#" in others or ("S" in others and len(others) > 1 and not ones_are_walls)


def _berkeley(grid: SymbolGrid, numbers: Mapping[str, float]) -> ParsedMaze:
    exits = {symbol.upper(): "goal" if number > 0 else "pit" for symbol, number in numbers.items()}
    maze = read_as(grid, {**_PLAIN, "_": "floor", "S": "start", **exits}, _("Berkeley gridworld"))
    if not plausibility(grid, maze.usual).solvable:
        maze = replace(maze, doubt=_no_path())
    return replace(maze, amounts=numbers)


def _are_rewards(counts: Mapping[str, int], numbers: Mapping[str, float]) -> bool:
    if NONE in counts:
        return True
    if numbers.keys() == {"0", "255"} or ("0" in counts and counts.get("1", 0) > 2):
        return False
    return any(number < 0 or number >= 10 or number % 1 for number in numbers.values())


def _rewards(grid: SymbolGrid, numbers: Mapping[str, float]) -> ParsedMaze:
    paying = {symbol.upper(): number for symbol, number in numbers.items()}
    maze = read_as(grid, {NONE.upper(): "wall", **_marks(grid), **paying}, _("Table of rewards"))
    guess = {**maze.guess, **guess_endings(grid.counts, numbers)}
    if SPACE in guess:  # pandas writes None as an empty cell
        guess[SPACE] = "floor" if grid.commonest == SPACE else "wall"
    if "goal" in maze.usual.values():
        return replace(_suspecting(maze, list(numbers)[1:3]), guess=maze.guess, amounts=numbers)
    return replace(maze, guess=guess, doubt=no_ending(), amounts=numbers)


def _codes(grid: SymbolGrid) -> ParsedMaze:
    counts = grid.counts
    floor = "0" if "0" in counts else SPACE
    kind = _("Table of codes") if any(map(number_in, counts.keys() - {"1"})) else _("Table of 0 and 1")
    maze = read_as(grid, {**_CODES, floor.upper(): "floor", **_marks(grid)}, kind)
    marks = [symbol for symbol, meaning in maze.usual.items() if meaning in ("start", "goal")]
    coded = [symbol for symbol in marks if symbol in _CODES]
    # These codes are one course's. Others differ, and it shows when the start and the goal are not one of each.
    one_of_each = sorted(str(maze.usual[symbol]) for symbol in marks) == ["goal", "start"]
    suspects = [] if one_of_each and all(counts[symbol] == 1 for symbol in coded) else coded
    if "5" in counts and (suspects or not one_of_each):
        suspects.append("5")
    if coded and counts.get("1") == 1 and grid.cells.size > 9:
        suspects.append("1")
    if "0" not in counts and SPACE not in counts and "1" in counts and "1" not in suspects:
        suspects.append("1")
    if suspects or maze.doubt:
        trusted = {symbol: each for symbol, each in maze.usual.items() if symbol not in (*suspects, "1", floor)}
        return replace(_suspecting(maze, suspects), guess=guess_legend(grid, trusted))
    maze = unless_inverted(maze, "1", floor, margin=0.85)
    reading = plausibility(grid, maze.usual)
    if not maze.doubt and reading.solvable is False:
        return replace(maze, doubt=_no_path())
    if not maze.doubt and not reading.solvable and reading.joined < 0.5:
        return replace(maze, doubt=_("With the usual meanings, the floor is in many separate pieces."))
    return maze
