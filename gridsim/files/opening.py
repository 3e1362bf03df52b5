"""From a name, a path or some text to a level."""

import difflib
import os
import re
from pathlib import Path
from typing import NamedTuple

from gridsim.errors import GridsimError
from gridsim.files.disk import as_text, read_bytes, readable_name
from gridsim.files.gallery import LEVEL_IDS, built_in
from gridsim.files.imports.sketch import finished
from gridsim.files.imports.text import read_text
from gridsim.files.level_file import parse_level
from gridsim.files.run_file import is_run_file, load_run
from gridsim.i18n import _
from gridsim.runs.timeline import Timeline
from gridsim.world.level import Level

_LIKE_A_LEVEL_FILE = re.compile(
    r"^[ \t\xa0]*\[+[ \t]*(rules|tiles|agent|changes)\b"
    r'|^[ \t\xa0]*"?(format|name|about|source|map)"?[ \t\xa0]*=[ \t\xa0]*[^\s\[(]',
    re.IGNORECASE | re.MULTILINE,
)


class Opened(NamedTuple):
    level: Level
    recognised: str = ""
    """What it was, if that was someone else's format."""
    saved_run: Timeline | None = None


def open_any(name: str | Path) -> Opened:
    """A built-in level by its id, or a file of any kind that gridsim reads."""
    if isinstance(name, str) and name in LEVEL_IDS:
        return Opened(built_in(name))
    path = Path(name)
    if not os.path.lexists(path):
        close = difflib.get_close_matches(str(name).lower(), LEVEL_IDS, n=1)
        advice = _("Did you mean {name}?").format(name=close[0]) if close else _("`gridsim levels` lists them.")
        raise GridsimError(
            _("There is no file or built-in level called {name}. {advice}").format(name=name, advice=advice)
        )
    if is_run_file(path):
        timeline = load_run(path)
        return Opened(timeline.run.level, saved_run=timeline)
    try:
        level, recognised, _none = _open_bytes(read_bytes(path))
    except GridsimError as error:
        if path.suffix.lower() == ".py":
            message = _("{name} is Python, not a level. To run it as the agent, use “Load my agent”, or --agent.")
            raise GridsimError(message.format(name=path.name)) from None
        raise GridsimError(f"{path.name}: {error}") from None
    return Opened(level if level.name else level.replace(name=readable_name(path.stem)), recognised)


def open_text(text: str) -> Opened:
    text = text.lstrip("\ufeff")
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    if _LIKE_A_LEVEL_FILE.search(lines[:100_000]):
        return Opened(parse_level(text))
    return Opened(*finished(read_text(lines)))


def load_level(name: str | Path) -> Level:
    """A built-in level by its id, the level in a file, or one given as several lines of text."""
    return level_from_text(name) if isinstance(name, str) and "\n" in name else open_any(name).level


def level_from_text(text: str) -> Level:
    """The text of a level file, or of a maze in any format that the app opens."""
    return open_text(text).level


def as_level(level: Level | str | Path) -> Level:
    return level if isinstance(level, Level) else load_level(level)


def _open_bytes(data: bytes) -> Opened:
    from gridsim.files.imports.picture import read_picture

    if sketch := read_picture(data):
        return Opened(*finished(sketch))
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise GridsimError(
            _("This is a workbook or an archive. Save the sheet as CSV, or copy its cells and paste them.")
        )
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        raise GridsimError(_("The picture is damaged: {cause}.").format(cause=_("its header cannot be read")))
    return open_text(as_text(data))
