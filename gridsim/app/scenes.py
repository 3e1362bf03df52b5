"""From the window's state to what its board shows."""

import functools

import numpy as np

from gridsim.app.state.app import App
from gridsim.draw import colours
from gridsim.draw.scene import Scene
from gridsim.world.transitions import Floats


def values_on_show(app: App) -> Floats:
    learned, solution, planning = app.session.snapshot.q, app.session.lingering.solution, app.view.planning
    if app.view.source == "learned":
        return learned
    shown = planning if app.view.source == "planning" else solution
    return shown.q if shown and shown.q.shape == learned.shape else _zeros(learned.shape)


def scene_of(app: App) -> Scene:
    session, view, level, q = app.session, app.view, app.level_on_show, values_on_show(app)
    snapshot, (solution, verdict) = session.snapshot, session.lingering
    scale = colours.visit_scale(snapshot.visits) if view.overlays.fill == "visits" else view.colour_scale
    scene = functools.partial(
        Scene, level, level.stage_at(snapshot.progress.steps), q, snapshot.visits, view.overlays, scale
    )
    if view.planning and q is view.planning.q:
        return scene(arrows=view.planning.arrows)
    if solution and q is solution.q:
        return scene(path=solution.path, arrows=solution.arrows)
    if view.source != "learned":
        return scene()
    path = session.path if view.overlays.path else None
    return scene(path, (verdict or solution).key, solution.arrows) if solution and view.overlays.key else scene(path)


@functools.lru_cache(maxsize=1)
def _zeros(shape: tuple[int, ...]) -> Floats:
    return np.zeros(shape)
