"""Chooses a file to open, or a name to save under."""

import os
from collections.abc import Callable
from pathlib import Path

from pygame import FRect

from gridsim.app.dialogs.frame import Answer, answer_buttons, ask, dialog_frame
from gridsim.app.model.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.controls import bound
from gridsim.app.ui.scroll import scroll_of, scrolling
from gridsim.app.ui.spots import Spot, Ui
from gridsim.app.ui.typing_box import Text
from gridsim.errors import GridsimError
from gridsim.files.disk import readable_name
from gridsim.files.folders import usual_places, visible_entries
from gridsim.i18n import _

_ROW = 30
_PLACES_WIDTH = 150


class FileBrowser:
    """Given a `name` to suggest it saves, and asks before it replaces a file. Without one it opens."""

    def __init__(
        self, bench: Bench, title: str, choose: Callable[[Path], object], name: str = "", suffix: str = ""
    ) -> None:
        self._bench, self._title, self._choose, self._suffix = bench, title, choose, suffix
        self._saving, self._name = bool(name), name and name + suffix
        self._just_opened = True
        self._entries: list[tuple[str, bool]] = []
        self._listed: Path | None = None
        self._places = usual_places()

    def __call__(self, ui: Ui, bench: Bench) -> None:
        room = dialog_frame(ui, bench, self._title, 720, 520)
        if self._listed != bench.folder:
            self._list()
            scroll_of(ui, "files").offset = 0
        left = room.x + _PLACES_WIDTH + 12
        with scrolling(ui, "places", FRect(room.x, room.y, _PLACES_WIDTH + 10, room.h - 94)) as scroll:
            scroll.content = len(self._places) * 34
            for place, (label, path) in enumerate(self._places.items()):
                row = FRect(room.x, room.y + place * 34 - scroll.offset, _PLACES_WIDTH, 32)
                self._row(ui, f"place:{place}", row, "folder", label, path == bench.folder, bound(self._enter, path))
        up = bound(self._enter, bench.folder.parent)
        controls.button(ui, "folder-up", FRect(left, room.y, 34, 32), "", up, icon="arrow-up", tip=_("Up one folder"))
        folder = Text(str(bench.folder), lambda typed: self._enter(self._path(typed)))
        controls.entry(ui, "folder", FRect(left + 40, room.y, room.right - left - 40, 32), folder, centred=False)
        self._draw_list(ui, FRect(left, room.y + 40, room.right - left, room.h - 134))

        name = FRect(left, room.bottom - 84, room.right - left, 32)
        ui.canvas.text(_("File name"), left - 12, name.centery, align="right")
        text = Text(self._name, lambda typed: setattr(self, "_name", typed), self._accept)
        controls.entry(ui, "file-name", name, text, centred=False)
        verb = _("Save") if self._saving else _("Open")
        answer_buttons(ui, room, [Answer("cancel", _("Cancel"), bench.close_dialog), Answer("ok", verb, self._accept)])
        if self._just_opened:
            self._just_opened = False
            ui.activate(ui.spots["file-name"])

    def _draw_list(self, ui: Ui, rect: FRect) -> None:
        ui.canvas.box(rect, None, ui.theme.line)
        if not self._entries:
            ui.canvas.text(_("Nothing here"), *rect.center, colour=ui.theme.muted, align="center")
        inner = rect.inflate(-6, -6)
        with scrolling(ui, "files", inner) as scroll:
            scroll.content = len(self._entries) * _ROW
            first = int(scroll.offset // _ROW)
            for place, (name, folder) in enumerate(self._entries[first : first + int(inner.h // _ROW) + 2], first):
                row = FRect(inner.x, inner.y + place * _ROW - scroll.offset, inner.w - 10, _ROW)
                click = bound(self._enter, self._bench.folder / name) if folder else bound(self._pick, name)
                self._row(ui, f"file:{name}", row, "folder" if folder else "file-text", name, name == self._name, click)

    def _row(self, ui: Ui, key: str, rect: FRect, icon: str, label: str, chosen: bool, click: controls.Action) -> None:
        if ui.add(Spot(key, rect, click)) or chosen:
            ui.canvas.box(rect, ui.theme.accent_soft if chosen else ui.theme.well, radius=6)
        ui.canvas.icon(icon, rect.x + 17, rect.centery, ui.theme.accent if icon == "folder" else ui.theme.muted)
        ui.canvas.text(readable_name(label), rect.x + 34, rect.centery, width=rect.w - 40)

    def _list(self) -> None:
        self._listed, self._entries = self._bench.folder, []
        try:
            entries = visible_entries(self._listed)
        except OSError as error:
            self._bench.say(_("Cannot read the folder: {cause}.").format(cause=error.strerror), problem=True)
            return
        self._entries = [(name, folder) for name, folder in entries if folder or name.lower().endswith(self._suffix)]

    def _path(self, typed: str) -> Path:
        return Path(os.path.normpath(self._bench.folder / os.path.expanduser(typed.strip().strip('"'))))

    def _enter(self, folder: Path) -> None:
        if not os.path.isdir(folder):
            raise GridsimError(_("There is no folder {path}.").format(path=folder))
        self._bench.folder = folder

    def _pick(self, name: str) -> None:
        """A second click on a file accepts it."""
        if name == self._name:
            self._accept()
        self._name = name

    def _accept(self) -> None:
        if not self._name.strip():
            raise GridsimError(_("Choose a file, or type its name."))
        path = self._path(self._name)
        if os.path.isdir(path):
            self._enter(path)
            self._name = ""
            return
        if self._saving and path.suffix.lower() != self._suffix:
            path = path.with_name(path.name + self._suffix)
        if self._saving and os.path.lexists(path):
            question = _("There is already a file called {name} in this folder.").format(name=path.name)
            answers = [Answer("replace", _("Replace"), bound(self._finish, path)), Answer("cancel", _("Cancel"))]
            ask(self._bench, _("Replace the file?"), question, answers)
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        """If writing fails, the dialog stays open for another try."""
        self._choose(path)
        self._bench.dialogs.remove(self)
        if os.path.isdir(path.parent):
            self._bench.folder = path.parent
