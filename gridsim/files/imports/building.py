"""From a parsed maze and a legend to a level."""

import operator
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from msgspec import structs

from gridsim.errors import GridsimError
from gridsim.files.imports.conventions import no_ending, unknown_symbol
from gridsim.files.imports.errors import DoubtfulMaze
from gridsim.files.imports.guessing import guess_legend
from gridsim.files.imports.legend import TypedLegend, parse_legend
from gridsim.files.imports.maze import Legend, Meaning, ParsedMaze
from gridsim.files.imports.plausibility import gaps
from gridsim.i18n import _
from gridsim.world.level import BUILT_IN_TILES, FLOOR, GOAL, PIT, START, WALL, Level
from gridsim.world.schema import Cell, Rules, Tile

_CLIFF = Tile(reward=-1.0, then="restart")
_TILES = {"wall": WALL, "floor": FLOOR, "start": START, "goal": GOAL, "pit": PIT, "cliff": _CLIFF}
_LETTERS = {_CLIFF: "C", Tile(reward=-1.0): "Q"}


def build_level(maze: ParsedMaze, legend: TypedLegend, start: Cell | None = None, goal: Cell | None = None) -> Level:
    """A symbol with no entry and no usual meaning is guessed. `start` and `goal` replace the file's own."""
    from gridsim.world.routes import LONG_PATH, suited_to_its_path

    meanings = {**maze.guess, **maze.usual, **parse_legend(legend, maze.counts)}
    meanings = {symbol: meanings[symbol] for symbol in maze.counts}
    start, goal = _checked_cell(maze, start), _checked_cell(maze, goal)
    if start and start == goal:
        raise GridsimError(_("The start and the goal must be different cells."))
    for symbol, meaning in meanings.items():
        if (start and meaning == "start") or (goal and meaning == "goal" and symbol not in maze.amounts):
            meanings[symbol] = "floor"
    if not {"start", "goal"} & set(meanings.values()):
        start, goal = _at_the_gaps(maze, meanings, start, goal)

    # What most of the floor pays, if the file says.
    ordinary = next((each for each in meanings.values() if each == "floor" or not isinstance(each, str)), None)
    step = ordinary if maze.amounts and isinstance(ordinary, float) else None
    tiles = [_tile(meaning, maze.amounts.get(symbol), step) for symbol, meaning in meanings.items()]
    cells = maze.grid.cells.copy()
    for cell, meaning in ((start, "start"), (goal, "goal")):
        if cell:
            under = tiles[cells[cell]]
            kept = under.reward if maze.amounts and (meaning == "goal" or not under.then) else None
            tiles.append(structs.replace(START, reward=kept) if meaning == "start" else _tile(meaning, kept, step))
            cells[cell] = len(tiles) - 1
    tiles, rules = _with_rules(tiles, [*meanings.values(), *["start"] * bool(start), *["goal"] * bool(goal)], step)

    symbols = {tile: symbol for symbol, tile in BUILT_IN_TILES.items()}
    symbols |= {tile: _symbol_for(tile, maze) for tile in tiles if tile not in symbols}
    places = {tile: place for place, tile in enumerate(symbols)}
    level = Level(
        np.array([places[tile] for tile in tiles], np.uint16)[cells][None],
        {symbol: tile for tile, symbol in symbols.items()},
        rules=rules,
        source=_("{kind}, {rows}×{cols}").format(kind=maze.kind, rows=maze.shape[0], cols=maze.shape[1]),
    )
    may_be_long = cells.size > LONG_PATH and any(tile.start for tile in tiles) and not maze.amounts
    return suited_to_its_path(level) if may_be_long else level


def build_unless_doubtful(maze: ParsedMaze, legend: TypedLegend | None, start: Cell | None, goal: Cell | None) -> Level:
    """Raises `DoubtfulMaze` if the file and the legend together leave a doubt."""
    entries = parse_legend(legend or {}, maze.counts)
    given = {symbol: meaning for symbol, meaning in entries.items() if symbol in maze.counts}
    # One legend may serve many files. But where a slip would leave a doubted meaning in force, it is refused.
    leaves_doubt = maze.doubt and len(maze.usual) == len(maze.counts) > len(given) + len(maze.amounts)
    if len(given) < len(entries) and (not given or leaves_doubt):
        message = _("The legend names {symbol}, which is not in this maze. Its symbols are: {symbols}")
        stray = next(symbol for symbol in entries if symbol not in given)
        raise GridsimError(message.format(symbol=stray, symbols=" ".join(list(maze.counts)[:30])))
    meanings = {**maze.usual, **given}
    if doubt := _remaining_doubt(maze, given, goal is not None):
        guess = guess_legend(maze.grid, meanings) if given and not maze.amounts else {**maze.guess, **given}
        raise DoubtfulMaze(replace(maze, guess=guess, doubt=doubt))
    if given and set(meanings.values()) == {"wall"}:
        raise GridsimError(_("With this legend every cell is a wall. Name the floor too."))
    for cell in (_checked_cell(maze, start), _checked_cell(maze, goal)):
        if cell and meanings[symbol := maze.grid.symbol_at(cell)] == "wall":
            message = _("Row {row}, column {col} is a wall ({symbol}). Choose another cell, or give a legend.")
            raise GridsimError(message.format(row=cell[0], col=cell[1], symbol=symbol))
    return build_level(maze, given, start, goal)


