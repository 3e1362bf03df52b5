import math

from hypothesis import given
from hypothesis import strategies as st

from gridsim.world.rng import bernoulli, randint, uniform

seeds = st.integers(0, 2**64 - 1)


@given(seeds, st.integers(1, 9))
def test_a_whole_number_is_a_scaled_uniform_one(seed, count):
    one, other = [seed], [seed]
    assert randint(one, count) == int(uniform(other) * count) and one == other


@given(seeds, st.floats(0, 1))
def test_a_chance_is_a_uniform_number_below_it_even_at_the_very_edge(seed, chance):
    drawn = uniform([seed])
    for each in (chance, drawn, math.nextafter(drawn, 1), math.nextafter(drawn, 0)):
        assert bernoulli([seed], each) == (drawn < each)
