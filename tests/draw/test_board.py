import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim.draw import colours, fonts, shapes
from gridsim.draw.board import BoardPainter, draw_board
from gridsim.draw.canvas import Canvas
from gridsim.draw.overlays import ColourScale, Overlays
from gridsim.draw.scene import Scene, scene_from
from gridsim.draw.theme import LIGHT
from gridsim.draw.tiles import look_of
from gridsim.draw.viewport import Viewport
from gridsim.files.gallery import built_in
from gridsim.runs.run import Run
from gridsim.world.edits import blank
from gridsim.world.level import GOAL
from gridsim.world.transitions import OFFSETS
from tests.worlds import level, levels


def drawn(run, size, overlays):
    canvas = Canvas(pygame.Surface(size), LIGHT)
    view = Viewport.fitted(canvas.surface.get_rect(), run.level.shape)
    draw_board(canvas, view, Scene(run.level, 0, run.q, run.visits, overlays, ColourScale(-1, 1), run.snapshot().path))
    return canvas.surface, view


@pytest.mark.parametrize("action", range(4))
def test_each_action_colours_the_wedge_on_its_own_side(action):
    run = Run(level(".../..."))
    run.q[5] = -1
    run.q[5, action] = 1
    surface, view = drawn(run, (120, 80), Overlays(arrows=False))
    for side, (down, across) in enumerate(OFFSETS[:4]):
        x, y = view.middle((1 + 0.35 * down, 2 + 0.35 * across))
        assert surface.get_at((int(x), int(y))) == pygame.Color(LIGHT.good if side == action else LIGHT.bad)


@pytest.mark.parametrize("action", range(4))
def test_arrows_are_not_mirrored(action):
    ink = pygame.surfarray.array_alpha(shapes.arrows(1 << action, 40, "#000000")).T > 128
    widths = np.rot90(ink, action).sum(axis=1)  # turned to point up
    assert widths[2] < widths[32] < widths[16]  # tip, shaft, head


@given(levels(), st.sampled_from([2, 7, 10, 25, 60, 130]), st.sampled_from(["q", "values", "visits", None]))
def test_any_level_draws_at_any_size_with_its_walls_in_place(level, side, fill):
    run = Run(level)
    run.advance(40 if len(run.world.starts) else 0)
    surface, view = drawn(run, (level.shape[1] * side, level.shape[0] * side), Overlays(fill))
    inner = [cell for cell in np.ndindex(level.shape) if side > 2 and level.tile_at(cell).wall]
    assert all(surface.get_at(view.rect(cell).center) == pygame.Color(LIGHT.wall) for cell in inner)


def test_the_scale_fits_the_values_that_matter():
    assert colours.value_scale(np.array([[-13.0, -113, -14, -14]]), built_in("cliff")) == (-20, 0)
    assert colours.value_scale(np.array([[0, -0.005, 0, 0]]), level("S.G")) == (-0.005, 0.005)


@given(levels(), st.sampled_from([12, 35, 70]), st.sampled_from(["q", "values", "visits"]))
def test_drawing_only_the_cells_that_changed_gives_the_same_picture(level, side, fill):
    run, painter, size = Run(level), BoardPainter(), (level.shape[1] * side, level.shape[0] * side)
    kept, fresh = Canvas(pygame.Surface(size), LIGHT), Canvas(pygame.Surface(size), LIGHT)
    view = Viewport.fitted(kept.surface.get_rect(), level.shape)
    for steps in (0, 1, 5, 30):
        run.advance(steps if len(run.world.starts) else 0)
        painter.draw(
            kept,
            view,
            scene := scene_from(
                run.snapshot(), Overlays(fill, path=True), ColourScale(0, 9) if fill == "visits" else ColourScale(-1, 1)
            ),
        )
    draw_board(fresh, view, scene)
    assert pygame.image.tobytes(kept.surface, "RGB") == pygame.image.tobytes(fresh.surface, "RGB")


def test_zooming_keeps_the_cell_under_the_pointer():
    view = Viewport.fitted(pygame.Rect(10, 20, 500, 500), (50, 50))
    assert view.zoomed(47, (333, 155)).cell_at((333, 155)) == view.cell_at((333, 155)) == (13, 32)


@pytest.mark.parametrize("pixel", [(215, 25), (700, 515), (460, 300)])
def test_zooming_notch_by_notch_keeps_to_its_place_in_a_frame_wider_than_the_map(pixel):
    first = view = Viewport.fitted(pygame.Rect(10, 20, 900, 500), (1000, 1000))
    for _notch in range(22):
        view = view.zoomed(view.size * 1.3, pixel)
    assert view.cell_at(pixel) == pytest.approx(first.cell_at(pixel), abs=1)
    assert view.zoomed(first.size, (20, 30)) == first


def test_a_goal_can_be_seen_among_a_million_cells():
    canvas = Canvas.blank((500, 500), LIGHT, 1)
    scene = scene_from(Run(blank(1000, 1000)).snapshot(), Overlays(), ColourScale(-1, 1))
    draw_board(canvas, Viewport.fitted(canvas.surface.get_rect(), (1000, 1000)), scene)
    near, far = canvas.surface.get_at((495, 495)), canvas.surface.get_at((480, 480))
    assert near == pygame.Color(look_of(GOAL, LIGHT).colour) != far


def test_chinese_is_drawn_with_its_own_glyphs():
    first, second = (
        pygame.image.tobytes(fonts.rendered(text, 13, "Regular", LIGHT.ink), "RGBA") for text in ("运行", "单步")
    )
    assert first != second