def _remaining_doubt(maze: ParsedMaze, given: Legend, has_goal: bool) -> str:
    meanings = {**maze.usual, **given}
    if unknown := maze.counts.keys() - meanings.keys():
        return unknown_symbol(maze.grid, unknown, maze.kind) if given else maze.doubt
    if maze.doubt != no_ending():
        return "" if given else maze.doubt
    is_answered = has_goal or {"goal", "pit"} & set(meanings.values())
    pays_unasked = any(amount for symbol, amount in maze.amounts.items() if symbol not in given)
    return "" if is_answered or (given and not pays_unasked) else maze.doubt


def _checked_cell(maze: ParsedMaze, cell: Sequence[int] | None) -> Cell | None:
    if cell is None:
        return None
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        message = _("{cell} is not a cell. Give its row and column, such as (0, 3).")
        raise GridsimError(message.format(cell=f"{cell!r:.40}")) from None
    if not (0 <= row < maze.shape[0] and 0 <= col < maze.shape[1]):
        message = _("Row {row}, column {col} is outside the maze of {rows} × {cols}. Rows and columns count from 0.")
        raise GridsimError(message.format(row=row, col=col, rows=maze.shape[0], cols=maze.shape[1]))
    return row, col


def _at_the_gaps(
    maze: ParsedMaze, meanings: Legend, start: Cell | None, goal: Cell | None
) -> tuple[Cell | None, Cell | None]:
    """If the border has exactly two gaps, a missing start or goal is put in one."""
    openings = gaps(maze.grid.where_meaning(meanings, "wall"))
    if len(openings) != 2 or any(meanings[maze.grid.symbol_at(cell)] in ("pit", "cliff") for cell in openings):
        return start, goal
    start = start or next(cell for cell in openings if cell != goal)
    return start, goal or next(cell for cell in reversed(openings) if cell != start)


def _tile(meaning: Meaning, amount: float | None, step: float | None) -> Tile:
    """A goal or a pit pays its cell's number, unless the sign is wrong for it: then the number was a code."""
    if not isinstance(meaning, str):
        return Tile(reward=meaning)
    if amount is not None and (
        (meaning == "goal" and amount > min(step or 0, 0)) or (meaning in ("pit", "cliff") and amount <= 0)
    ):
        return structs.replace(_TILES[meaning], reward=amount)
    return _TILES[meaning]


def _with_rules(tiles: list[Tile], meanings: list[Meaning], step: float | None) -> tuple[list[Tile], Rules]:
    """The rules for a table of rewards, and the tiles to go with them."""
    if step is None:
        return tiles, Rules()
    # Or walking into a wall for ever could be cheaper than walking to the goal.
    rules = Rules(step_reward=step)
    # An ending that pays nothing counts as a goal only if it pays by the step reward.
    unpaid = next(
        (tile for tile, each in zip(tiles, meanings, strict=True) if each == "goal" and not tile.is_goal), None
    )
    if unpaid is None:
        plain = {Tile(reward=step): FLOOR, Tile(start=True, reward=step): START}
        return [plain.get(tile, tile) for tile in tiles], rules
    swaps = {unpaid: Tile(then="end"), FLOOR: Tile(reward=step), START: Tile(start=True, reward=step)}
    return [swaps.get(tile, tile) for tile in tiles], Rules(step_reward=unpaid.reward or 0.0, bump_reward=step)


def _symbol_for(tile: Tile, maze: ParsedMaze) -> str:
    """For the level file: `-0.04` for a reward, `G+5` for a goal that pays 5."""
    if tile in _LETTERS and not maze.amounts:
        return _LETTERS[tile]
    letter = "S" if tile.start else "G" if tile.is_goal else "X" if tile.ends else "C" if tile.then else ""
    return "END" if tile.reward is None else letter + f"{tile.reward:+}".removesuffix(".0")
