from collections import defaultdict

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import gridsim


def make(level, **options):
    return gymnasium.make("gridsim:GridWorld-v0", level=level, **options)


def summed(outcomes):
    chances = defaultdict(float)
    for chance, *outcome in outcomes:
        chances[tuple(outcome)] += chance
    return dict(chances)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("level", ["cliff", "frozen-lake", "zhao-5x5", "blocking-maze"])
def test_check_env(level):
    env = make(level).unwrapped
    check_env(env)
    assert env.observation_space.n == env.level.maps[0].size


@pytest.mark.parametrize(
    ("level", "theirs", "their_actions", "states"),
    [
        ("frozen-lake", "FrozenLake-v1", [3, 2, 1, 0], range(16)),
        ("frozen-lake-8x8", "FrozenLake8x8-v1", [3, 2, 1, 0], range(64)),
        ("cliff", "CliffWalking-v1", [0, 1, 2, 3], range(37)),  # the agent is never on the cliff or the goal
    ],
)
def test_the_dynamics_are_gymnasiums_own(level, theirs, their_actions, states):
    ours, reference = make(level).unwrapped.P, gymnasium.make(theirs).unwrapped.P
    for state in states:
        for action, their_action in enumerate(their_actions):
            assert summed(ours[state][action]) == pytest.approx(summed(reference[state][their_action]))


def test_terminated_is_not_truncated():
    env = make(gridsim.level_from_text("S.G").with_settings(max_steps=2), render_mode="ansi")
    env.reset(seed=0)
    assert [env.step(1)[:4], env.step(1)[:4]] == [(1, -0.01, False, False), (2, 1, True, False)]
    env.reset()
    assert [env.step(1)[2:4], env.step(0)[2:4]] == [(False, False), (False, True)]
    assert env.render() == "S @ G\n"


def test_rgb_array_shows_the_agent_where_it_is():
    env = make("corridor", render_mode="rgb_array")
    env.reset()
    env.step(1)
    assert env.render().shape == (50, 300, 3) and env.render()[36, 75].tolist() == [0xF5, 0xA2, 0x1F]
