"""Floors, the straight line, α = 1/n and softmax."""

import math

import numpy as np
import pytest

import gridsim
from gridsim.agents import ALGORITHMS
from gridsim.agents.policy import Softmax, expected_value
from gridsim.runs.run import Run
from tests.worlds import level


def rates(agent):
    run, seen = Run(level("S", agent=f"max_steps = 1/{agent}")), []
    for _ in range(6):
        seen.append((run.progress.alpha, run.progress.epsilon))
        run.advance(1)
    return [list(each) for each in zip(*seen, strict=True)]


def test_decays_stop_at_their_floors():
    assert rates("alpha = 1/alpha_decay = 0.5/alpha_min = 0.2/epsilon = 1/epsilon_decay = 0.25/epsilon_min = 0.1") == [
        [1, 0.5, 0.25, 0.2, 0.2, 0.2],
        [1, 0.25, 0.1, 0.1, 0.1, 0.1],
    ]


def test_a_floor_does_not_raise_a_rate():
    assert rates("epsilon = 0/epsilon_min = 0.1")[1] == [0] * 6


def test_epsilon_falls_in_a_straight_line():
    line = rates("epsilon = 1/epsilon_min = 0.2/epsilon_episodes = 4/epsilon_decay = 0.1")[1]
    assert line == pytest.approx([1, 0.8, 0.6, 0.4, 0.2, 0.2]) and line[4] == 0.2


@pytest.mark.parametrize("algorithm", [each.name for each in ALGORITHMS if each.name not in ("double-q", "dqn")])
def test_alpha_1_and_power_1_give_the_plain_average(algorithm):
    agent = f'algorithm = "{algorithm}"/alpha = 1/alpha_power = 1/planning_steps = 0/initial_q = 7'
    run = Run(level("SG", tiles='G = {reward = 1, noise = 3, then = "end"}', agent=agent))
    for _ in range(25):
        run.advance(1, action=1)
    assert run.q[0, 1] == pytest.approx(run.history.returns.mean())
    assert run.last_step.update.alpha == 1 / 25


def test_each_of_double_qs_tables_has_its_own_average():
    agent = 'algorithm = "double-q"/alpha = 1/alpha_power = 1'
    run, rewards = Run(level("SG", tiles='G = {reward = 1, noise = 3, then = "end"}', agent=agent)), ([], [])
    for _ in range(25):
        run.advance(1, action=1)
        rewards[run.last_step.update.table].append(run.last_step.transition.reward)
    assert run.q[0, 1] == pytest.approx((np.mean(rewards[0]) + np.mean(rewards[1])) / 2)


def test_softmax_takes_each_action_by_its_weight():
    run = Run(level("S", agent='exploration = "softmax"/temperature = 2/epsilon = 1'))
    for _ in range(4000):
        run.q[0] = 2 * np.log([1, 2, 3, 4])
        run.advance(1)
    assert run.visits[0] / 4000 == pytest.approx([0.1, 0.2, 0.3, 0.4], abs=0.03)
    assert run.snapshot().chances == pytest.approx([0.1, 0.2, 0.3, 0.4])


def test_the_chances_shown_for_sarsa_are_those_of_the_move_that_it_made():
    run = Run(level("S.", "step_reward = 0", agent='algorithm = "sarsa"/exploration = "softmax"'))
    run.q[:] = [[0, 800, 0, 0], [0, 0, 0, 800]]
    run.advance(1)
    assert (run.snapshot().chances, run.progress.action) == ((0, 1, 0, 0), 3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("temperature", [5e-324, 1e-9, 1e12])
def test_no_temperature_overflows(temperature):
    options = {"exploration": "softmax", "temperature": temperature, "step_reward": -1e12, "steps": 300}
    assert np.isfinite(gridsim.train("cliff", algorithm="expected-sarsa", **options).q).all()


def test_expected_sarsa_expects_what_softmax_would_do():
    assert expected_value(np.array([0, math.log(3)]), 0.5, Softmax(1, None)) == pytest.approx(0.75 * math.log(3))
