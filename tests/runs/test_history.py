import numpy as np
import pytest

from gridsim.agents.progress import BINS, KEPT_EPISODES
from gridsim.runs.run import Run
from tests.worlds import level


def test_late_episodes_go_into_a_fixed_number_of_bins_and_none_is_lost():
    run = Run(level("S", "step_reward = -2", agent="max_steps = 3"))
    run.advance(episodes=KEPT_EPISODES + 70_001)
    history = run.history
    assert len(history.returns) == KEPT_EPISODES
    assert len(history.bin_returns) <= BINS
    assert history.bin_returns.sum() == -6 * 70_001
    curve = history.curve(300)
    assert len(curve.episodes) <= 302
    assert np.all(np.diff(curve.episodes) > 0)
    assert curve.mean_return == pytest.approx(-6)
    assert curve.mean_steps == pytest.approx(3)


def test_few_episodes_are_plotted_one_by_one():
    run = Run(level("S.G"))
    run.advance(episodes=20)
    curve = run.history.curve(300)
    assert curve.episodes.tolist() == list(range(1, 21))
    assert curve.mean_return.tolist() == run.history.returns.tolist()
