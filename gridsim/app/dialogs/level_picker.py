"""The built-in levels, each with a thumbnail and what it is about."""

import functools
from collections.abc import Callable

import pygame
from pygame import FRect

from gridsim.app.dialogs.frame import dialog_frame
from gridsim.app.model.bench import Bench
from gridsim.app.ui.controls import bound
from gridsim.app.ui.scroll import scrolling
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw.cell_colours import thumbnail
from gridsim.draw.theme import HEADING, SMALL, TINY, Theme
from gridsim.draw.viewport import Viewport
from gridsim.files.gallery import GROUPS, OWN_SOURCE, built_in
from gridsim.i18n import _

_CARD_HEIGHT = 144
_PICTURE = 112


class LevelPicker:
    def __init__(self, choose: Callable[[str], object]) -> None:
        self._choose = choose

    def __call__(self, ui: Ui, bench: Bench) -> None:
        def choose(level_id: str) -> None:
            bench.close_dialog()
            self._choose(level_id)

        room = dialog_frame(ui, bench, _("Choose a level"), 1100, 900)
        columns = 2 if room.w >= 900 else 1
        width = (room.w + 10) / columns - 10
        with scrolling(ui, "levels", FRect(room.x, room.y, room.w + 16, room.h + 10)) as scroll:
            y = room.y - scroll.offset
            for title, level_ids in GROUPS.items():
                ui.canvas.text(_(title), room.x, y + 14, HEADING, ui.theme.muted)
                for place, level_id in enumerate(level_ids):
                    row, col = divmod(place, columns)
                    card = FRect(room.x + col * (width + 10), y + 32 + row * (_CARD_HEIGHT + 10), width, _CARD_HEIGHT)
                    hovered = ui.add(Spot(f"level:{level_id}", card, bound(choose, level_id)))
                    if card.colliderect(ui.canvas.area):
                        _draw_card(ui, card, level_id, hovered)
                y = card.bottom + 14
            scroll.content = y + scroll.offset - room.y


def _draw_card(ui: Ui, card: FRect, level_id: str, hovered: bool) -> None:
    canvas, theme, level = ui.canvas, ui.theme, built_in(level_id)
    canvas.box(card, theme.accent_soft if hovered else theme.card, theme.accent if hovered else theme.line)
    canvas.place(_picture(level_id, canvas.px(_PICTURE), theme), card.x + 10 + _PICTURE / 2, card.centery)
    left, width = card.x + _PICTURE + 24, card.w - _PICTURE - 36
    canvas.text(level.words("name"), left, card.y + 20, HEADING, width=width)
    canvas.paragraph(level.words("about"), left, card.y + 34, width, SMALL, theme.muted, most=5)
    canvas.text(
        _(OWN_SOURCE) if level.source == OWN_SOURCE else level.source,
        left,
        card.bottom - 13,
        TINY,
        theme.muted,
        width=width,
    )


@functools.lru_cache(maxsize=64)
def _picture(level_id: str, side: int, theme: Theme) -> pygame.Surface:
    level = built_in(level_id)
    size = max(1, int(Viewport.fitted(pygame.Rect(0, 0, side, side), level.shape, side / 4).size))
    picture = pygame.transform.scale_by(thumbnail(level, theme), size)
    for x in range(0, picture.width, size if size >= 6 else picture.width):
        picture.fill(theme.grid, (x, 0, 1, picture.height))
    for y in range(0, picture.height, size if size >= 6 else picture.height):
        picture.fill(theme.grid, (0, y, picture.width, 1))
    pygame.draw.rect(picture, theme.grid, picture.get_rect(), 1)
    return picture
