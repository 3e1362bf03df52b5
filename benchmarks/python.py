"""The Python interfaces, against what people use without gridsim."""

import time
from typing import Any

import gymnasium
import numpy as np

import gridsim
from benchmarks.common import heading, row
from tests.student.agents import ON_PANDAS


def agent_seconds(agent: Any, steps: int) -> float:
    """Per step, in its two methods alone."""
    maze, spent = gridsim.Maze("cliff", seed=0), 0.0
    state = str(maze.reset())
    for _ in range(steps):
        began = time.perf_counter()
        action = agent.choose_action(state)
        spent += time.perf_counter() - began
        arrived, reward, done = maze.step(int(action))
        began = time.perf_counter()
        agent.learn(state, action, reward, str(arrived))
        spent += time.perf_counter() - began
        state = str(maze.reset() if done else arrived)
    return spent / steps


def step_seconds(env: Any) -> float:
    env.reset(seed=0)
    spent = 0.0
    for action in np.random.default_rng(0).integers(4, size=100_000).tolist():
        began = time.perf_counter()
        result = env.step(action)
        spent += time.perf_counter() - began
        if result[2] or result[3]:
            env.reset()
    return spent / 100_000


if __name__ == "__main__":
    exec(ON_PANDAS, on_pandas := {})
    heading("", "µs a step", "against", "which takes")
    ours, theirs = (
        agent_seconds(gridsim.QLearningTable(range(4)), 50_000),
        agent_seconds(on_pandas["QLearningTable"]([0, 1, 2, 3]), 3000),
    )
    row("`QLearningTable`", f"{ours * 1e6:.1f}", "the class on a DataFrame", f"{theirs / ours:.0f}×")
    for level, name in {"cliff": "CliffWalking-v1", "frozen-lake": "FrozenLake-v1"}.items():
        ours, theirs = (
            step_seconds(gymnasium.make("gridsim:GridWorld-v0", level=level)),
            step_seconds(gymnasium.make(name)),
        )
        row(f"`step` on `{level}`", f"{ours * 1e6:.1f}", name, f"{theirs / ours:.1f}×")
