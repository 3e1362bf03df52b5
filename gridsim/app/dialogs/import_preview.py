"""A doubtful maze file as it would open, with a meaning to choose for each symbol, and a picture's crop."""

from collections.abc import Callable
from functools import partial

from gridsim.app.dialogs.frame import Answer, Dialog
from gridsim.app.dialogs.import_views import CropView, MapView
from gridsim.app.dialogs.menu import Entries, Item, open_menu
from gridsim.app.state.layers import Layers
from gridsim.app.widgets.controls import Field, Segments, as_typed, button, dropdown, labelled
from gridsim.app.widgets.layout import Box, Column, Row, Widget
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.scroll import LongList, Scroll
from gridsim.app.widgets.text import Label, Paragraph
from gridsim.draw.theme import BODY, SMALL, STRONG, TINY
from gridsim.errors import GridsimError
from gridsim.files.imports import DoubtfulMaze, Meaning, ParsedMaze, UnclearPicture, build_level
from gridsim.files.imports.errors import Box as Crop
from gridsim.files.imports.legend import parse_legend
from gridsim.files.imports.picture import read_roughly_cropped
from gridsim.files.imports.symbols import colour_in, number_in
from gridsim.i18n import N_, _, ngettext
from gridsim.world.level import Level
from gridsim.world.schema import Cell
from gridsim.world.transitions import build_world

_NAMES = {
    "wall": N_("Wall"),
    "floor": N_("Floor"),
    "start": N_("Start"),
    "goal": N_("Goal"),
    "pit": N_("Pit"),
    "cliff": N_("Cliff"),
}
# On a larger map, looking for the way after each change would hold up the window.
_MOST_CELLS_SEARCHED = 40_000


