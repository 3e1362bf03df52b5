"""Opens each maze that a folder's expected.csv lists, and compares its size, walls, start, goal and shortest path."""

import csv
import sys
from pathlib import Path

import numpy as np

import gridsim
from gridsim.world.routes import moves_to_goal
from gridsim.world.transitions import build_world

folder, wrong = Path(sys.argv[1]), 0
for expected in csv.DictReader((folder / "expected.csv").read_text("utf-8").splitlines()):
    level = gridsim.load_level(folder / expected["file"])
    walls, starts, goals = (
        np.argwhere(np.array([getattr(tile, key) for tile in level.tiles])[level.maps[0]])
        for key in ("wall", "start", "is_goal")
    )
    places = [" ".join(map(str, cells.ravel())) for cells in (starts, goals)]
    found = [*map(str, (*level.shape, len(walls))), *places, str(moves_to_goal(build_world(level)) or "")]
    right = found == [expected[key] for key in ("rows", "cols", "walls", "start", "goal", "shortest")]
    wrong += not right
    print("ok   " if right else "WRONG", expected["file"], level.source, "" if right else found)
sys.exit(wrong)
