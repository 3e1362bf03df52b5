"""Cliff Walking in jitted JAX."""

import time
import timeit
from functools import partial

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


def comparison_seconds(runs: int = 200, episodes: int = 500) -> float:
    """Q-learning and SARSA, each as one vmapped loop that records the return of every episode."""

    def one_run(key: jax.Array, on_policy: bool) -> jax.Array:
        def one_step(now: tuple[jax.Array, ...], luck: jax.Array) -> tuple[tuple[jax.Array, ...], None]:
            table, returns, cell, action, episode = now
            arrived, reward = LEADS[cell, action], PAYS[cell, action]
            onward = jnp.where(arrived == GOAL, START, arrived)
            following = choose(table[onward], luck)
            future = jnp.where(arrived == GOAL, 0, table[onward, following] if on_policy else table[onward].max())
            table = table.at[cell, action].add(0.5 * (reward + future - table[cell, action]))
            return (
                table,
                returns.at[episode].add(reward, mode="drop"),
                onward,
                following,
                episode + (arrived == GOAL),
            ), None

        def some_steps(now: tuple[jax.Array, ...]) -> tuple[jax.Array, ...]:
            key, luck = jax.random.split(now[0])
            return key, *jax.lax.scan(one_step, now[1:], jax.random.uniform(luck, (500, 2)))[0]

        first = key, jnp.zeros((48, 4)), jnp.zeros(episodes), jnp.int32(START), jnp.int32(0), jnp.int32(0)
        return jax.lax.while_loop(lambda now: now[-1] < episodes, some_steps, first)[2]

    keys = jax.random.split(jax.random.key(0), runs)
    agents = [jax.jit(jax.vmap(partial(one_run, on_policy=on_policy))) for on_policy in (False, True)]
    late = [float(agent(keys)[:, -100:].mean()) for agent in agents]
    assert abs(late[0] + 50) < 4 and abs(late[1] + 27) < 3
    return min(
        timeit.repeat(lambda: [agent(keys).mean(axis=0).block_until_ready() for agent in agents], number=1, repeat=3)
    )