class ImportPreview:
    def __init__(
        self, layers: Layers, name: str, doubt: DoubtfulMaze | UnclearPicture, accept: Callable[[Level], object]
    ) -> None:
        self._layers, self._name, self._on_accept = layers, name, accept
        self._maze: ParsedMaze | None = None
        self._level: Level | None = None
        self._legend: dict[str, Meaning] = {}
        self._places: dict[str, Cell] = {}
        self._placing, self._verdict = "start", ""
        self._guessed_crop: Crop | None = None
        if isinstance(doubt, DoubtfulMaze):
            self._cause, self._crop_view = doubt.maze.doubt, None
            self._read(doubt.maze)
        else:
            self._cause, self._crop_view = str(doubt.args[0]), CropView(doubt.image, doubt.crop, self._crop, grow=1)
            self._guessed_crop = doubt.crop
            if doubt.crop:
                self._crop(doubt.crop)

    def __call__(self) -> Dialog:
        preview = MapView(self._level, self._place) if self._level else Label(_("No maze yet"), BODY, "muted", "center")
        pictures = [Box(each, None, "line", padding=8, grow=1) for each in (self._crop_view, preview) if each]
        advice = (
            _("Drag on the picture to crop it to the maze.")
            if self._crop_view and not self._level
            else _("Check the guess, and change what is wrong.")
        )
        left = Column(
            [Row(pictures, gap=8, align="stretch", grow=1), Paragraph(self._verdict, STRONG, most_lines=2, height=38)],
            gap=8,
            grow=1,
        )
        body = Column(
            [
                Paragraph(f"{self._cause} {advice}", most_lines=3),
                Row([left, self._choices()], gap=16, align="stretch", grow=1),
            ],
            gap=12,
        )
        answers = [
            Answer("cancel", _("Cancel"), self._layers.close_dialog),
            Answer("ok", _("Open"), self._accept if self._level else None),
        ]
        if self._crop_view and self._guessed_crop not in (None, self._crop_view.crop):
            answers.insert(0, Answer("guess", _("Back to the guess"), partial(self._crop, self._guessed_crop)))
        return Dialog(self._layers, self._name, body, answers, width=1080, height=680)

    def _choices(self) -> Widget:
        counts = [*self._maze.counts.items()] if self._maze else []
        header = Row(
            [
                Label(_("Symbol"), TINY, "muted", grow=1),
                Label(_("Cells"), TINY, "muted"),
                Label(_("Meaning"), TINY, "muted", width=128),
            ],
            gap=10,
        )
        symbols = Scroll("symbols", LongList(len(counts), 36, lambda place: self._row(*counts[place])), grow=1)
        marks = Segments(
            "placing",
            {key: _(_NAMES[key]) for key in ("start", "goal")},
            self._placing,
            self._choose_mark,
            _("Click on the maze to put it there"),
        )
        crop = self._crop_view and Field(
            "crop-box",
            Text(as_typed(self._crop_view.crop), self._type_crop),
            _("Left, top, right and bottom, in pixels"),
            width=170,
        )
        return Column(
            [header, symbols, crop and labelled(_("Crop"), crop), labelled(_("A click places the"), marks)],
            gap=4,
            width=300,
        )

    def _row(self, symbol: str, count: int) -> Widget:
        meaning, key = self._legend[symbol], f"meaning:{symbol}"
        choose, tip = (
            partial(open_menu, self._layers, key, partial(self._meanings, symbol)),
            _("What this symbol stands for"),
        )
        swatch = Box(Widget(), symbol, "line", 4, width=16, height=16) if colour_in(symbol) else None
        choice: Widget
        if isinstance(meaning, str):
            choice = dropdown(key, _(_NAMES[meaning]), choose, tip=tip, width=116)
        else:
            reward = Field(
                f"reward:{symbol}",
                Text(as_typed(meaning), partial(self._mean, symbol)),
                _("Reward"),
                width=80,
                height=32,
            )
            choice = Row([reward, button(key, "", choose, icon="chevron-down", tip=tip)], gap=4)
        name = {"dark": _("dark"), "light": _("light")}.get(symbol, symbol)
        return Row([swatch, Label(name, STRONG, grow=1), Label(f"{count:,}", SMALL, "muted"), choice], gap=10)

    def _meanings(self, symbol: str) -> Entries:
        now, amount = self._legend[symbol], number_in(symbol)
        named = [
            Item(name, _(label), partial(self._mean, symbol, name), checked=name == now)
            for name, label in _NAMES.items()
        ]
        return [
            *named,
            Item(
                "reward",
                _("Reward"),
                partial(self._mean, symbol, 0.1 if amount is None else amount),
                checked=not isinstance(now, str),
            ),
        ]

    def _read(self, maze: ParsedMaze) -> None:
        self._maze = maze
        self._rebuild(dict(maze.guess), {})

    def _crop(self, crop: Crop) -> None:
        assert self._crop_view
        self._crop_view.crop = crop
        try:
            self._read(read_roughly_cropped(self._crop_view.image, crop))
        except GridsimError as error:
            self._maze, self._level, self._verdict = None, None, str(error.args[0])

    def _type_crop(self, typed: str) -> None:
        sides = typed.replace(",", " ").split()
        if len(sides) != 4 or not all(side.isdecimal() and len(side) < 7 for side in sides):
            raise GridsimError(_("Left, top, right and bottom, in pixels"))
        self._crop((int(sides[0]), int(sides[1]), int(sides[2]), int(sides[3])))

    def _mean(self, symbol: str, meaning: Meaning) -> None:
        checked = parse_legend({symbol: meaning}, [symbol])[symbol]
        self._rebuild(
            self._legend | {symbol: checked}, {mark: cell for mark, cell in self._places.items() if mark != checked}
        )

    def _choose_mark(self, mark: str) -> None:
        self._placing = mark

    def _place(self, cell: Cell) -> None:
        self._rebuild(self._legend, self._places | {self._placing: cell})

    def _rebuild(self, legend: dict[str, Meaning], places: dict[str, Cell]) -> None:
        """A choice that makes no level is refused, and changes nothing."""
        from gridsim.world.routes import moves_to_goal

        assert self._maze
        level = self._level = build_level(self._maze, legend, places.get("start"), places.get("goal"))
        self._legend, self._places, tiles = legend, places, level.tiles_in_use()
        if not any(tile.start for tile in tiles):
            self._placing, state = "start", _("Click to place the start.")
        elif not any(tile.is_goal for tile in tiles):
            self._placing, state = "goal", _("Click to place a goal.")
        elif level.space.size > _MOST_CELLS_SEARCHED:
            state = ""
        elif moves := moves_to_goal(build_world(level)):
            state = ngettext("The goal is {n} step from the start.", "The goal is {n} steps from the start.", moves)
        else:
            state = _("No goal can be reached")
        self._verdict = _("{source}. {state}").format(source=level.source, state=state)

    def _accept(self) -> None:
        assert self._level
        self._layers.close_dialog()
        self._on_accept(self._level)
