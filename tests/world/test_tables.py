import numpy as np

from gridsim.world.tables import as_mask, best_of, greedy_sets, near_best_sets


def test_a_table_too_large_to_read_at_once_gives_what_numpy_does():
    q = np.random.default_rng(0).integers(3, size=(40_000, 5)).astype(float)
    best = q.max(axis=1)
    assert np.array_equal(best_of(q), best)
    assert np.array_equal(as_mask(greedy_sets(q), 5), q == best[:, None])
    assert np.array_equal(as_mask(near_best_sets(q * (1 + 1e-15 * np.arange(5))), 5), q == best[:, None])
