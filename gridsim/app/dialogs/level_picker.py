"""Recent files and the built-in levels, with a search."""

import functools
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from gridsim.app.dialogs.frame import Dialog
from gridsim.app.state.layers import Layers
from gridsim.app.widgets.controls import Field, Pressable
from gridsim.app.widgets.layout import Column, Responsive, Row, Widget, spacer
from gridsim.app.widgets.pictures import Drawing
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.scroll import Scroll
from gridsim.app.widgets.text import Icon, Label, Paragraph
from gridsim.draw.canvas import Canvas
from gridsim.draw.cell_colours import thumbnail
from gridsim.draw.theme import BODY, HEADING, STRONG, TINY, Theme
from gridsim.draw.viewport import Viewport
from gridsim.explain.sentences import beginnings
from gridsim.files.disk import readable_name
from gridsim.files.gallery import GROUPS, OWN_SOURCE, built_in
from gridsim.i18n import _
from gridsim.world.level import Level

_PICTURE, _LEAST_CARD_WIDTH, _GAP = 64, 290, 8


class LevelPicker:
    def __init__(self, layers: Layers, recent: Sequence[str], choose: Callable[[str | Path], object]) -> None:
        self._layers, self._recent, self._on_choice, self._query = layers, [*map(Path, recent)], choose, ""

    def __call__(self) -> Dialog:
        text = Text(self._query, self._search, self._choose_the_first, autofocus=True, live=True)
        search = Row([Icon("search"), Field("search", text, placeholder=_("Search"), width=240, height=32)], gap=8)
        return Dialog(
            self._layers, _("Choose a level"), Responsive(self._list), beside_the_title=search, width=1240, height=1040
        )

    def _found(self) -> dict[str, Sequence[str | Path]]:
        groups: dict[str, Sequence[str | Path]] = {_("Recent files"): self._recent}
        groups |= {_(title): level_ids for title, level_ids in GROUPS.items()}
        words = self._query.casefold().split()
        found = {
            title: [each for each in names if all(word in _searchable(each) for word in words)]
            for title, names in groups.items()
        }
        return {title: names for title, names in found.items() if names}

    def _list(self, rect: FRect) -> Widget:
        rows: list[Widget] = []
        for title, names in self._found().items():
            columns = max(int(rect.w // _LEAST_CARD_WIDTH), 1) * (2 if isinstance(names[0], Path) else 1)
            cards = [self._file(name) if isinstance(name, Path) else self._level(name) for name in names]
            cards += [spacer() for _place in range(-len(cards) % columns)]
            rows.append(Label(title, STRONG, "muted", height=22))
            rows += [Row(cards[first : first + columns], gap=_GAP) for first in range(0, len(cards), columns)]
        content = Column(rows or [Label(_("Nothing here"), BODY, "muted")], gap=_GAP, grow=1)
        return Scroll("levels", Row([content, Widget(width=16)], align="top"), (self, self._query))

    def _level(self, level_id: str) -> Widget:
        level = built_in(level_id)
        about, source = level.words("about"), _(OWN_SOURCE) if level.source == OWN_SOURCE else level.source
        picture = level_picture(level)
        words = Column(
            [Label(level.words("name"), HEADING), Paragraph(beginnings(about)[0], TINY, "muted", most_lines=3)],
            grow=1,
        )
        choose = partial(self._choose, level_id)
        return Pressable(
            f"level:{level_id}",
            Row([picture, words], gap=10),
            choose,
            "outlined",
            f"{about}\n{source}",
            (9, 5),
            grow=1,
            height=84,
        )

    def _file(self, path: Path) -> Widget:
        content = Row([Icon("file-text"), Label(readable_name(path.name))], gap=6)
        key, choose = f"recent:{self._recent.index(path)}", partial(self._choose, path)
        return Pressable(key, content, choose, "outlined", readable_name(str(path)), (9, 0), grow=1, height=32)

    def _search(self, query: str) -> None:
        self._query = query

    def _choose_the_first(self) -> None:
        """One that is called so comes before one that only mentions it."""
        names, query = [name for names in self._found().values() for name in names], self._query.casefold().strip()
        if names and query:
            self._choose(max(names, key=lambda name: (name == query, query in _searchable(name).partition("\n")[0])))

    def _choose(self, name: str | Path) -> None:
        self._layers.close_dialog()
        self._on_choice(name)


def _searchable(name: str | Path) -> str:
    if isinstance(name, Path):
        return name.name.casefold()
    level = built_in(name)
    return f"{name} {level.name} {level.words('name')}\n{level.words('about')} {level.source}".casefold()


def level_picture(level: Level) -> Widget:
    def draw(canvas: Canvas, rect: FRect) -> None:
        canvas.place(_picture(level, canvas.px(rect.w), canvas.theme), *rect.center)

    return Drawing(level, draw, width=_PICTURE, height=_PICTURE)


@functools.lru_cache(maxsize=64)
def _picture(level: Level, side: int, theme: Theme) -> pygame.Surface:
    size = max(1, int(Viewport.fitted(pygame.Rect(0, 0, side, side), level.shape, side / 4).size))
    picture = pygame.transform.scale_by(thumbnail(level, theme), size)
    for x in range(0, picture.width, size if size >= 6 else picture.width):
        picture.fill(theme.grid, (x, 0, 1, picture.height))
    for y in range(0, picture.height, size if size >= 6 else picture.height):
        picture.fill(theme.grid, (0, y, picture.width, 1))
    pygame.draw.rect(picture, theme.grid, picture.get_rect(), 1)
    return picture
