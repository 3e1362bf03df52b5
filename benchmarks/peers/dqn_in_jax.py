"""DQN with gridsim's defaults, on a world without chance, as one jitted JAX scan."""

import time
from collections.abc import Callable
from typing import NamedTuple

import jax
import jax.numpy as jnp

from gridsim.agents.features import features_of
from gridsim.world.level import Level
from gridsim.world.transitions import ENDS, build_world

Weights = list[tuple[jax.Array, jax.Array]]


class Learner(NamedTuple):
    online: Weights
    frozen: Weights
    m: Weights
    v: Weights
    memory: jax.Array
    state: jax.Array


def timer(level: Level, steps: int) -> Callable[[], tuple[float, float]]:
    """A function that learns afresh, and gives the steps a second and the start's learned value."""
    world, settings = build_world(level), level.settings
    x = jnp.array(features_of("coordinates", world.space).value[:, :2])
    leads, pays, ends = jnp.array(world.next_state, int), jnp.array(world.reward), jnp.array(world.events & ENDS > 0)
    start, sizes = int(world.starts[0]), [2, *[settings.hidden] * settings.layers, world.actions]

    def q(weights: Weights, states: jax.Array) -> jax.Array:
        h = x[states]
        for depth, (W, b) in enumerate(weights):
            h = (jax.nn.relu(h) if depth else h) @ W + b
        return h

    def huber(online: Weights, frozen: Weights, s: jax.Array, a: jax.Array) -> jax.Array:
        target = pays[s, a] + settings.gamma * ~ends[s, a] * q(frozen, leads[s, a]).max(axis=1)
        error = jnp.abs(target - jnp.take_along_axis(q(online, s), a[:, None], axis=1)[:, 0])
        return jnp.where(error < 1, error**2 / 2, error - 0.5).mean()

    def one_step(now: Learner, given: tuple[jax.Array, jax.Array]) -> tuple[Learner, None]:
        t, luck = given
        s = now.state
        a = jnp.where(luck[-1] < settings.epsilon, jnp.int32(luck[-2] * world.actions), q(now.online, s).argmax())
        memory = now.memory.at[(t - 1) % settings.replay].set(s * world.actions + a)
        batch = memory[jnp.int32(luck[:-2] * jnp.minimum(t, settings.replay))]
        g = jax.grad(huber)(now.online, now.frozen, *jnp.divmod(batch, world.actions))
        m = jax.tree.map(lambda old, new: old + 0.1 * (new - old) + 1e-30, now.m, g)
        v = jax.tree.map(lambda old, new: old + 0.001 * (new**2 - old) + 1e-30, now.v, g)
        alpha = settings.adam_rate * (1 - 0.999**t) ** 0.5 / (1 - 0.9**t)
        online = jax.tree.map(lambda w, m, v: w - alpha * m / (v**0.5 + 1e-8), now.online, m, v)
        frozen = jax.lax.cond(t % settings.target_every == 0, lambda: online, lambda: now.frozen)
        return Learner(online, frozen, m, v, memory, jnp.where(ends[s, a], start, leads[s, a])), None

    @jax.jit
    def learn(seed: int) -> jax.Array:
        keys, first = jax.random.split(jax.random.key(seed), len(sizes)), jax.nn.initializers.he_uniform()
        weights = [(first(keys[i], sizes[i : i + 2]), jnp.zeros(sizes[i + 1])) for i in range(len(sizes) - 1)]
        nothing = jax.tree.map(jnp.zeros_like, weights)
        learner = Learner(weights, weights, nothing, nothing, jnp.zeros(settings.replay, int), jnp.int32(start))
        luck = jax.random.uniform(keys[-1], (steps, settings.batch + 2))
        return q(jax.lax.scan(one_step, learner, (jnp.arange(1, steps + 1), luck))[0].online, start).max()

    def measure() -> tuple[float, float]:
        began = time.perf_counter()
        value = float(learn(1))
        return steps / (time.perf_counter() - began), value

    float(learn(0))
    return measure
