"""One sweep of a 256 × 256 room, against the same sweep in vectorised NumPy."""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.common import heading, row, scattered
from gridsim.planning.sweeps import mdp_of, optimal_sweep, policy_sweep, swept
from gridsim.world.policies import action_chances, drawn_policy
from gridsim.world.schema import Rules
from gridsim.world.transitions import ENDS, Floats, World, build_world

GAMMA = 0.99


def usual_sweep(world: World, pi: Floats | None) -> Callable[[Floats], tuple[Floats, float]]:
    """As it is usually vectorised: Q = (R + γ V[next]) @ P, with a row for each state."""
    inert, slips = world.wall | world.terminal, world.direction_chances[0]
    leads = np.where((world.events & ENDS > 0) | inert[:, None], len(inert) + 1, world.next_state).astype(np.intp)
    rewards = world.reward * ~inert[:, None]

    def sweep(values: Floats) -> tuple[Floats, float]:
        q = (rewards + GAMMA * values[leads]) @ slips.T
        new = q.max(axis=1) if pi is None else (pi * q).sum(axis=1)
        return new, np.abs(new - values[: len(new)]).max()

    return sweep


def tuned_sweep(world: World, pi: Floats | None) -> Callable[[Floats], tuple[Floats, float]]:
    """One gather for all four directions, the slips as one matrix product, and its large arrays made beforehand."""
    states, inert = world.space.size, world.wall | world.terminal
    leads = np.where((world.events & ENDS > 0) | inert[:, None], states + 1, world.next_state).T.astype(np.intp, "C")
    slips = world.direction_chances[0]
    rewards, mix = slips @ (world.reward * ~inert[:, None]).T, GAMMA * slips
    after, q, chances = np.empty((4, states)), np.empty((4, states)), None if pi is None else pi.T.copy()

    def sweep(values: Floats) -> tuple[Floats, float]:
        new = values.copy()
        np.add(np.matmul(mix, values.take(leads, out=after, mode="clip"), out=q), rewards, out=q)
        if chances is None:
            q.max(axis=0, out=new[:states])
        else:
            np.einsum("as,as->s", q, chances, out=new[:states])
        return new, np.abs(new - values).max()

    return sweep


if __name__ == "__main__":
    heading("sweep", "slip", "gridsim, ms", "NumPy takes", "tuned NumPy takes")
    for slip in (0.0, 0.2):
        level = scattered(256).replace(rules=Rules(slip=slip))
        world, policy = build_world(level), drawn_policy(level)
        mdp = mdp_of(world, GAMMA)
        values = np.zeros(mdp.model.nodes)
        values[mdp.states] = np.random.default_rng(0).random(len(mdp.states))
        for name, sweep, pi in (
            ("value iteration", optimal_sweep, None),
            ("policy evaluation", policy_sweep, action_chances(policy, 4)),
        ):
            ways = [partial(swept, sweep, mdp, policy, values, in_place=False)]
            ways += [partial(peer(world, pi), values) for peer in (usual_sweep, tuned_sweep)]
            assert all(np.allclose(way()[0][mdp.states], ways[0]()[0][mdp.states]) for way in ways)
            ours, *theirs = np.min([[timeit.timeit(way, number=10) for way in ways] for _ in range(30)], axis=0)
            row(name, slip, f"{100 * ours:.2f}", *(f"{each / ours:.1f}×" for each in theirs))
