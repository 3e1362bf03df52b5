"""Brings what earlier versions stored up to date."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.learning.algorithm import arrays_in_use
from gridsim.learning.algorithms import monte_carlo, traces
from gridsim.learning.checkpoint import Checkpoint

ENGINE_1_KAPPA = 0.001
"""Engine 1's default, which its files leave out."""

_CHANGED_SINCE_ENGINE_1 = ("monte-carlo", "sarsa-lambda", "q-lambda")


def replays_alike(algorithm: str, engine: int, current_engine: int) -> bool:
    """Whether the algorithm takes the steps now that it took under `engine`."""
    return engine == current_engine or (engine == 1 and algorithm not in _CHANGED_SINCE_ENGINE_1)


def upgrade_engine_1(checkpoint: Checkpoint) -> Checkpoint:
    """Engine 1 kept Monte Carlo's episode and the traces as a ring of the latest moves."""
    settings, arrays = checkpoint.level.settings, checkpoint.arrays
    if settings.algorithm not in _CHANGED_SINCE_ENGINE_1 or not arrays:
        return checkpoint
    count, size = int(arrays["memory.move_count"][0]), len(arrays["memory.states"])
    oldest_first = np.arange(max(count - size, 0), count) % size
    states, actions, rewards, numbers = (
        arrays[f"memory.{name}"][oldest_first] for name in ("states", "actions", "rewards", "numbers")
    )
    memory: Any
    if settings.algorithm == "monte-carlo":
        memory = monte_carlo.new_episode(arrays["q"].shape)
        for move in zip(states.tolist(), actions.tolist(), rewards.tolist(), strict=True):
            monte_carlo.record(memory, *move, settings.gamma)
        memory.visited[:] *= not arrays["memory.over"][0]
    else:
        alive = actions >= 0  # a trace that had been replaced, or had faded, was given the action −1
        memory = traces.Traces(states[alive], actions[alive], numbers[alive], np.array([alive.sum()]), np.zeros(1, int))
    memory.over[:] = arrays["memory.over"]
    upgraded: dict[str, NDArray[Any]] = {f"memory.{name}": each.copy() for name, each in arrays_in_use(memory).items()}
    return checkpoint._replace(arrays=without_memory(checkpoint).arrays | upgraded)


def without_memory(checkpoint: Checkpoint) -> Checkpoint:
    """For an engine that is not known, whose algorithms may have kept anything."""
    return checkpoint._replace(
        arrays={name: array for name, array in checkpoint.arrays.items() if not name.startswith("memory.")}
    )
