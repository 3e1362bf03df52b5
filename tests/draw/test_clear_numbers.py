"""Nothing that is drawn on a board touches its numbers."""

from unittest import mock

import numpy as np
import pygame
import pytest

from gridsim.draw import board, cells, shapes, walker
from gridsim.draw.canvas import Canvas
from gridsim.draw.overlays import ARRIVES, UPDATE, ColourScale, Overlays
from gridsim.draw.scene import scene_from
from gridsim.draw.theme import LIGHT
from gridsim.draw.viewport import Viewport
from gridsim.files.gallery import built_in
from gridsim.runs.run import Run


@pytest.fixture(params=[58, 70, 84, 130])
def side(request):
    return request.param


@pytest.fixture(params=["q", "values"])
def fill(request):
    return request.param


def trained(level_id, fill, side):
    run = Run(built_in(level_id))
    run.advance(300)
    run.q[:] = np.where(run.world.terminal[:, None], 0, [-0.44, -0.33, -0.55, -0.66, -0.77][: run.q.shape[1]])
    canvas = Canvas(pygame.Surface(np.array(run.level.shape[::-1]) * side + 40, pygame.SRCALPHA), LIGHT)
    view = Viewport.fitted(canvas.surface.get_rect(), run.level.shape, side)
    return run, canvas, view, scene_from(run.snapshot(), Overlays(fill), ColourScale(-1, 1))


def inked(canvas, draw):
    canvas.surface.fill((0, 0, 0, 0))
    draw()
    return pygame.surfarray.array_alpha(canvas.surface) > 128


def numbers_of(canvas, view, scene):
    """Their pixels, and those next to them."""
    visible = cells.VisibleCells(canvas, view, scene)
    write = visible._q_numbers if scene.overlays.fill == "q" else visible._captions
    pictures = [(picture, pygame.Vector2(view.origin) + corner) for picture, corner in write(visible._open)]
    found = inked(canvas, lambda: canvas.blits(pictures))
    for axis in (0, 1):
        found = found | np.roll(found, 1, axis) | np.roll(found, -1, axis)
    assert found.any()
    return found


def test_portal_links(fill, side):
    _run, canvas, view, scene = trained("portals", fill, side)
    links = inked(canvas, lambda: board.draw_portal_links(canvas, view, scene))
    assert links.any() and not (links & numbers_of(canvas, view, scene)).any()


@pytest.mark.parametrize("level_id", ["coin-loop", "cliff"])
def test_badges(level_id, fill, side):
    _run, canvas, view, scene = trained(level_id, fill, side)
    visible = cells.VisibleCells(canvas, view, scene)
    pictures = [
        (picture, pygame.Vector2(view.origin) + corner)
        for picture, corner in visible._tile_pictures(visible._open, Canvas)
    ]
    with_a_badge = inked(canvas, lambda: canvas.blits(pictures)) & ~frames_of(canvas, view)
    assert with_a_badge.any() and not (with_a_badge & numbers_of(canvas, view, scene)).any()


def frames_of(canvas, view):
    x, y = (np.arange(length) - start for length, start in zip(canvas.surface.size, view.origin, strict=True))
    return ((x + 5) % view.size <= 10)[:, None] | ((y + 5) % view.size <= 10)


def test_the_outlines_and_the_reward_of_a_step(fill, side):
    run, canvas, view, scene = trained("welcome", fill, side)
    numbers = numbers_of(canvas, view, scene)
    for _step in range(12):
        run.advance(1)
        with mock.patch.object(walker, "draw_agent"):
            step = inked(canvas, lambda: walker.draw_step(canvas, view, run.snapshot(), ARRIVES, UPDATE, scene))
        assert step.any() and not (step & numbers).any()


def test_a_wedges_outline_goes_round_the_square_for_staying(side):
    _run, canvas, view, scene = trained("zhao-5x5", "q", side + 50)
    outlines = [(shapes.wedge(action, side + 50, LIGHT.ink, 2, stay=True), view.rect((0, 1))) for action in range(4)]
    assert not (inked(canvas, lambda: canvas.blits(outlines)) & numbers_of(canvas, view, scene)).any()


def test_the_agent_stands_beside_the_flag(fill, side):
    _run, canvas, view, scene = trained("welcome", fill, side)
    agent = inked(canvas, lambda: walker.draw_agent(canvas, view, (1, 5), scene))
    x, y = view.middle((1 - 0.14, 5))
    flag = inked(canvas, lambda: canvas.icon("flag", x, y, LIGHT.ink, side * 0.32))
    assert agent.any() and not (agent & flag).any()
