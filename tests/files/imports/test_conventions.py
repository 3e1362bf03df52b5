import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim.files.imports import DoubtfulMaze
from gridsim.files.opening import level_from_text
from gridsim.world.mazes import random_maze
from gridsim.world.transitions import build_world


def asked(text, **options):
    with pytest.raises(DoubtfulMaze) as raised:
        level_from_text(text, **options)
    return raised.value.maze


def walls_of(level):
    return build_world(level).wall.reshape(level.shape)


@pytest.mark.parametrize(
    ("text", "doubt", "guess"),
    [
        ("1 1 0 0\n0 1 0 1\n0 1 1 1\n0 0 0 1", "whether the walls are 1 or 0", "0=wall 1=floor"),
        ("0,3,0,0\n0,3,0,3\n2,0,0,0\n0,3,3,1", "usual meaning of 3", "0=floor 3=wall 1=goal 2=start"),
        ("0,0,0,0\n0,1,1,0\n0,0,0,0\n0,1,0,2", "usual meaning of 2", "0=floor 1=wall 2=goal"),
        ("2,0,1,0\n0,0,1,0\n0,0,1,3", "no path", "0=floor 1=wall 2=start 3=goal"),
        ("wwwww\nwa--w\nwww-w\nwg--w\nwwwww", "unknown symbol 'w'", "w=wall -=floor a=start g=goal"),
        ("#####\n#S..#\n#..*#\n#####", "usual meaning of *", "#=wall .=floor S=start *=goal"),
        ("....\nxx.x\n....", "usual meaning of x", ".=floor x=wall"),
        ("S.BB\n.B..\n.B.G", "unknown symbol 'B'", ".=floor B=wall S=start G=goal"),
        ("[[W, W, W], [W, S, G]]", "unknown symbol 'W'", "W=wall S=start G=goal"),
        ("[[-1, -1, 9], [-1, None, -9]]", "end the episode", "-1=-1.0 9=goal None=wall -9=pit"),
        ("[[0, -1, 0], [0, -1, 0], [0, 0, 0]]", "end the episode", "0=floor -1=wall"),
        ("[['S', '#', 1], [' ', '#', -1]]", "no path", "#=wall S=start 1=goal space=floor -1=pit"),
    ],
)
def test_a_doubtful_maze_says_why_and_has_a_guess(text, doubt, guess):
    maze = asked(text)
    assert doubt in maze.doubt
    assert {f"{symbol}={meaning}" for symbol, meaning in maze.guess.items()} == set(guess.split())


def test_symbols_are_counted_by_value_and_commonest_first():
    maze = asked("7, 0.0, 0\n0., 1, +1\n")
    assert list(maze.counts.items()) == [("0", 3), ("1", 2), ("7", 1)] and list(maze.guess) == ["0", "1", "7"]
    with pytest.raises(TypeError):
        maze.guess["7"] = "wall"


@given(st.integers(3, 12), st.integers(3, 12), st.integers(0, 999), st.booleans())
def test_a_walled_maze_opens_unasked_and_its_inverse_is_guessed(rows, cols, seed, with_gaps):
    walls = walls_of(random_maze(2 * rows + 1, 2 * cols + 1, seed)).copy()
    walls[0, 1] = walls[-1, -2] = not with_gaps
    assert np.array_equal(walls_of(level_from_text(str(walls.astype(int).tolist()))), walls)
    assert asked(str((~walls).astype(int).tolist())).guess == {"0": "wall", "1": "floor"}


@given(st.integers(8, 20), st.integers(0, 999), st.floats(0.05, 0.25))
def test_scattered_obstacles_are_never_read_inverted(side, seed, share):
    walls = np.random.default_rng(seed).random((side, side)) < share
    assert np.array_equal(walls_of(level_from_text(str(walls.astype(int).tolist()))), walls)
    assert asked(str((~walls).astype(int).tolist())).doubt
