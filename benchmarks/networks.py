"""DQN in a 5 × 5 room, against the same network and batch in JAX."""

from statistics import median

import gridsim
from benchmarks.common import heading, row
from benchmarks.peers import dqn_in_jax
from gridsim.world import edits

ROOM = edits.blank(5, 5).with_keys({"algorithm": "dqn", "gamma": 0.9, "epsilon": 0.3, "step_reward": 0})
STEPS = 100_000


def in_gridsim() -> tuple[float, float]:
    trained = gridsim.train(ROOM, steps=STEPS)
    return trained.steps / trained.seconds, trained.values[0, 0]


if __name__ == "__main__":
    ways = {"gridsim": in_gridsim, "JAX scan": dqn_in_jax.timer(ROOM, STEPS)}
    rounds = [[measure() for measure in ways.values()] for _ in range(5)]
    assert all(abs(value - 0.9**7) < 0.1 for results in rounds for _rate, value in results), "one did not learn"
    rates = [median(rate for rate, _value in each) for each in zip(*rounds, strict=True)]
    heading("", "thousand steps/s", "gridsim's ratio to it")
    for name, rate in zip(ways, rates, strict=True):
        row(name, f"{rate / 1e3:.3g}", f"{rates[0] / rate:.3g}×")
