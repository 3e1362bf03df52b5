"""Which part of the map the board shows."""

from dataclasses import replace

from pygame import Rect

from gridsim.app.state.app import App
from gridsim.draw.shapes import Point
from gridsim.draw.viewport import WHOLE_PIXELS, Viewport
from gridsim.world.schema import Cell

# The side of a cell, in points.
_LARGEST_FITTED = 230
_LARGEST = 260


def viewport(app: App) -> Viewport:
    camera, fitted = app.view.camera, _fitted(app)
    if camera.cell_size is None or camera.cell_size <= fitted.size:
        return fitted
    return replace(fitted, size=camera.cell_size).centred_on(camera.centre)


def set_frame(app: App, frame: Rect, scale: float) -> None:
    app.view.camera.frame, app.view.camera.scale = (frame.x, frame.y, frame.w, frame.h), scale


def fit(app: App) -> None:
    app.view.camera.cell_size = None


def zoom(app: App, notches: float, pixel: Point | None = None) -> None:
    view = viewport(app)
    size = view.size * 1.25 ** min(max(notches, -20), 20)
    if notches > 0 and size >= WHOLE_PIXELS:
        size = max(size, view.size + 1)
    size = min(max(size, _fitted(app).size), _LARGEST * app.view.camera.scale)
    _look(app, view.zoomed(size, pixel or _of_interest(app, view)))


def _of_interest(app: App, view: Viewport) -> Point:
    """The cursor or the agent, if that is in sight."""
    snapshot, cell = app.session.snapshot, app.tools.cursor
    if not cell and app.shows_the_agent and snapshot.progress.state >= 0:
        cell = snapshot.cell(snapshot.progress.state)
    return view.middle(cell) if cell and view.frame.collidepoint(view.middle(cell)) else view.frame.center


def pan(app: App, right: float, down: float) -> None:
    _look(app, viewport(app).panned(right, down))


def reveal(app: App, cell: Cell) -> None:
    view = viewport(app)
    if not view.frame.contains(view.rect(cell)):
        _look(app, view.centred_on((cell[0] + 0.5, cell[1] + 0.5)))


def _fitted(app: App) -> Viewport:
    camera = app.view.camera
    return Viewport.fitted(Rect(camera.frame), app.session.snapshot.level.shape, _LARGEST_FITTED * camera.scale)


def _look(app: App, view: Viewport) -> None:
    app.view.camera.cell_size, app.view.camera.centre = (
        view.size if view.size > _fitted(app).size else None,
        view.centre,
    )
