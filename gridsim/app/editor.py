"""The level as drawn, with undo, and whether it is saved."""

from pathlib import Path

from gridsim.world.level import Level

_UNDO_BYTES = 100 * 2**20
_UNDO_STEPS = 1000


class Editor:
    def __init__(self, level: Level, path: Path | None = None) -> None:
        self.level = self._saved = level
        self.path = path
        self.undone: list[Level] = []
        self.past: list[Level] = []
        self._in_gesture = False
        self._compared: tuple[Level, Level, bool] = level, level, False

    @property
    def unsaved(self) -> bool:
        if self._compared[:2] != (self.level, self._saved):
            self._compared = self.level, self._saved, self._differs()
        return self._compared[2]

    def change(self, level: Level, *, gesture: bool = False) -> None:
        """Changes that are part of one `gesture`, such as a stroke, are undone together."""
        if not (gesture and self._in_gesture):
            self.past.append(self.level)
            del self.past[: -min(_UNDO_STEPS, max(_UNDO_BYTES // level.maps.nbytes, 10))]
        self.level, self.undone, self._in_gesture = level, [], gesture

    def end_gesture(self) -> None:
        self._in_gesture = False

    def undo(self) -> None:
        self.undone.append(self.level)
        self.level, self._in_gesture = self.past.pop(), False

    def redo(self) -> None:
        self.past.append(self.level)
        self.level, self._in_gesture = self.undone.pop(), False

    def mark_saved(self, path: Path) -> None:
        self._saved, self.path = self.level, path

    def _differs(self) -> bool:
        # Trying the sliders on a built-in level is not work that anyone expects to be asked about.
        saved = self._saved if self.path else self._saved.but(settings=self.level.settings)
        return not self.level.same_as(saved)
