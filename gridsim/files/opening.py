"""From a name, a path or some text to a level."""

import difflib
import os
import re
from pathlib import Path
from typing import NamedTuple

from gridsim.errors import GridsimError
from gridsim.files.disk import read_bytes, readable_name
from gridsim.files.gallery import LESSON_IDS, LEVEL_IDS, built_in
from gridsim.files.imports.building import build_unless_doubtful
from gridsim.files.imports.errors import AmbiguousFile, Box, DoubtfulMaze
from gridsim.files.imports.formats import read_file
from gridsim.files.imports.legend import TypedLegend
from gridsim.files.imports.maze import ParsedMaze
from gridsim.files.imports.text import read_text
from gridsim.files.level_file import parse_level
from gridsim.files.run_file import is_run_file, load_run
from gridsim.i18n import _
from gridsim.runs.timeline import Timeline
from gridsim.world.level import Level
from gridsim.world.schema import Cell

_LIKE_A_LEVEL_FILE = re.compile(
    r"^[ \t\xa0]*\[+[ \t]*(rules|tiles|agent|changes)\b"
    r'|^[ \t\xa0]*"?(format|name|about|source|map)"?[ \t\xa0]*=[ \t\xa0]*[^\s\[(]',
    re.IGNORECASE | re.MULTILINE,
)
_LIKE_A_LESSON = re.compile(r"^[ \t\xa0\ufeff]*\[\[[ \t]*scenes[ \t]*\]\]", re.IGNORECASE | re.MULTILINE)


class IsALesson(GridsimError):
    """The window plays it. To anything else it is the wrong kind of file."""

    def __init__(self) -> None:
        super().__init__(_("This is a lesson, not a level. Open it in the window, with `gridsim` and its name."))


class Opened(NamedTuple):
    level: Level
    recognised: str = ""
    """What it was, if that was someone else's format."""
    saved_run: Timeline | None = None


def open_any(
    name: str | Path,
    *,
    legend: TypedLegend | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    crop: Box | None = None,
) -> Opened:
    """A built-in level by its id, or a file of any kind that gridsim reads.

    Raises `DoubtfulMaze` or `UnclearPicture` if someone has to confirm how it is read.
    """
    if isinstance(name, str) and name in LEVEL_IDS:
        _check_unused(legend, start, goal, crop)
        return Opened(built_in(name))
    if isinstance(name, str) and name in LESSON_IDS and not os.path.isfile(name):
        raise IsALesson
    path = Path(name)
    if not os.path.lexists(path):
        close = difflib.get_close_matches(str(name).lower(), (*LEVEL_IDS, *LESSON_IDS), n=1)
        advice = _("Did you mean {name}?").format(name=close[0]) if close else _("`gridsim levels` lists them.")
        raise GridsimError(
            _("There is no file or built-in level called {name}. {advice}").format(name=name, advice=advice)
        )
    if is_run_file(path):
        _check_unused(legend, start, goal, crop)
        timeline = load_run(path)
        return Opened(timeline.run.level, saved_run=timeline)
    try:
        content = read_file(read_bytes(path), crop)
        level, recognised, _none = (
            open_text(content, legend=legend, start=start, goal=goal)
            if isinstance(content, str)
            else _imported(content, legend, start, goal)
        )
    except IsALesson:
        raise
    except GridsimError as error:
        # An agent's list of moves is not a maze.
        may_be_a_maze = isinstance(error, DoubtfulMaze) and min(error.maze.shape) > 2
        if path.suffix.lower() == ".py" and not (may_be_a_maze or legend or start or goal):
            message = _("{name} is Python, not a level. To run it as the agent, use “Load my agent”, or --agent.")
            raise GridsimError(message.format(name=path.name)) from None
        if not isinstance(error, AmbiguousFile):
            raise GridsimError(f"{path.name}: {error}") from None
        error.source = path
        places = {"--start": start, "--goal": goal, "--crop": crop}
        error.options += [f"{flag} {','.join(map(str, place))}" for flag, place in places.items() if place is not None]
        raise
    return Opened(level if level.name else level.replace(name=readable_name(path.stem)), recognised)


def open_text(
    text: str, *, legend: TypedLegend | None = None, start: Cell | None = None, goal: Cell | None = None
) -> Opened:
    text = text.lstrip("\ufeff")
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    if is_a_lesson(lines):
        raise IsALesson
    if _LIKE_A_LEVEL_FILE.search(lines[:100_000]):
        _check_unused(legend, start, goal)
        return Opened(parse_level(text))
    return _imported(read_text(lines), legend, start, goal)


def is_a_lesson(text: str) -> bool:
    return bool(_LIKE_A_LESSON.search(text[:100_000]))


def load_level(
    name: str | Path,
    legend: TypedLegend | None = None,
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    crop: Box | None = None,
) -> Level:
    """A built-in level by its id, the level in a file, or one given as several lines of text.

    `legend` says what a maze's symbols mean, as `"1=floor,0=wall"` or `{1: "floor", 0: "wall"}`. `start` and `goal`
    are (row, col), and `crop` is a picture's (left, top, right, bottom).
    """
    if isinstance(name, str) and "\n" in name:
        return level_from_text(name, legend, start=start, goal=goal)
    return open_any(name, legend=legend, start=start, goal=goal, crop=crop).level


def level_from_text(
    text: str, legend: TypedLegend | None = None, *, start: Cell | None = None, goal: Cell | None = None
) -> Level:
    """The text of a level file, or of a maze in any format that the app opens. The rest is as for `load_level`."""
    return open_text(text, legend=legend, start=start, goal=goal).level


def as_level(level: Level | str | Path) -> Level:
    return level if isinstance(level, Level) else load_level(level)


def _imported(maze: ParsedMaze, legend: TypedLegend | None, start: Cell | None, goal: Cell | None) -> Opened:
    level = build_unless_doubtful(maze, legend, start, goal)
    return Opened(level, level.source)


def _check_unused(*options: object) -> None:
    if any(option is not None for option in options):
        raise GridsimError(_("This is already a gridsim level, so it takes no legend, start, goal or crop."))
