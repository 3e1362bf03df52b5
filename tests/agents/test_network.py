"""DQN's parts, against other ways of working them out."""

import numpy as np
import pytest

from gridsim import jit, simd
from gridsim.agents.adam import Adam, adam_step
from gridsim.agents.dqn import loss_gradient
from gridsim.agents.network import layer
from gridsim.files.gallery import built_in
from gridsim.runs.run import Run
from gridsim.world import edits
from gridsim.world.schema import Tile


def dqn_run(level="zhao-5x5", steps=0, **settings):
    run = Run(built_in(level).with_settings(algorithm="dqn", **settings))
    run.advance(steps)
    return run


def outputs(model, theta, states):
    """In 64 bits, by NumPy alone."""
    h = model.features.value[states, :-1]
    for i in range(len(model.net.sizes) - 1):
        W = layer(model.net, theta, i).astype(float)
        h = (np.maximum(h, 0) if i else h) @ W[:-1] + W[-1]
    return h


@pytest.mark.parametrize(("layers", "hidden", "batch"), [(1, 3, 1), (2, 19, 7), (3, 8, 32)])
def test_the_gradient_is_that_of_finite_differences(layers, hidden, batch):
    run = dqn_run(steps=60, layers=layers, hidden=hidden, batch=batch, target_every=25)
    model = run.agent.model
    s, a, s_, terminated = model.replay.moves[model.batch.slots].T
    future = outputs(model, model.target.theta, s_).max(axis=1)
    targets = model.replay.rewards[model.batch.slots] + 0.9 * future * (terminated == 0)

    def loss(theta):
        error = np.abs(targets - outputs(model, theta, s)[np.arange(batch), a])
        return np.where(error < 1, error**2 / 2, error - 0.5).mean()

    loss_gradient(model, 0.9)
    nudges = 1e-7 * np.eye(len(model.theta))
    slopes = np.array([loss(model.theta + nudge) - loss(model.theta - nudge) for nudge in nudges]) / 2e-7
    assert np.count_nonzero(slopes) > 3 and model.batch.gradient == pytest.approx(slopes, rel=1e-3, abs=1e-6)


def test_adam_is_kingma_and_bas():
    random, theta = np.random.default_rng(0), np.zeros(20, np.float32)
    adam, m, v, expected = Adam(0.01, theta.copy(), theta.copy(), np.zeros(2)), 0, 0, 0
    for t in range(1, 30):
        g = random.normal(size=20).astype(np.float32)
        adam_step(adam, theta, g)
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
        expected -= 0.01 * m / (1 - 0.9**t) / np.sqrt(v / (1 - 0.999**t))
    assert theta == pytest.approx(expected, abs=1e-5)


def test_a_compiled_product_is_right_at_every_size_and_writes_nothing_else():
    def product(A, B, out):
        simd.matmul(A, B, out[1:-1, 1:-1])

    random, compiled = np.random.default_rng(0), jit.Compilable(product)
    for rows, inner, columns in random.integers(1, 40, (200, 3)):
        A, B = (random.normal(size=shape).astype(np.float32) for shape in ((rows, inner), (inner, columns)))
        plain, fast = np.full((2, rows + 2, columns + 2), 7, np.float32)
        compiled.prepare(A, B, fast)
        compiled(A, B, fast), product(A, B, plain)
        assert np.array_equal(fast, plain) and np.allclose(fast[1:-1, 1:-1], A @ B, atol=1e-4)


def test_the_board_and_the_step_show_the_networks_own_numbers():
    run = dqn_run(steps=130)
    model, before = run.agent.model, run.q.copy()
    run.advance(1)
    step, update, snapshot = run.last_step.transition, run.last_step.update, run.snapshot()
    assert run.q == pytest.approx(outputs(model, model.theta, np.arange(25)), abs=1e-5)
    assert update.old == before[step.state, step.action]
    assert update.future == pytest.approx(outputs(model, model.target.theta, [step.next_state]).max(), abs=1e-5)
    assert np.array_equal(snapshot.approximation.moved, run.q - before)
    assert len(snapshot.highlights) == 32 and all(run.visits[each[:2]] for each in snapshot.highlights)


@pytest.mark.parametrize("every", [1, 7])
def test_the_target_network_stands_still_between_copies(every):
    run, copied = dqn_run(steps=28, target_every=every), []
    model = run.agent.model
    for _ in range(14):
        run.advance(1)
        copied += [run.steps] * np.array_equal(model.theta, model.target.theta)
    assert copied == [*range(28 + every, 43, every)]


def test_without_replay_it_learns_from_the_last_step_alone():
    run = dqn_run(steps=20, replay=1)
    assert [each[:2] for each in run.snapshot().highlights] == [run.last_step.transition[:2]]


def test_a_smaller_memory_keeps_the_latest_steps_and_the_weights():
    run, latest = dqn_run(steps=20, replay=8), []
    for _ in range(3):
        run.advance(1)
        latest.append(list(run.last_step.transition[:2]))
    before = run.q.copy()
    run.edit(run.level.with_settings(replay=3))
    assert run.agent.model.replay.moves[:, :2].tolist() == latest and np.array_equal(run.q, before)


@pytest.mark.parametrize("features", ["coordinates", "tiles", "cells", "fourier"])
def test_drawing_a_coin_keeps_what_the_network_has_learned(features):
    run = Run(built_in("morvan").with_settings(algorithm="dqn", features=features))
    run.advance(300)
    before = run.q.copy()
    run.edit(edits.paint(run.level, [(0, 3)], Tile(reward=0.1, once=True)))
    assert run.q[: len(before)] == pytest.approx(before, abs=0.05 * np.abs(before).max())


def test_with_the_target_network_just_turned_off_it_looks_ahead_to_the_values_on_the_board():
    run = Run(built_in("cliff").with_settings(algorithm="dqn", target_every=1000))
    run.advance(60)
    run.edit(run.level.with_settings(target_every=1))
    before = run.q.copy()
    run.advance(1)
    assert run.last_step.update.future == pytest.approx(before[run.last_step.transition.next_state].max(), abs=1e-5)
