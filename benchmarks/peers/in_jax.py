"""Cliff Walking in jitted JAX."""

import time

import jax
import jax.numpy as jnp

from gridsim.files.gallery import built_in
from gridsim.world.transitions import build_world

START, GOAL = 36, 47
_WORLD = build_world(built_in("cliff"))
LEADS, PAYS = jnp.array(_WORLD.next_state, jnp.int32), jnp.array(_WORLD.reward)


def choose(row: jax.Array, luck: jax.Array) -> jax.Array:
    best_so_far = jnp.cumsum(row == row.max())
    return jnp.where(luck[0] < 0.1, jnp.int32(luck[1] * 4), jnp.argmax(best_so_far > luck[1] * best_so_far[3]))


def steps_per_second(steps: int = 5_000_000) -> float:
    def one_step(now: tuple[jax.Array, jax.Array], luck: jax.Array) -> tuple[tuple[jax.Array, jax.Array], None]:
        table, cell = now
        move = cell, choose(table[cell], luck)
        table = table.at[move].add(0.5 * (PAYS[move] + table[LEADS[move]].max() - table[move]))
        return (table, jnp.where(LEADS[move] == GOAL, START, LEADS[move])), None

    @jax.jit
    def learn(seed: int) -> jax.Array:
        luck = jax.random.uniform(jax.random.key(seed), (steps, 2))
        (table, _), _ = jax.lax.scan(one_step, (jnp.zeros((48, 4)), jnp.int32(START)), luck)
        return table[START].max()

    float(learn(0))
    began = time.perf_counter()
    assert abs(float(learn(1)) + 13) < 1e-3
    return steps / (time.perf_counter() - began)
