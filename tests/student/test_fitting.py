import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim.student.fitting import Samples, fit_constant, fit_schedule
from gridsim.student.names import transition_parts
from gridsim.student.wrong_updates import WRONG_FORMULAS

COUNT = 200
hundredths = st.integers(1, 99).map(lambda count: count / 100)


def updates(seed, alpha, gamma):
    rng = np.random.default_rng(seed)
    old, reward, future = rng.uniform(-5, 5, (3, COUNT))
    state, action = rng.integers(4, size=(2, COUNT))
    new = (1 - alpha) * old + alpha * (reward + gamma * future)
    never, episode = np.zeros(COUNT, bool), np.arange(COUNT) // 10
    steps = state, action, state, action, episode
    return Samples(old, reward, new, never, np.zeros((COUNT, 4, 4)), *steps, old, np.full(COUNT, 1e-9)), future


@given(st.integers(0, 999), hundredths, hundredths)
def test_constant_rates_are_recovered_and_fit_no_mistake(seed, alpha, gamma):
    samples, future = updates(seed, alpha, gamma)
    assert fit_constant(samples, future) == pytest.approx((alpha, gamma))
    # One misplaced bracket is the right rule with another γ.
    others = [fit_constant(samples, future, formula) for _name, formula in WRONG_FORMULAS]
    assert [each for each in others if each] == [pytest.approx((alpha, alpha * gamma))]


@given(st.integers(0, 999), hundredths, st.sampled_from([1, 10]))
def test_the_discount_is_recovered_under_a_falling_step_size(seed, gamma, steps_per_fall):
    samples, future = updates(seed, 0.9 * 0.99 ** (np.arange(COUNT) // steps_per_fall), gamma)
    assert fit_constant(samples, future) is None
    assert fit_schedule(samples, future) == (None, pytest.approx(gamma))
    assert fit_schedule(samples, future[::-1]) is None


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        ("state action nextState reward", "s a s_ r"),
        ("state prev_state action reward", "s_ s a r"),
        ("s0 a0 r s1 a1", "s a r s_ a_"),
        ("obs action reward terminated next_obs", "s a r done s_"),
        ("newstate reward", "s_ r"),
        ("u v x y", "s a r s_"),
    ],
)
def test_arguments_are_known_by_name_or_else_by_place(names, parts):
    assert transition_parts(names.split()) == dict(zip(names.split(), parts.split(), strict=True))
