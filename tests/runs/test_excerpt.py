import numpy as np
import pytest

from gridsim.runs.excerpt import Area, Excerpt
from gridsim.runs.run import Run
from tests.worlds import level


@pytest.mark.parametrize("algorithm", ["q-learning", "td-0", "linear-q"])
@pytest.mark.parametrize("window", [np.s_[0:3, 1:4], np.s_[1:3:2, 0:5:2]])
def test_it_is_a_copy_of_that_part_of_a_snapshot(algorithm, window):
    run = Run(level("S.c../...../....G", tiles="c = { reward = 1, once = true }").with_settings(algorithm=algorithm))
    run.advance(400)
    space, snapshot = run.world.space, run.snapshot()
    excerpt = Excerpt.of(run, Area(space, window, 1, True))
    run.advance(400)
    assert excerpt.q.any() and np.array_equal(excerpt.q, space.as_grid(snapshot.q, 1)[window])
    assert np.array_equal(excerpt.visits, space.as_grid(snapshot.visits, 1)[window])
