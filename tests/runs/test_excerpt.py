import numpy as np
import pytest

from gridsim.runs.excerpt import Area, LiveTables
from gridsim.runs.run import Run
from tests.worlds import level

ROOM = level("S.c../...../....G", tiles="c = { reward = 1, once = true }")


@pytest.mark.parametrize("algorithm", ["q-learning", "td-0", "double-q"])
@pytest.mark.parametrize("window", [np.s_[0:3, 1:4], np.s_[1:3:2, 0:5:2]])
def test_it_is_a_copy_of_that_part_of_a_snapshot(algorithm, window):
    run = Run(ROOM.with_settings(algorithm=algorithm))
    live = LiveTables(space := run.world.space, run.agent.table, run.visits)
    run.advance(400)
    snapshot, excerpt = run.snapshot(), live.excerpt(Area(window, 1), with_visits=True)
    run.advance(400)
    assert excerpt.q.any() and np.array_equal(excerpt.q, space.as_grid(snapshot.q, 1)[window])
    assert np.array_equal(excerpt.visits, space.as_grid(snapshot.visits, 1)[window])


def test_it_does_not_keep_the_tables_of_a_run_that_has_gone_back():
    run = Run(ROOM)
    live, beginning = LiveTables(run.world.space, run.agent.table, run.visits), run.checkpoint()
    run.advance(400)
    run.restore(beginning)
    assert live.excerpt(Area(np.s_[0:3, 1:4], 0), with_visits=False) is None
