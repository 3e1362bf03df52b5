"""The level as drawn, with undo, and whether it is saved."""

from pathlib import Path
from typing import NamedTuple

from gridsim.files.disk import stamp_of
from gridsim.world.level import Level

_UNDO_BYTES = 100 * 2**20
_UNDO_STEPS = 1000


class Before(NamedTuple):
    level: Level
    swaps_run: bool = False
    """What followed was no edit: the run was set aside, by Reset for one."""


class Editor:
    def __init__(self, level: Level, path: Path | None = None, *, unsaved: bool = False) -> None:
        self.level = level
        self._saved: Level | None = None if unsaved else level
        self.path = path
        """Where Save writes. An imported file is never that."""
        self.imported_from: Path | None = None
        self.origin: str | Path | None = path
        """What to call `original` on the command line."""
        self.original = level
        self._ahead: Level | None = None
        """While the run stands in its past, the level as it was last drawn."""
        self.file_stamp = stamp_of(path) if path else None
        self.run_was_replaced = False
        """Since it was opened or saved: by a reset or a branch."""
        self.past: list[Before] = []
        self.undone: list[Before] = []
        self._in_gesture = False
        self._compared: tuple[Level, Level, bool] = level, level, False

    @property
    def furthest(self) -> Level:
        return self._ahead or self.level

    @property
    def unsaved(self) -> bool:
        if self._saved is None:
            return True
        if self._compared[:2] != (self.furthest, self._saved):
            self._compared = self.furthest, self._saved, not self.furthest.same_as(self._saved)
        return self._compared[2]

    @property
    def renamed(self) -> bool:
        return self._saved is None or self.level.name != self._saved.name

    def change(self, level: Level, *, gesture: bool = False) -> None:
        """Changes that are part of one `gesture`, such as a stroke, are undone together."""
        if not (gesture and self._in_gesture):
            self.past.append(Before(self.level))
            del self.past[: -min(_UNDO_STEPS, max(_UNDO_BYTES // level.maps.nbytes, 10))]
        self.level, self.undone, self._in_gesture = level, [], gesture

    def travel(self, level: Level, last_drawn: Level) -> None:
        """Follows the run back or forth in time. That is no edit."""
        self.level, self._ahead = level, None if last_drawn is level else last_drawn

    def note_run_set_aside(self, *, gesture: bool = False) -> None:
        """Only one run is kept aside, so of earlier ones only the drawing can come back."""
        earlier = [
            Before(each.level) for each in self.past if not (each.swaps_run and each.level.same_as(self.furthest))
        ]
        self.past, self.undone = [*earlier, Before(self.furthest, swaps_run=True)], []
        self._ahead, self._in_gesture, self.run_was_replaced = None, gesture, True

    def forget_runs(self) -> None:
        """Another agent has taken over, so only edits are left to undo."""
        self.past, self.undone = ([each for each in stack if not each.swaps_run] for stack in (self.past, self.undone))
        self.level, self._ahead = self.furthest, None

    def end_gesture(self) -> None:
        self._in_gesture = False

    def undo(self) -> Before:
        return self._go(self.past, self.undone)

    def redo(self) -> Before:
        return self._go(self.undone, self.past)

    def mark_saved(self, level: Level, path: Path) -> None:
        self.origin, self.original = path, level
        self._saved, self.path, self.file_stamp, self.run_was_replaced = level, path, stamp_of(path), False

    def _go(self, source: list[Before], target: list[Before]) -> Before:
        before = source.pop()
        target.append(before._replace(level=self.furthest))
        self.level, self._ahead, self._in_gesture = before.level, None, False
        return before
