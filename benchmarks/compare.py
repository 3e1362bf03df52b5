"""Two agents × 200 runs × 500 episodes on the cliff, and every algorithm on a small and a large map."""

import timeit

import gridsim
from benchmarks.common import heading, row, scattered
from benchmarks.peers import in_jax
from gridsim.agents import ALGORITHMS, GROUPS


def seconds(cores: int) -> float:
    return min(
        timeit.repeat(
            lambda: gridsim.compare("cliff", algorithm=["q-learning", "sarsa"], runs=200, cores=cores),
            number=1,
            repeat=9,
        )
    )


if __name__ == "__main__":
    two = seconds(2)
    heading("", "seconds", "times as long")
    for name, took in {
        "`compare` on two cores": two,
        "on one core": seconds(1),
        "JAX with `vmap`": in_jax.comparison_seconds(),
    }.items():
        row(name, f"{took:.3f}", f"{took / two:.1f}×")

    heading("million steps/s", "10 × 10", "1024 × 1024", "large ÷ small")
    levels = scattered(10, seed=2), scattered(1024, seed=2)
    for algorithm in (each for each in ALGORITHMS if each not in GROUPS["Without a table"]):
        small, large = (5 / gridsim.train(level, algorithm=algorithm.name, steps=5_000_000).seconds for level in levels)
        row(f"`{algorithm.name}`", f"{small:.3g}", f"{large:.3g}", f"{large / small:.2f}")
