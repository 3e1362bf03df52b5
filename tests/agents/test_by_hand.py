"""Each update rule on a few steps worked out on paper. There are two actions, α = 0.5, γ = 0.5 and ε = 0.5."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim.agents import algorithm_named
from gridsim.agents.algorithm import Learner
from gridsim.agents.transition import NO_ACTION, Transition
from gridsim.world.settings import Settings

START = [[0, 0], [2, 4], [8, 0]]


class Paper:
    def __init__(self, name, q=START, gamma=0.5, seed=0, **parameters):
        self.algorithm, self.q, self.time = algorithm_named(name), np.array(q, float), 0
        settings = Settings().updated({"n": 1, "planning_steps": 0} | parameters)
        self.memory = self.algorithm.memory and self.algorithm.memory.new(self.q, settings)
        values = tuple(settings[each.name] for each in self.algorithm.parameters)
        self.learner = Learner(self.q, (0, 1), gamma, [seed], self.memory, values)

    def step(self, state, action, reward, next_state, next_action=0, over=""):
        self.time += 1
        step = Transition(state, action, reward, next_state, next_action, over == "ended", over == "cut", self.time)
        self.update = self.algorithm.learn(self.learner, step, 0.5, 0.5)
        return self

    @property
    def touched(self):
        return [tuple(highlight) for highlight in self.memory.highlights()]


@pytest.mark.parametrize(
    ("name", "future"),
    [
        ("q-learning", 4),
        ("sarsa", 2),
        ("expected-sarsa", 3.5),
        ("n-step-sarsa", 2),
        ("sarsa-lambda", 2),
        ("q-lambda", 4),
        ("dyna-q", 4),
        ("dyna-q-plus", 4),
    ],
)
@pytest.mark.parametrize("over", ["", "cut", "ended"])
def test_one_step(name, future, over):
    expected = 0.5 * (1 + (0 if over == "ended" else 0.5 * future))
    assert Paper(name).step(0, 1, 1.0, 1, over=over).q.tolist() == [[0, expected], [2, 4], [8, 0]]


@pytest.mark.parametrize("over", ["", "cut", "ended"])
def test_double_q_lets_one_table_choose_and_the_other_judge(over):
    seen = set()
    for seed in range(8):
        paper = Paper("double-q", seed=seed)
        paper.memory.both[:, 1] = [[2, 4], [10, 6]]
        badge = "AB"[paper.step(0, 1, 1.0, 1, over=over).update.table]
        seen.add((badge, *paper.memory.both[:, 0, 1].tolist(), paper.q[0, 1]))
    # A picks action 1, which B values at 6. B picks action 0, which A values at 2.
    assert seen == (
        {("A", 0.5, 0, 0.25), ("B", 0, 0.5, 0.25)} if over == "ended" else {("A", 2, 0, 1), ("B", 0, 1, 0.5)}
    )


def test_n_step_sarsa_waits_and_then_reaches_back():
    paper = Paper("n-step-sarsa", n=2).step(0, 0, 1.0, 1, 1)
    assert (paper.update.action, paper.q.tolist()) == (NO_ACTION, START)
    paper.step(1, 1, 2.0, 2, 0)
    assert paper.q.tolist() == [[2, 0], [2, 4], [8, 0]]  # half of 1 + 0.5 × 2 + 0.25 × 8
    assert [touch[:2] for touch in paper.touched] == [(1, 1), (0, 0)]


@pytest.mark.parametrize(("name", "extras"), [("n-step-sarsa", {"n": 5}), ("monte-carlo", {})])
@pytest.mark.parametrize(("over", "first", "second"), [("ended", 1, 3), ("cut", 2, 5)])
def test_what_is_waiting_is_learned_when_the_episode_is_over(name, extras, over, first, second):
    paper = Paper(name, **extras).step(0, 0, 1.0, 1, 1).step(1, 1, 2.0, 2, 0, over)
    expected = [[first, 0], [2, second], [8, 0]]
    assert paper.q.tolist() == expected
    assert paper.step(2, 1, 4.0, 0, over="ended").q.tolist() == [*expected[:2], [8, 2]]  # the next one starts clean


def test_monte_carlo_counts_the_first_visit_only():
    paper = Paper("monte-carlo").step(0, 0, 1.0, 0).step(0, 0, 4.0, 1, over="ended")
    assert paper.q[0, 0] == 1.5  # half of 1 + 0.5 × 4


def test_monte_carlo_waits_for_the_end_however_long_the_episode():
    paper = Paper("monte-carlo", [[0, 0]], gamma=1)
    for _ in range(9999):
        paper.step(0, 0, 1.0, 0)
    assert not paper.q.any() and paper.step(0, 1, 1.0, 0, over="ended").q.tolist() == [[5000, 0.5]]


def test_sarsa_lambda_shares_the_error_and_replaces_a_trace():
    paper = Paper("sarsa-lambda", [[0, 0]] * 3, lambda_=0.5)
    paper.step(0, 0, 0.0, 1).step(1, 0, 0.0, 0).step(0, 0, 0.0, 2).step(2, 0, 32.0, 0, over="ended")
    assert paper.q[:, 0].tolist() == [4, 1, 16]  # traces of 1/4 (not 1/4 + 1/64), 1/16 and 1
    assert paper.touched == [(0, 0, 0.25), (1, 0, 0.0625)]
    assert paper.step(1, 1, 2.0, 0, over="ended").q[:, 0].tolist() == [4, 1, 16]


@pytest.mark.parametrize(("second_action", "first_value"), [(1, 1 + 0.25 * 0.5 * 2), (0, 1)])
def test_q_lambda_cuts_its_trace_at_a_move_that_is_not_greedy(second_action, first_value):
    assert Paper("q-lambda", lambda_=0.5).step(0, 0, 0.0, 1).step(1, second_action, 2.0, 2).q[0, 0] == first_value


def test_a_trace_that_never_fades_reaches_the_first_move():
    paper = Paper("sarsa-lambda", [[0, 0]] * 1001, gamma=1, lambda_=1.0)
    for state in range(1000):
        paper.step(state, 0, float(state == 999), state + 1)
    assert paper.q[:1000, 0].tolist() == [0.5] * 1000


episodes = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 1), st.floats(-1, 1)), min_size=1, max_size=200)


@given(
    st.lists(episodes, max_size=3), st.sampled_from([0.5, 0.9, 1.0]), st.sampled_from(["monte-carlo", "sarsa-lambda"])
)
def test_it_agrees_with_the_books_box_which_keeps_everything(several, gamma, name):
    paper, q = Paper(name, np.zeros((6, 2)), gamma, lambda_=0.9), np.zeros((6, 2))
    for episode in several:
        traces, moves = np.zeros((6, 2)), [step[:2] for step in episode]
        for t, (state, action, reward) in enumerate(episode):
            last = t == len(episode) - 1
            following = (0, 0) if last else moves[t + 1]
            paper.step(state, action, reward, *following, over="ended" * last)
            if name == "sarsa-lambda":
                traces *= gamma * 0.9
                traces[state, action] = 1
                q += 0.5 * (reward + (0 if last else gamma * q[following]) - q[state, action]) * traces
            elif moves.index(moves[t]) == t:
                q[moves[t]] += 0.5 * (sum(gamma**k * step[2] for k, step in enumerate(episode[t:])) - q[moves[t]])
    assert paper.q == pytest.approx(q, abs=1e-12)


@pytest.mark.parametrize(("over", "target"), [("", 3), ("cut", 3), ("ended", 1)])
def test_dyna_q_replays_what_it_has_tried_and_nothing_else(over, target):
    paper = Paper("dyna-q", planning_steps=2).step(0, 1, 1.0, 1, over=over)
    assert paper.q.tolist() == [[0, target * 7 / 8], [2, 4], [8, 0]]
    assert [touch[:2] for touch in paper.touched] == [(0, 1), (0, 1)]


def test_dyna_q_plus_plans_with_an_untried_move_as_staying_put_with_a_bonus():
    paper = Paper("dyna-q-plus", planning_steps=200, kappa=0.5)
    paper.time = 15
    paper.step(0, 1, 1.0, 1, over="ended")
    assert paper.q[0] == pytest.approx([4, 1])  # Q = 0.5 × √16 + 0.5 Q, and the real move's 1 with no bonus
