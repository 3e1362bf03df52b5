import copy
from collections import Counter

import numpy as np
import pytest

import gridsim


def test_updates_by_hand_with_any_states_and_actions():
    agent = gridsim.QLearningTable(["left", "right"], learning_rate=0.5, reward_decay=0.9)
    first, second = [5.0, 5.0], np.array([1, 2])
    agent.learn(second, "right", 1, "terminal")
    agent.learn(first, "left", -1, second)
    assert agent.q_table[str(second)]["right"] == 0.5
    assert agent.q_table[str(first)]["left"] == pytest.approx(-0.275)
    assert list(copy.deepcopy(agent).q_table) == ["[1 2]", "[5.0, 5.0]"]


def test_e_greedy_is_the_chance_of_the_best_action():
    agent = gridsim.QLearningTable([0, 1], e_greedy=0.9, seed=0)
    agent.check_state_exist("s")
    assert Counter(agent.choose_action("s") for _ in range(2000))[0] == pytest.approx(1000, abs=80)
    agent.q_table["s"][1] = 1
    assert Counter(agent.choose_action("s") for _ in range(2000))[1] == pytest.approx(1900, abs=40)


def test_large_arrays_that_print_alike_are_different_states():
    agent, states = gridsim.QLearningTable([0]), np.eye(2000)[[900, 901]]
    for state in [*states, *range(40)]:
        agent.check_state_exist(state)
    assert len(agent.q_table) == 42


def test_a_cut_episode_is_done_but_not_terminal():
    maze = gridsim.Maze(gridsim.level_from_text("S.G").with_settings(max_steps=2))
    assert [maze.reset(), maze.step(1), maze.step(0)] == [(0, 0), ((0, 1), -0.01, False), ((0, 1), -0.01, True)]
    assert [maze.reset(), maze.step(1), maze.step(1)][2] == ("terminal", 1, True)
