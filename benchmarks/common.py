"""What the benchmarks share."""

import json
import subprocess
import sys
from typing import Any

import numpy as np

from gridsim.world import edits
from gridsim.world.level import WALL, Level


def command(line: str) -> Any:
    return json.loads(subprocess.check_output([sys.executable, "-m", "gridsim", *line.split(), "--json"]))


def command_rate(level: str = "cliff", steps: int = 50_000_000, options: str = "") -> float:
    result = command(f"train {level} --steps {steps} {options}")
    return float(result["steps"] / result["seconds"])


def scattered(side: int, seed: int = 0) -> Level:
    """A square room in which one cell in six is a wall, away from the start and the goal."""
    walls = np.random.default_rng(seed).random((side, side)) < 1 / 6
    walls[[0, -1]] = walls[:, [0, -1]] = False
    return edits.paint(edits.blank(side, side), [(row, col) for row, col in np.argwhere(walls).tolist()], WALL)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
