"""Q-learning on the cliff, against the same job done three other ways."""

from statistics import median

from benchmarks.common import command_rate, heading, row
from benchmarks.peers import in_c, in_gymnasium, in_jax

WAYS = {
    "`gridsim train cliff --steps 50000000`": command_rate,
    "C": in_c.steps_per_second,
    "JAX scan": in_jax.steps_per_second,
    "Gymnasium and NumPy": in_gymnasium.steps_per_second,
}

if __name__ == "__main__":
    rounds = [[measure() for measure in WAYS.values()] for _ in range(5)]
    rates = [median(each) for each in zip(*rounds, strict=True)]
    heading("", "million steps/s", "gridsim's ratio to it")
    for name, rate in zip(WAYS, rates, strict=True):
        row(name, f"{rate / 1e6:.3g}", f"{rates[0] / rate:.3g}×")
