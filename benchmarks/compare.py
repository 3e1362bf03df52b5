"""Two agents × 200 runs × 500 episodes on the cliff, and every algorithm on maps of three sizes."""

import time
import timeit

import gridsim
from benchmarks.common import heading, row, scattered
from benchmarks.peers import in_jax
from gridsim.agents import ALGORITHMS
from gridsim.agents.algorithm import Algorithm


def seconds(cores: int) -> float:
    return min(
        timeit.repeat(
            lambda: gridsim.compare("cliff", algorithm=["q-learning", "sarsa"], runs=200, cores=cores),
            number=1,
            repeat=9,
        )
    )


def millions_a_second(algorithm: Algorithm, level: gridsim.Level) -> str:
    try:
        run = gridsim.train(level, algorithm=algorithm.name, steps=100_000 if algorithm.slow else 5_000_000)
    except gridsim.GridsimError:
        return "too large"
    return f"{float(f'{run.steps / run.seconds / 1e6:.2g}'):g}"


if __name__ == "__main__":
    two = seconds(2)
    heading("", "seconds", "times as long")
    for name, took in {
        "`compare` on two cores": two,
        "on one core": seconds(1),
        "JAX with `vmap`": in_jax.comparison_seconds(),
    }.items():
        row(name, f"{took:.3f}", f"{took / two:.1f}×")

    sides = 10, 100, 1024
    heading("million steps/s", *(f"{side} × {side}" for side in sides))
    levels = [scattered(side, seed=int(time.time())) for side in sides]
    for algorithm in ALGORITHMS:
        row(f"`{algorithm.name}`", *(millions_a_second(algorithm, level) for level in levels))
