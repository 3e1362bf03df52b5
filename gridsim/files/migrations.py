"""Brings what earlier versions stored up to date."""

from typing import Any

import numpy as np

from gridsim.agents.algorithm import Memory
from gridsim.agents.first_visits import FirstVisits, finish, record
from gridsim.agents.tabular import arrays_in_use
from gridsim.agents.traces import Traces
from gridsim.agents.transition import NO_ACTION
from gridsim.runs.checkpoint import Checkpoint

ENGINE_1_KAPPA = 0.001
"""Engine 1's default, which its files leave out."""

_CHANGED_SINCE_ENGINE_1 = ("monte-carlo", "sarsa-lambda", "q-lambda")


def replays_alike(algorithm: str, engine: int, current_engine: int) -> bool:
    """Whether the algorithm takes the steps now that it took under `engine`."""
    return engine == current_engine or (engine == 1 and algorithm not in _CHANGED_SINCE_ENGINE_1)


def upgrade_format_1(description: dict[str, Any]) -> dict[str, Any]:
    """Format 1 left out settings at their defaults, and packed what only some algorithms report into one number."""
    for level in description["levels"]:
        level["settings"].setdefault("kappa", ENGINE_1_KAPPA)
    for checkpoint in (description["now"], *description["checkpoints"]):
        if step := checkpoint["last_step"]:
            algorithm = description["levels"][checkpoint["level"]]["settings"].get("algorithm")
            state, action, reward, discount, _future, target, old, _error, alpha, _new, detail = step[3]
            next_action, table = divmod(detail, 2) if algorithm == "double-q" else (NO_ACTION, 0)
            moves = detail if algorithm in ("n-step-sarsa", "monte-carlo") else 1
            step[3] = state, action, old, alpha, reward, discount, target, moves, next_action, table
    return description


def upgrade_memory(checkpoint: Checkpoint) -> Checkpoint:
    """Engine 1 gave four algorithms the same ring of the latest moves, with a spare number for each move."""
    settings, arrays = checkpoint.level.settings, checkpoint.arrays
    if "memory.numbers" not in arrays:
        return checkpoint
    if settings.algorithm == "n-step-sarsa":
        kept = {name: array for name, array in arrays.items() if name != "memory.numbers"}
        return checkpoint._replace(arrays=kept | {"memory.window_count": arrays["memory.numbers"][:1].astype(np.int64)})
    count, size = int(arrays["memory.move_count"][0]), len(arrays["memory.states"])
    oldest_first = np.arange(max(count - size, 0), count) % size
    states, actions, rewards, numbers = (
        arrays[f"memory.{name}"][oldest_first] for name in ("states", "actions", "rewards", "numbers")
    )
    memory: Memory
    if settings.algorithm == "monte-carlo":
        memory = episode = FirstVisits.new(arrays["q"], settings)
        for move in zip(states.tolist(), actions.tolist(), rewards.tolist(), strict=True):
            record(episode, *move, settings.gamma)
        if arrays["memory.over"][0]:
            finish(episode)
    else:
        alive = actions != NO_ACTION  # the action of a trace that had been replaced, or had faded
        memory = Traces(states[alive], actions[alive], numbers[alive], np.array([alive.sum()]), arrays["memory.over"])
    upgraded = {name: array.copy() for name, array in arrays_in_use(memory).items()}
    return checkpoint._replace(arrays=without_memory(checkpoint).arrays | upgraded)


def without_memory(checkpoint: Checkpoint) -> Checkpoint:
    """For an engine that is not known, whose algorithms may have kept anything."""
    return checkpoint._replace(
        arrays={name: array for name, array in checkpoint.arrays.items() if not name.startswith("memory.")}
    )
