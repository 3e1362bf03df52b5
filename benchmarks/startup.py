"""A short command from start to finish, against starting Python with NumPy alone."""

import compileall
import os
import subprocess
import sys
import tempfile
import time

from benchmarks.common import heading, row


def seconds(*words: str, **environment: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *words], check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - began


def one_round() -> tuple[float, float, float]:
    train = ["-m", "gridsim", "train", "cliff", "--episodes", "500"]
    with tempfile.TemporaryDirectory() as empty:
        return seconds("-c", "import numpy"), seconds(*train, NUMBA_CACHE_DIR=empty), seconds(*train)


if __name__ == "__main__":
    compileall.compile_dir("gridsim", quiet=1)  # as an install does, and a first start unless Python is told not to
    best = [min(each) for each in zip(*(one_round() for _ in range(9)), strict=True)]
    heading("", "seconds", "times as long")
    names = '`python -c "import numpy"`', "`gridsim train cliff --episodes 500`, with an empty compile cache", "warm"
    for name, took in zip(names, best, strict=True):
        row(name, f"{took:.2f}", f"{took / best[0]:.1f}×")
