"""From a name or a path to a level."""

import difflib
import os
from pathlib import Path

from gridsim.errors import GridsimError
from gridsim.files.disk import as_text, read_bytes
from gridsim.files.gallery import LEVEL_IDS, built_in
from gridsim.files.level_file import parse_level
from gridsim.files.map_text import parse_map
from gridsim.files.run_file import is_run_file, load_run
from gridsim.i18n import _
from gridsim.learning.timeline import Timeline
from gridsim.world.level import BUILT_IN_TILES, Level


def load_level(name: str | Path) -> Level:
    """A built-in level by its id, the level in a file, or one given as several lines of text."""
    if isinstance(name, str) and name in LEVEL_IDS:
        return built_in(name)
    if isinstance(name, str) and "\n" in name:
        return level_from_text(name)
    path = Path(name)
    if not os.path.lexists(path):
        close = difflib.get_close_matches(str(name).lower(), LEVEL_IDS, n=1)
        advice = _("Did you mean {name}?").format(name=close[0]) if close else _("`gridsim levels` lists them.")
        message = _("There is no file or built-in level called {name}. {advice}")
        raise GridsimError(message.format(name=name, advice=advice))
    if path.suffix.lower() == ".py":
        raise GridsimError(
            _("{name} is Python, not a level. To run it as the agent, use “Load my agent”, or --agent.").format(
                name=path.name
            )
        )
    if is_run_file(path):
        return load_run(path).run.level
    try:
        level = level_from_text(as_text(read_bytes(path)))
    except GridsimError as error:
        raise GridsimError(f"{path.name}: {error}") from None
    return level if level.name else level.but(name=path.stem)


def level_from_text(text: str) -> Level:
    """The text of a level file, or just a map."""
    return parse_level(text) if "=" in text else Level(parse_map(text, BUILT_IN_TILES)[None])


def as_level(level: Level | str | Path) -> Level:
    return level if isinstance(level, Level) else load_level(level)


def saved_run_in(name: str | Path) -> Timeline | None:
    return load_run(Path(name)) if name not in LEVEL_IDS and is_run_file(Path(name)) else None
