"""Checks each file that a folder's expected.csv lists, and compares its verdict, algorithm and mistake."""

import csv
import sys
from pathlib import Path

import gridsim

folder, wrong = Path(sys.argv[1]), 0
results = gridsim.check(folder)
for expected in csv.DictReader((folder / "expected.csv").read_text("utf-8").splitlines()):
    found = [each for each in results if Path(each.file).name == expected["file"]]
    right = bool(found) and all(
        (each.verdict, each.mistake or "") == (expected["verdict"], expected["mistake"])
        and expected["algorithm"] in ("", each.algorithm)
        for each in found
    )
    wrong += not right
    print("ok   " if right else "WRONG", expected["file"], "" if right else found)
sys.exit(wrong)
