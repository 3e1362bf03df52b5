"""The published values of the built-in levels."""

import numpy as np
import pytest
from msgspec.structs import replace

from gridsim.files.gallery import built_in
from gridsim.planning.solution import solve, solve_random
from gridsim.world.transitions import build_world


def solved(level, solver=solve, stage=0):
    return solver(build_world(level, stage), level.settings.gamma)


@pytest.mark.parametrize(
    ("level_id", "value"),
    {
        "morvan": 0.59049, "cliff": -13, "windy": -15, "dyna-maze": 0.513342, "bridge": -17.28,
        "discount-grid": 2.92891, "frozen-lake": 0.542026, "frozen-lake-8x8": 0.414640,
        "noisy-3x3": 0.362656, "four-rooms": 0.093109,
    }.items(),
)  # fmt: skip
def test_start_values(level_id, value):
    assert solved(built_in(level_id)).start_value == pytest.approx(value, rel=2e-6, abs=5e-7)


@pytest.mark.parametrize(
    ("level_id", "solver", "digits", "table"),
    [
        ("gridworld-5x5", solve, 2, """21.98 24.42 21.98 19.42 17.48  19.78 21.98 19.78 17.80 16.02
            17.80 19.78 17.80 16.02 14.42  16.02 17.80 16.02 14.42 12.98  14.42 16.02 14.42 12.98 11.68"""),
        ("gridworld-5x5", solve_random, 2, """3.31 8.79 4.43 5.32 1.49  1.52 2.99 2.25 1.91 0.55
            0.05 0.74 0.67 0.36 -0.40  -0.97 -0.44 -0.35 -0.59 -1.18  -1.86 -1.35 -1.23 -1.42 -1.98"""),
        ("corners-4x4", solve_random, 9, "0 -14 -20 -22  -14 -18 -20 -20  -20 -20 -18 -14  -22 -20 -14 0"),
        ("aima-4x3", solve, 3, ".812 .868 .918 1  .762 .660 -1  .705 .655 .611 .388"),
        ("book-grid", solve, 3, ".645 .744 .848 1  .566 .572 -1  .491 .431 .475 .277"),
        ("zhao-5x5", solve, 1, """3.5 3.9 4.3 4.8 5.3  3.1 3.5 4.8 5.3 5.9  2.8 2.5 10 5.9 6.6
            2.5 10 10 10 7.3  2.3 9 10 9 8.1"""),
    ],
)  # fmt: skip
def test_value_tables(level_id, solver, digits, table):
    solution = solved(built_in(level_id), solver)
    assert np.round(solution.values[~solution.world.wall], digits).tolist() == [float(each) for each in table.split()]


def test_the_4x3_world_paid_on_entry():
    level = built_in("aima-4x3")
    level = level.replace(legend={symbol: replace(tile, when="enter") for symbol, tile in level.legend.items()})
    assert solved(level).start_value == pytest.approx(0.7453, abs=5e-5)


def test_frozen_lake_undiscounted():
    assert solved(built_in("frozen-lake").with_settings(gamma=1)).start_value == pytest.approx(14 / 17, rel=1e-12)


@pytest.mark.parametrize(
    ("level_id", "stage", "moves"),
    [
        ("dyna-maze", 0, 14),
        ("blocking-maze", 0, 10),
        ("blocking-maze", 1, 16),
        ("shortcut-maze", 0, 16),
        ("shortcut-maze", 1, 10),
    ],
)
def test_shortest_paths(level_id, stage, moves):
    assert len(solved(built_in(level_id), stage=stage).path.landings) == moves
