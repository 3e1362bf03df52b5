"""Figures as pictures and as files. They need no window."""

from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from gridsim.draw import board
from gridsim.draw.canvas import Canvas
from gridsim.draw.figures import NARROWEST, Figure, Size
from gridsim.draw.scene import bare_scene
from gridsim.draw.theme import LIGHT
from gridsim.draw.vector import VectorCanvas, as_png
from gridsim.draw.viewport import Viewport
from gridsim.draw.walker import draw_agent
from gridsim.errors import GridsimError
from gridsim.files.disk import replacing
from gridsim.i18n import _
from gridsim.world.level import Level
from gridsim.world.schema import Cell

SUFFIXES = (".png", ".svg", ".pdf")
SHORTEST_SIDE, LONGEST_SIDE = 120, 8192
MOST_VECTOR_CELLS = 2600
_LONGEST_ANIMATED = 2048
# Pixels to a point: of a PNG whose size is not given, and of the grid that vectors are laid out on.
_FINE = 2


def check_size(size: Size, *, animated: bool = False) -> None:
    most = _LONGEST_ANIMATED if animated else LONGEST_SIDE
    if min(size) < SHORTEST_SIDE or max(size) > most:
        raise GridsimError(
            _("Each side of the picture must be from {least} to {most} pixels.").format(least=SHORTEST_SIDE, most=most)
        )


def save_figure(figure: Figure, path: Path, size: Size | None = None) -> None:
    """As SVG or PDF if the name ends so, and otherwise as PNG."""
    suffix = path.suffix.lower()
    if suffix in (".svg", ".pdf"):
        from gridsim.draw import documents

        page = vectors_of(figure, size)
        data = documents.as_svg(page, figure.title) if suffix == ".svg" else documents.as_pdf([page], figure.title)
    else:
        data = png_of(figure, size)
    with replacing(path) as file:
        file.write(data)


def png_of(figure: Figure, size: Size | None = None) -> bytes:
    times = min(_FINE, LONGEST_SIDE / max(figure.size))
    return as_png(picture_of(figure, size or (int(figure.size[0] * times), int(figure.size[1] * times))))


def picture_of(figure: Figure, size: Size | None = None) -> pygame.Surface:
    size = size or figure.size
    canvas = Canvas(pygame.Surface(size), figure.theme, _scale_for(figure, size))
    _draw(figure, canvas)
    return canvas.surface


def vectors_of(figure: Figure, size: Size | None = None) -> VectorCanvas:
    """Vectors can be shown at any size, so of `size` only the shape counts."""
    size = size or figure.size
    times = _FINE / _scale_for(figure, size)
    canvas = VectorCanvas.blank((round(size[0] * times), round(size[1] * times)), figure.theme, _FINE)
    canvas.cells_as_pixels = figure.cells > MOST_VECTOR_CELLS
    _draw(figure, canvas)
    return canvas


def map_picture(level: Level, stage: int, agent: Cell) -> pygame.Surface:
    """The map and the agent, and nothing else."""
    side = min(max(512 // max(level.shape), 1), 50)
    canvas = Canvas(pygame.Surface((level.shape[1] * side, level.shape[0] * side)), LIGHT)
    view = Viewport.fitted(canvas.surface.get_rect(), level.shape)
    board.draw_board(canvas, view, bare_scene(level, stage))
    draw_agent(canvas, view, agent, None)
    return canvas.surface


def as_array(picture: pygame.Surface) -> NDArray[np.uint8]:
    """[y, x, red green blue]"""
    return np.frombuffer(pygame.image.tobytes(picture, "RGB"), np.uint8).reshape(picture.height, picture.width, 3)


def _scale_for(figure: Figure, size: Size) -> float:
    """A larger picture is the same picture with finer pixels. A smaller one keeps its type readable."""
    return max(min(size[0] / figure.size[0], size[1] / figure.size[1]), min(1, size[0] / NARROWEST, size[1] / 300))


def _draw(figure: Figure, canvas: Canvas) -> None:
    canvas.fill(canvas.area, figure.theme.card)
    figure.draw(canvas)
