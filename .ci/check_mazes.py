"""Opens each maze that a folder's expected.csv lists, and compares it with the columns there.

A maze with `options` is converted with them, and without them it must come out the same or be asked about.
"""

import csv
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import gridsim
from gridsim.files.imports import DoubtfulMaze
from gridsim.world.routes import moves_to_goal
from gridsim.world.transitions import build_world


def measured(level):
    def cells(test):
        return np.argwhere(np.array([test(tile) for tile in level.tiles])[level.maps[0]])

    return {
        "rows": level.shape[0],
        "cols": level.shape[1],
        "walls": len(cells(lambda tile: tile.wall)),
        "pits": len(cells(lambda tile: tile.ends and not tile.is_goal)),
        "start": " ".join(map(str, cells(lambda tile: tile.start).ravel())),
        "goal": " ".join(map(str, cells(lambda tile: tile.is_goal).ravel())),
        "shortest": moves_to_goal(build_world(level)) or "",
    }


def readings(path, options):
    if options:
        with tempfile.TemporaryDirectory() as scratch:
            out = Path(scratch, "out.toml")
            command = [sys.executable, "-m", "gridsim", "convert", path, out, *shlex.split(options)]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            yield gridsim.load_level(out)
    try:
        yield gridsim.load_level(path)
    except DoubtfulMaze:
        if not options:
            raise


folder, wrong = Path(sys.argv[1]), 0
for expected in csv.DictReader((folder / "expected.csv").read_text("utf-8").splitlines()):
    for level in readings(folder / expected["file"], expected.get("options")):
        faults = {key: value for key, value in measured(level).items() if str(value) != expected.get(key, str(value))}
        wrong += bool(faults)
        print("WRONG" if faults else "ok   ", expected["file"], level.source, faults or "")
sys.exit(wrong)
