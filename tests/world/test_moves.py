from collections import Counter

import pytest

from gridsim.world.moves import sample_move
from gridsim.world.rng import seeded, uniform
from gridsim.world.transitions import build_world
from tests.worlds import level


def shares(level, state, action, key):
    world, rng = build_world(level), seeded(1)
    counts = Counter(key(sample_move(world, rng, state, action)) for _ in range(4000))
    return {outcome: count / 4000 for outcome, count in counts.items()}


@pytest.mark.parametrize(
    ("rules", "action", "expected"),
    [
        ("slip = 0.2", 0, {0: 0.8, 1: 0.1, 3: 0.1}),
        ('slip = 0.6/slip_to = "others"', 1, {0: 0.2, 1: 0.4, 2: 0.2, 3: 0.2}),
        ("slip = 1/stay = true", 4, {4: 1}),
    ],
)
def test_slips(rules, action, expected):
    assert shares(level("S", rules), 0, action, lambda move: move.direction) == pytest.approx(expected, abs=0.03)


def test_noise_is_a_coin_flip():
    noisy = level("S.", "step_reward = -1/noise = 11")
    assert shares(noisy, 0, 1, lambda move: move.reward) == pytest.approx({-12: 0.5, 10: 0.5}, abs=0.03)


def test_a_restart_draws_evenly_from_the_starts():
    two = level("SCS", tiles='C = {then = "restart"}')
    assert shares(two, 0, 1, lambda move: move.next_state) == pytest.approx({0: 0.5, 2: 0.5}, abs=0.03)


def test_the_generator_is_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]  # for seed 1234567
    rng = seeded(1234567)
    assert [uniform(rng) for _ in published] == [(bits >> 11) / 2**53 for bits in published]
