import contextlib
import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim.errors import GridsimError
from gridsim.files.map_text import format_map
from gridsim.files.opening import load_level

WALLS = np.array([[1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]])
ROWS = ["#S##", "#..#", "##G#"]


def read(array, **options):
    np.save("maze.npy", array)
    return load_level("maze.npy", **options)


@pytest.mark.parametrize(
    "array",
    [
        *(WALLS.astype(dtype) for dtype in (bool, "u1", ">i4", "i8", "f2", "f4", "f8", "U1", "S1")),
        np.asfortranarray(WALLS),
        WALLS[None],
        WALLS[..., None],
        np.array(ROWS),
        np.array([list(row) for row in ROWS], "S1"),
    ],
    ids=lambda array: f"{array.dtype}{array.shape}",
)
def test_any_dtype_and_layout(array):
    assert format_map(read(array)).replace(" ", "").split() == ROWS


def test_float32_rewards_are_the_numbers_that_were_meant():
    level = read(np.array([[-0.04, np.nan], [-0.04, 0.7]], "f4"), legend="0.7=goal")
    assert (level.rules.step_reward, level.tile_at((0, 1)).wall, level.tile_at((1, 1)).reward) == (
        -0.04,
        True,
        0.7,
    )


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array([[None, 1]]), "Python objects"),
        (np.zeros((4, 4, 3)), r"shape \(4, 4, 3\)"),
        (np.zeros(9), "two axes"),
        (np.zeros((0, 3)), "0 × 3"),
        (np.zeros((1025, 2)), "1025 × 2"),
        (np.zeros((2, 2), complex), "complex128"),
        (np.arange(40_000).reshape(200, 200), "kinds of tile"),
    ],
)
def test_what_is_no_maze_is_refused(array, message):
    with pytest.raises(GridsimError, match=message):
        read(array)


@given(st.integers(0, 139), st.integers(1, 255), st.booleans())
def test_a_damaged_file_gives_a_level_or_a_message(at, flip, cut):
    np.save(file := io.BytesIO(), WALLS.astype("u1"))
    data = bytearray(file.getvalue())
    data[at] ^= flip
    Path("maze").write_bytes(data[:at] if cut else data)
    with contextlib.suppress(GridsimError):
        assert load_level("maze").maps.size


@pytest.mark.parametrize("rows", [["SF", "FG"], [["S", "F"], ["F", "G"]]])
@pytest.mark.parametrize("order", "<>")
def test_text_that_is_no_unicode_is_reported_as_damage(rows, order):
    np.save("maze.npy", np.array(rows, f"{order}U2"))
    assert load_level("maze.npy").shape == (2, 2)
    letter = np.array("G", f"{order}U1").tobytes()
    Path("maze.npy").write_bytes(Path("maze.npy").read_bytes().replace(letter, b"\x7f" * 4))
    with pytest.raises(GridsimError, match="damaged"):
        load_level("maze.npy")
