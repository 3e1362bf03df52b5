"""The solver on slippery 100 × 100 rooms, against value iteration in NumPy and in bettermdptools."""

import timeit
from functools import partial

import numpy as np
from bettermdptools.algorithms.planner import Planner

from benchmarks.common import heading, row, scattered
from gridsim.planning.solution import solve
from gridsim.world.moves import outcomes
from gridsim.world.schema import Rules
from gridsim.world.transitions import ENDS, Floats, World, build_world

TOLERANCE = 1e-10


def in_numpy(world: World, gamma: float) -> Floats:
    """One gather for all four directions, the slips as one matrix product, and no allocation in the loop."""
    states, slip, inert = len(world.slip), world.slip[0], world.wall | world.terminal
    leads = np.where((world.events & ENDS > 0) | inert[:, None], states, world.next_state).T.astype(np.intp, "C")
    mix = (1 - slip) * np.eye(4) + slip / 2 * (np.roll(np.eye(4), 1, 0) + np.roll(np.eye(4), -1, 0))
    rewards, mix = mix @ (world.reward * ~inert[:, None]).T, gamma * mix
    values, after, q = np.zeros(states + 1), np.empty((4, states)), np.empty((4, states))
    while True:
        before = values.copy()
        for _ in range(10):
            np.matmul(mix, values.take(leads, out=after, mode="clip"), out=q)
            np.add(q, rewards, out=q).max(axis=0, out=values[:states])
        if np.abs(values - before).max() < 10 * TOLERANCE:
            return values[:states]


def milliseconds(work: partial[object]) -> float:
    return 1000 * min(timeit.repeat(work, number=1, repeat=5))


if __name__ == "__main__":
    heading("slip", "γ", "gridsim, ms", "NumPy takes", "bettermdptools takes")
    for slip, gamma in [(0.1, 0.99), (0.2, 0.99), (0.2, 0.999), (2 / 3, 0.99)]:
        world = build_world(scattered(100, seed=1).replace(rules=Rules(slip=slip)))
        planner = Planner({s: {a: outcomes(world, s, a) for a in range(4)} for s in range(10_000)})
        theirs = partial(planner.value_iteration_vectorized, gamma, 30_000, TOLERANCE, np.float64)
        exact = solve(world, gamma).values
        assert np.allclose(in_numpy(world, gamma), exact, atol=1e-6) and np.allclose(theirs()[0], exact, atol=1e-6)
        ours, plain = milliseconds(partial(solve, world, gamma)), milliseconds(partial(in_numpy, world, gamma))
        row(
            f"{slip:.2g}",
            gamma,
            f"{ours:.0f}",
            f"{plain / ours:.1f}×",
            f"{1000 * timeit.timeit(theirs, number=1) / ours:.0f}×",
        )
