"""The level as it was last drawn, where it came from, and whether it is saved."""

from pathlib import Path

from msgspec.structs import replace

from gridsim.files.disk import stamp_of
from gridsim.world.level import Level


class Document:
    def __init__(
        self,
        level: Level,
        origin: str | Path | None = None,
        *,
        imported: bool = False,
        unsaved: bool = False,
        chosen: bool = True,
    ) -> None:
        """`origin` is a built-in level's id, or a file."""
        self.level = self.original = level
        self.chosen = chosen
        """Otherwise it is only the level that the window began with, or that a script asked for."""
        self.text = level.document
        """The level file to save the changes into."""
        self.origin = None if unsaved else origin
        """What to call `original` on the command line."""
        file = origin if isinstance(origin, Path) else None
        self.imported_from = file if imported else None
        self.path = None if imported else file
        """Where Save writes. An imported file is never that."""
        self.file_stamp = stamp_of(self.path) if self.path else None
        self._saved: Level | None = None if unsaved else level
        self._compared: tuple[Level, Level, bool] = level, level, False

    @property
    def built_in(self) -> bool:
        return isinstance(self.origin, str)

    @property
    def to_save(self) -> Level:
        return self.level.replace(document=self.text)

    @property
    def unsaved(self) -> bool:
        """On a built-in level, moving sliders is playing with it, and no work to be lost."""
        level, saved = self.level, self._saved
        if saved is None:
            return True
        if self._compared[:2] != (level, saved):  # comparing large maps takes a while
            rules = replace(level.rules, step_reward=saved.rules.step_reward, slip=saved.rules.slip)
            work = level.replace(settings=saved.settings, rules=rules) if self.built_in else level
            self._compared = level, saved, not work.same_as(saved)
        return self._compared[2]

    @property
    def renamed(self) -> bool:
        return self._saved is None or self.level.name != self._saved.name

    def mark_saved(self, level: Level, path: Path) -> None:
        self.origin, self.original = path, level
        self._saved, self.path, self.file_stamp = level, path, stamp_of(path)
