from collections import Counter
from unittest import mock

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from gridsim.agents.agent import Agent
from gridsim.agents.tabular import TabularAgent
from gridsim.agents.transition import BEST, EXPLORING, TIE
from gridsim.errors import GridsimError
from gridsim.files.gallery import built_in
from gridsim.runs.run import Run
from gridsim.world import edits
from gridsim.world.level import FLOOR, GOAL, WALL
from tests.worlds import level, levels

UP, RIGHT, DOWN, LEFT = range(4)


def drive(run, *actions):
    for action in actions:
        run.advance(1, action=action)
    return run


def everything(run):
    return run.q.tobytes(), run.visits.tobytes(), run.progress, run.last_step, run.history.returns.tolist()


def test_two_episodes_by_hand():
    run = drive(Run(level("S.G", "step_reward = -0.1", agent="gamma = 0.9")), RIGHT, RIGHT, RIGHT, RIGHT)
    assert run.q[1, RIGHT] == 0.75  # 0.5, then 0.5 + 0.5 × (1 − 0.5)
    assert run.q[0, RIGHT] == pytest.approx(0.15)  # −0.05, then + 0.5 × (−0.1 + 0.9 × 0.5 + 0.05)
    assert run.history.returns.tolist() == [0.9, 0.9]
    assert run.history.lengths.tolist() == [2, 2]


def test_a_cut_is_not_an_ending():
    run = Run(level("S..", "step_reward = 0", agent="initial_q = 5/alpha = 1/gamma = 0.9/max_steps = 1"))
    assert drive(run, RIGHT).q[0, RIGHT] == 4.5
    assert run.episodes == 1


def test_it_does_not_look_past_an_exit():
    run = Run(level("SE", tiles='E = {reward = 2, then = "end", when = "leave"}', agent="initial_q = 5/alpha = 1"))
    assert drive(run, RIGHT, UP).q[1, UP] == 2


def test_a_cell_that_ends_the_episode_is_worth_nothing_whatever_the_initial_q():
    assert Run(level("SG", agent="initial_q = 5")).q.tolist() == [[5] * 4, [0] * 4]
    random = Run(level("S..", agent='initial_q = "random"')).q
    assert len(np.unique(random)) == 12 and random.min() >= 0 and random.max() < 0.01


def test_the_best_of_an_all_negative_row_is_not_zero():
    run = Run(level("S.", "step_reward = 0", agent="initial_q = -4/alpha = 1/gamma = 0.5"))
    assert drive(run, RIGHT).q[0, RIGHT] == -2


def choices(row, epsilon):
    run, seen = Run(level("S", agent=f"epsilon = {epsilon}")), Counter()
    for _ in range(4000):
        run.q[0] = row
        run.advance(1)
        seen[run.last_step.transition.action, run.last_step.reason] += 1 / 4000
    return dict(seen)


def test_ties_break_evenly_among_the_best():
    assert choices([1, 0, 1, 1], 0) == pytest.approx({(0, TIE): 1 / 3, (2, TIE): 1 / 3, (3, TIE): 1 / 3}, abs=0.03)


def test_epsilon_is_the_chance_of_any_action():
    expected = {(action, EXPLORING): 0.1 for action in range(4)} | {(1, BEST): 0.6}
    assert choices([0, 1, 0, 0], 0.4) == pytest.approx(expected, abs=0.03)


def test_rates_decay_after_every_episode_cut_ones_too():
    run = Run(level("S.", agent="max_steps = 2/alpha_decay = 0.5/epsilon_decay = 0.25/epsilon = 1"))
    run.advance(5)
    assert (run.progress.alpha, run.progress.epsilon) == (0.125, 0.0625)


def test_the_default_cut_is_100_steps_for_each_open_cell():
    run = Run(level("S.#"))
    run.advance(episodes=1)
    assert run.steps == 200


def test_random_starts_begin_anywhere_but_a_fall_goes_to_the_start():
    run = Run(level("S.C#", tiles='C = {then = "restart"}', agent="random_starts = true/max_steps = 1"))
    moves = {drive(run, RIGHT).last_step.transition[::3][:2] for _ in range(50)}
    assert moves == {(0, 1), (1, 0)}


@given(levels(), st.lists(st.integers(1, 60), min_size=1, max_size=8))
def test_the_split_into_calls_makes_no_difference(level, pieces):
    whole, split = Run(level), Run(level)
    assume(len(whole.world.starts))
    whole.advance(sum(pieces))
    for piece in pieces:
        goal = split.steps + piece
        split.advance(piece, episodes=1)
        split.advance(goal - split.steps)
    assert everything(split) == everything(whole)


@given(levels())
def test_plain_python_and_machine_code_agree_to_the_bit(level):
    compiled, plain = Run(level), Run(level)
    assume(len(plain.world.starts))
    compiled.expect_many_steps()
    compiled.advance(150)
    with mock.patch.object(TabularAgent, "run_loop", Agent.run_loop):  # through the interface, with nothing compiled
        plain.advance(150)
    assert everything(plain) == everything(compiled)


def test_it_learns_the_cliff_edge():
    run = Run(built_in("cliff"))
    run.advance(episodes=2000)
    assert run.q[36].max() == pytest.approx(-13)
    assert run.snapshot().path.states == [36, *range(24, 36), 47]


def test_a_change_comes_into_force_at_its_step_and_a_wall_on_the_agent_cuts_the_episode():
    run = Run(level("S..G", more="[[changes]]\nat_step = 2\nmap = 'S.#G'"))
    assert not drive(run, RIGHT).world.wall.any()
    drive(run, RIGHT)
    assert (run.world.wall[2], run.episodes, run.progress.state) == (True, 1, 0)
    assert run.q[0, RIGHT] == -0.005


def test_edits_keep_what_was_learned():
    run = drive(Run(level("S.G/...", "step_reward = -1")), RIGHT, DOWN)
    run.edit(edits.paint(run.level, [(1, 0)], WALL).with_settings(alpha=0.25))
    run.edit(edits.resize(run.level, 3, 5))
    q = run.q.reshape(3, 5, 4)
    assert (q[0, 0, RIGHT], q[0, 1, DOWN], run.progress.state, run.progress.alpha) == (-0.5, -0.5, 6, 0.25)


def test_a_moved_goal_leaves_an_untried_cell_behind():
    run = drive(Run(level("S.G", agent="initial_q = 3")), UP)
    run.edit(edits.paint(edits.paint(run.level, [(0, 2)], FLOOR), [(0, 1)], GOAL))
    assert run.q[1:].tolist() == [[0] * 4, [3] * 4]


@pytest.mark.parametrize("picture", ["##/##", "G"])
def test_with_nowhere_to_stand_it_says_so_until_there_is(picture):
    run = Run(level(picture))
    with pytest.raises(GridsimError, match="nowhere to stand"):
        run.advance(1)
    run.edit(edits.paint(run.level, [(0, 0)], FLOOR))
    run.advance(3)
    assert run.steps == 3
