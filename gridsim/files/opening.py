"""From a name or a path to a level."""

import difflib
import os
from pathlib import Path

from gridsim.errors import GridsimError
from gridsim.files.disk import as_text, read_bytes
from gridsim.files.gallery import LEVEL_IDS, built_in
from gridsim.files.level_file import parse_level
from gridsim.i18n import _
from gridsim.world.level import Level


def load_level(name: str | Path) -> Level:
    """A built-in level by its id, or the level in a file."""
    if isinstance(name, str) and name in LEVEL_IDS:
        return built_in(name)
    path = Path(name)
    if not os.path.lexists(path):
        close = difflib.get_close_matches(str(name).lower(), LEVEL_IDS, n=1)
        advice = _("Did you mean {name}?").format(name=close[0]) if close else _("`gridsim levels` lists them.")
        message = _("There is no file or built-in level called {name}. {advice}")
        raise GridsimError(message.format(name=name, advice=advice))
    try:
        level = parse_level(as_text(read_bytes(path)))
    except GridsimError as error:
        raise GridsimError(f"{path.name}: {error}") from None
    return level if level.name else level.but(name=path.stem)
