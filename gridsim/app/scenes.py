"""From the bench to what its board shows."""

import numpy as np

from gridsim.app.model.bench import Bench
from gridsim.draw import colours
from gridsim.draw.scene import Scene
from gridsim.planning.paths import GreedyPath
from gridsim.world.tables import greedy_sets


def scene_of(bench: Bench, path: GreedyPath | None) -> Scene:
    snapshot, solution = bench.snapshot, bench.solution
    # The map is the one being drawn, which may be a moment ahead of the run's.
    level = bench.stroke.level if bench.stroke else bench.level
    if level.shape != snapshot.level.shape:
        level = snapshot.level
    q, arrows = snapshot.q, None
    if bench.planning:
        if bench.planning.world is not snapshot.world or bench.planning.gamma != bench.settings.gamma:
            bench.show("planning")
        q, path = bench.planning.q, None
        arrows = greedy_sets(q) * q.any(axis=1)
    elif bench.source == "optimal":
        q, arrows, path = (solution.q, solution.arrows, solution.path) if solution else (np.zeros(q.shape), None, None)
    bench.limit = colours.value_limit(q, bench.limit)
    limit = colours.visit_limit(snapshot.visits) if bench.overlays.fill == "visits" else bench.limit
    best = solution.key if solution and bench.source == "learned" else None
    stage = level.stage_at(snapshot.progress.steps)
    return Scene(level, stage, q, snapshot.visits, bench.overlays, limit, path, best, arrows)
