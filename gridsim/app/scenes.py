"""From the window's state to what its board shows."""

import functools
from typing import TYPE_CHECKING

import numpy as np

from gridsim.app.state.app import App
from gridsim.draw import colours
from gridsim.draw.overlays import Overlays
from gridsim.draw.plan_scene import plan_scene, planned_values, zeros
from gridsim.draw.scene import Scene, suited
from gridsim.world.edits import as_seen
from gridsim.world.items import held
from gridsim.world.transitions import Floats

if TYPE_CHECKING:
    from gridsim.planning.frames import Frame
    from gridsim.planning.solution import Solution


def overlays_of(app: App) -> Overlays:
    return app.planning.overlays if app.planning else suited(app.view.overlays, app.session.snapshot)


def truth_of(app: App) -> "Solution | None":
    """The exact values that the agent is trying to learn."""
    solution, verdict = app.session.lingering
    return solution if app.session.snapshot.followed is None else verdict and verdict.truth


def values_on_show(app: App) -> Floats:
    """[state, action]. Where a state's value is not the best of its Q-values, each action has that value."""
    learned = app.session.snapshot.q
    if frame := _frame(app):
        return planned_values(frame, overlays_of(app))
    if app.shows_the_agent:
        return learned
    truth = None if app.planning else truth_of(app)
    return truth.table if truth and truth.q.shape == learned.shape else zeros(learned.shape)


def scene_of(app: App) -> Scene:
    session, level, q, overlays = app.session, app.level_on_show, values_on_show(app), overlays_of(app)
    snapshot, (solution, verdict), truth = session.snapshot, session.lingering, truth_of(app)
    scale = colours.visit_scale(snapshot.visits) if overlays.fill == "visits" else app.view.colour_scale
    collected, stage = app.collected_on_show, level.stage_at(snapshot.progress.steps)
    seen = as_seen(level, held(snapshot.level.items, collected)) if collected else level
    if frame := _frame(app):
        return plan_scene(frame, seen, stage, overlays, scale, collected)
    visits = zeros(q.shape, np.int64) if app.planning else snapshot.visits
    scene = functools.partial(Scene, seen, stage, q, visits, overlays, scale, collected=collected)
    if not app.shows_the_agent:
        return scene(path=truth.path, arrows=truth.arrows) if truth and q is truth.table else scene()
    scene = functools.partial(scene, excerpt=session.excerpt)
    path = session.path if overlays.path else None
    if solution and overlays.key:
        return scene(path, (verdict or solution).key, solution.arrows)
    return scene(path, arrows=snapshot.followed)


def _frame(app: App) -> "Frame | None":
    """The plan's, unless the number of states has changed since."""
    frame = app.planning.frame if app.planning else None
    return frame if frame and frame.plan.level.space == app.session.snapshot.level.space else None
