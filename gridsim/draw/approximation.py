"""What an agent without a table adds to the board: the cells that an update moved, and a cell's features."""

import numpy as np
import pygame

from gridsim.agents.features import overlap, patches
from gridsim.agents.transition import Approximation
from gridsim.draw.canvas import Canvas
from gridsim.draw.cells import NUMBERS_FROM
from gridsim.draw.theme import Colour
from gridsim.draw.viewport import Viewport
from gridsim.world.states import StateSpace
from gridsim.world.tables import best_of
from gridsim.world.transitions import Floats

# How opaque a shade is, out of 255. The least still shows, and the most leaves the numbers readable.
_FAINTEST, _STRONGEST = 14, 84
_STEPS_TO_FADE = 5


def draw_update(canvas: Canvas, view: Viewport, space: StateSpace, model: Approximation, collected: int) -> None:
    """Each cell is lit by how far it moved. The board's rim lights up when the target network is copied."""
    if model.moved is not None:
        _light(canvas, view, best_of(np.abs(space.as_grid(model.moved, collected))), canvas.theme.estimate)
    if model.target_age is not None and model.target_age < _STEPS_TO_FADE:
        thickness = 0.7 * (_STEPS_TO_FADE - model.target_age)
        canvas.box(canvas.points(view.shown), None, canvas.theme.future, radius=0, thickness=thickness)


def draw_features(canvas: Canvas, view: Viewport, space: StateSpace, model: Approximation, state: int) -> None:
    """The patch that each feature covers. Waves cover the whole map, so for those it lights the cells most alike."""
    regions = patches(model.kind, space, space.decode(state))
    if not regions:
        alike = space.as_grid(overlap(model.features, state), space.collected(state))
        _light(canvas, view, np.where(alike > 0.1, alike, 0), canvas.theme.accent)
    for region in regions:
        outline = canvas.points(view.rect(region[:2], *region[2:]).clip(view.shown))
        canvas.box(outline, None, canvas.theme.accent, radius=3, thickness=2)


def _light(canvas: Canvas, view: Viewport, amounts: Floats, colour: Colour) -> None:
    """Each of [row, col] by its share of the largest: a shade or, where that would muddy a large cell, a bar."""
    rows, cols = view.visible
    if not (view.shown and amounts.any()):
        return
    shares = amounts[rows.start : rows.stop, cols.start : cols.stop] / amounts.max()
    if view.size >= NUMBERS_FROM * canvas.scale:
        for row, col in np.argwhere(shares).tolist():
            cell = canvas.points(view.rect((rows.start + row, cols.start + col)))
            bar = pygame.FRect(0, 0, 4 + (cell.w - 16) * shares[row, col], 3)
            bar.midbottom = cell.centerx, cell.bottom
            canvas.box(bar, colour, radius=2)
        return
    picture = pygame.Surface((len(cols), len(rows)), pygame.SRCALPHA)
    picture.fill(colour)
    pygame.surfarray.pixels_alpha(picture)[:] = np.where(shares > 0, _FAINTEST + shares * (_STRONGEST - _FAINTEST), 0).T
    place = view.rect((rows.start, cols.start), len(rows), len(cols))
    canvas.surface.blit(pygame.transform.scale(picture, place.size), place)
