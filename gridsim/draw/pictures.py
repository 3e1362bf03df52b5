"""Boards as pictures of their own, for notebooks and files. They need no window."""

import io
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from gridsim.draw import board
from gridsim.draw.canvas import Canvas
from gridsim.draw.chart import Chart, draw_chart
from gridsim.draw.scene import Scene, bare_scene
from gridsim.draw.theme import HEADING, LIGHT, SMALL, TITLE, Theme
from gridsim.draw.viewport import Viewport
from gridsim.draw.walker import draw_agent
from gridsim.errors import GridsimError
from gridsim.files.disk import replacing
from gridsim.i18n import _
from gridsim.world.level import Level
from gridsim.world.schema import Cell

Size = tuple[int, int]
SLIDE = (1600, 900)
SHORTEST_SIDE, LONGEST_SIDE = 120, 8192
_LONGEST_ANIMATED = 2048
_NARROWEST = 420
_MARGIN, _HEADER, _RULER = 16, 46, 36


def check_size(size: Size, *, animated: bool = False) -> None:
    most = _LONGEST_ANIMATED if animated else LONGEST_SIDE
    if min(size) < SHORTEST_SIDE or max(size) > most:
        raise GridsimError(
            _("Each side of the picture must be from {least} to {most} pixels.").format(least=SHORTEST_SIDE, most=most)
        )


def natural_size(shape: tuple[int, int], longest: int = 900) -> Size:
    """For a board picture with cells as large as is useful."""
    side = min(96, longest / max(shape))
    side = int(side) if side >= 1 else side
    return max(round(shape[1] * side) + _RULER + _MARGIN, _NARROWEST), round(
        shape[0] * side
    ) + _HEADER + board.RULER + _MARGIN


def board_picture(
    scene: Scene,
    size: Size | None = None,
    *,
    title: str = "",
    theme: Theme = LIGHT,
    agent: Cell | None = None,
) -> pygame.Surface:
    """With a title, the legend, and row and column numbers."""
    natural = natural_size(scene.level.shape)
    size = size or natural
    # A larger picture is the same picture with finer pixels. A smaller one keeps its type readable.
    scale = max(min(size[0] / natural[0], size[1] / natural[1]), min(1, size[0] / _NARROWEST, size[1] / 200))
    canvas = Canvas(pygame.Surface(size), theme, scale)
    canvas.surface.fill(theme.card)
    area = canvas.area
    canvas.text(
        title or scene.level.words("name"), _MARGIN, _HEADER / 2 + 2, TITLE._replace(size=16), width=area.w - 220
    )
    board.draw_legend(canvas, area.right - _MARGIN, _HEADER / 2 + 2, scene.overlays.fill, scene.scale)
    top = _HEADER + board.RULER
    frame = FRect(_RULER, top, area.w - _RULER - _MARGIN, area.h - top - _MARGIN)
    view = Viewport.fitted(canvas.pixels(frame), scene.level.shape)
    board.draw_board(canvas, view, scene)
    board.draw_rulers(canvas, view)
    if agent:
        draw_agent(canvas, view, agent)
    return canvas.surface


def map_picture(level: Level, stage: int, agent: Cell) -> pygame.Surface:
    """The map and the agent, and nothing else."""
    side = min(max(512 // max(level.shape), 1), 50)
    canvas = Canvas(pygame.Surface((level.shape[1] * side, level.shape[0] * side)), LIGHT)
    view = Viewport.fitted(canvas.surface.get_rect(), level.shape)
    board.draw_board(canvas, view, bare_scene(level, stage))
    draw_agent(canvas, view, agent)
    return canvas.surface


def as_png(picture: pygame.Surface) -> bytes:
    pygame.image.save(picture, file := io.BytesIO(), "picture.png")
    return file.getvalue()


def as_array(picture: pygame.Surface) -> NDArray[np.uint8]:
    """[y, x, red green blue]"""
    return np.frombuffer(pygame.image.tobytes(picture, "RGB"), np.uint8).reshape(picture.height, picture.width, 3)


def chart_picture(chart: Chart, title: str, size: Size = SLIDE, theme: Theme = LIGHT) -> pygame.Surface:
    """With type large enough for a slide."""
    canvas = Canvas(pygame.Surface(size), theme, max(min(size[0] / 760, size[1] / 400), 0.4))
    canvas.surface.fill(theme.card)
    area = canvas.area
    canvas.text(title, _MARGIN, 22, HEADING, width=area.w - 2 * _MARGIN)
    draw_chart(canvas, FRect(4, 40, area.w - 14, area.h - 64), chart)
    canvas.text(chart.x_name, area.centerx + 15, area.bottom - 14, SMALL, theme.muted, "center")
    return canvas.surface


def save_png(picture: pygame.Surface, path: Path) -> None:
    with replacing(path) as file:
        file.write(as_png(picture))
