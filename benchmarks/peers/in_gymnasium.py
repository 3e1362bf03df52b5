"""The loop that most courses teach: a Gymnasium environment and a NumPy table."""

import time

import gymnasium
import numpy as np


def steps_per_second(steps: int = 100_000) -> float:
    env, rng, q = gymnasium.make("CliffWalking-v1"), np.random.default_rng(0), np.zeros((48, 4))
    state, _ = env.reset(seed=0)
    began = time.perf_counter()
    for _ in range(steps):
        candidates = range(4) if rng.random() < 0.1 else np.flatnonzero(q[state] == q[state].max())
        action = candidates[rng.integers(len(candidates))]
        arrived, reward, ended, _, _ = env.step(action)
        q[state, action] += 0.5 * (float(reward) + (0 if ended else q[arrived].max()) - q[state, action])
        state = env.reset()[0] if ended else arrived
    assert abs(q[36].max() + 13) < 1e-3
    return steps / (time.perf_counter() - began)
