"""Chooses a file to open, or a name to save under."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from gridsim.app.dialogs.frame import Answer, Dialog, ask
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Field, Pressable, button
from gridsim.app.widgets.layout import Box, Column, Row, Widget
from gridsim.app.widgets.regions import Action, Text
from gridsim.app.widgets.scroll import LongList, Scroll
from gridsim.app.widgets.text import Icon, Label
from gridsim.errors import GridsimError
from gridsim.files.disk import readable_name
from gridsim.files.folders import usual_places, visible_entries
from gridsim.i18n import _

_ROW = 30
_PLACES_WIDTH = 156


def browse(
    app: App,
    title: str,
    choose: Callable[[Path], object],
    name: str = "",
    suffix: str = "",
    also: Sequence[str] = (),
    *,
    adding: bool = False,
) -> None:
    """Given a `name` to suggest it saves, and asks before it replaces a file, unless `adding`. Otherwise it opens.

    A name may end in `suffix` or in one of `also`. To any other, saving adds `suffix`.
    """
    app.layers.open_dialog(browser := FileBrowser(app, title, choose, name, suffix, also))
    browser.replaces = not adding
    browser.read_folder()


class FileBrowser:
    def __init__(
        self, app: App, title: str, choose: Callable[[Path], object], name: str, suffix: str, also: Sequence[str]
    ) -> None:
        self._app, self._title, self._choose, self._suffix = app, title, choose, suffix
        self._listed = suffix, *also
        self._saving, self._name = bool(name), name and name + suffix
        self._entries: list[tuple[str, bool]] = []
        self._places, self.replaces = usual_places(), True

    def __call__(self) -> Dialog:
        folder, layers = self._app.folder, self._app.layers
        places = [
            _row(f"place:{place}", "folder", label, path == folder, partial(self._enter, path))
            for place, (label, path) in enumerate(self._places.items())
        ]
        up = button("folder-up", "", partial(self._enter, folder.parent), icon="arrow-up", tip=_("Up one folder"))
        typed_folder = Field(
            "folder", Text(str(folder), lambda typed: self._enter(self._path(typed))), grow=1, height=32
        )
        files: Widget = Scroll("files", LongList(len(self._entries), _ROW, self._entry), (self, folder))
        listing = Box(
            files if self._entries else Label(_("Nothing here"), colour="muted", align="center"),
            None,
            "line",
            padding=3,
            grow=1,
        )
        columns = [
            Scroll("places", Column(places, gap=2), width=_PLACES_WIDTH),
            Column([Row([up, typed_folder], gap=6), listing], gap=8, grow=1),
        ]
        name = Field("file-name", Text(self._name, self._rename, self._accept, autofocus=True), grow=1, height=32)
        body = Column(
            [
                Row(columns, gap=12, align="stretch", grow=1),
                Row([Label(_("File name"), align="right", width=_PLACES_WIDTH), name], gap=12),
            ],
            gap=10,
        )
        answers = [
            Answer("cancel", _("Cancel"), layers.close_dialog),
            Answer("ok", _("Save") if self._saving else _("Open"), self._accept),
        ]
        return Dialog(layers, self._title, body, answers, width=720, height=520)

    def read_folder(self) -> None:
        try:
            entries = visible_entries(self._app.folder)
        except OSError as error:
            entries = []
            self._app.layers.say(_("Cannot read the folder: {cause}.").format(cause=error.strerror), problem=True)
        self._entries = [(name, folder) for name, folder in entries if folder or name.lower().endswith(self._listed)]

    def _entry(self, place: int) -> Widget:
        name, is_folder = self._entries[place]
        click = partial(self._enter, self._app.folder / name) if is_folder else partial(self._pick, name)
        return _row(f"file:{name}", "folder" if is_folder else "file-text", name, name == self._name, click)

    def _rename(self, name: str) -> None:
        self._name = name

    def _path(self, typed: str) -> Path:
        return Path(os.path.normpath(self._app.folder / os.path.expanduser(typed.strip().strip('"'))))

    def _enter(self, folder: Path) -> None:
        if not os.path.isdir(folder):
            raise GridsimError(_("There is no folder {path}.").format(path=folder))
        self._app.folder = folder
        self.read_folder()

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
        if self._saving and path.suffix.lower() not in self._listed:
            path = path.with_name(path.name + self._suffix)
        if self._saving and self.replaces and os.path.lexists(path):
            question = _("There is already a file called {name} in this folder.").format(name=path.name)
            answers = [Answer("replace", _("Replace"), partial(self._finish, path)), Answer("cancel", _("Cancel"))]
            ask(self._app.layers, _("Replace the file?"), question, answers)
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        """If writing fails, the dialog stays open for another try."""
        self._choose(path)
        self._app.layers.dialogs.remove(self)
        if os.path.isdir(path.parent):
            self._app.folder = path.parent


def _row(key: str, icon: str, label: str, chosen: bool, click: Action) -> Pressable:
    content = Row([Icon(icon, "accent" if icon == "folder" else "muted"), Label(readable_name(label))], gap=9)
    return Pressable(key, content, click, "selected" if chosen else "flat", padding=(9, 0), height=_ROW)
