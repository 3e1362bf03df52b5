"""What the window remembers from one start to the next."""

import json
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs
from msgspec import Meta, Struct

from gridsim.errors import GridsimError
from gridsim.files.disk import read_bytes, save_json
from gridsim.i18n import _

_MOST_RECENT = 8
Page = Literal["step", "agent", "world", "cell", "table"]
_Side = Annotated[int, Meta(ge=200, le=16384)]


class Preferences(Struct, frozen=True):
    size: tuple[_Side, _Side] | None = None
    fill: Literal["q", "values", "visits"] | None = "q"
    arrows: bool = True
    path: bool = False
    key: bool = False
    language: Literal["en", "zh"] | None = None
    """None follows the system."""
    dark: bool = False
    scale: Annotated[float, Meta(ge=1, le=3)] | None = None
    toured: bool = False
    recent: tuple[str, ...] = ()
    page: Page = "step"
    side_panel: bool = True
    large_charts: bool = False

    def with_recent(self, path: Path) -> tuple[str, ...]:
        return (str(path), *(each for each in self.recent if each != str(path)))[:_MOST_RECENT]


def load_preferences() -> Preferences:
    if not _file().exists():
        return Preferences()
    try:
        return msgspec.convert(json.loads(read_bytes(_file())), Preferences)
    except (ValueError, RecursionError, msgspec.MsgspecError):
        raise GridsimError(
            _("{path} could not be read, so the usual preferences are in use.").format(path=_file())
        ) from None


def update_preferences(opened: Path | None = None, **changes: object) -> Preferences:
    """Reads them afresh first, so that one window does not undo what another remembered."""
    try:
        preferences = load_preferences()
    except GridsimError:
        preferences = Preferences()
    if opened:
        changes["recent"] = preferences.with_recent(opened)
    preferences = msgspec.structs.replace(preferences, **changes)
    save_json(msgspec.structs.asdict(preferences), _file())
    return preferences


def config_folder() -> Path:
    return platformdirs.user_config_path("gridsim", appauthor=False)


def _file() -> Path:
    return config_folder() / "preferences.json"
