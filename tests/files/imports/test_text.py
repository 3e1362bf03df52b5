import contextlib
import gzip
import pickle
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridsim.errors import GridsimError
from gridsim.files.map_text import format_map
from gridsim.files.opening import open_any, open_text
from gridsim.world.mazes import random_maze
from gridsim.world.schema import Rules, Tile


def picture(level):
    return "/".join(format_map(level).replace(" ", "").split())


ROOM, LAKE = "#####/#S..#/##..G/#####", "S.../.X.X/...G"
BEND = "#####/#S..#/###.#/#G..#/#####"
FAMILIES = {
    "spaces": ("#####\n#S  #\n##  G\n#####\n", ROOM, "Text maze, 4×5"),
    "dots and E": ("#####\n#S..#\n##..E\n#####\n", ROOM, "Text maze"),
    "A and B": ("#####\n#A  #\n##  B\n#####\n", ROOM, "Text maze"),
    "spaced": ("# # # # #\n# S . . #\n# # . . G\n# # # # #\n", ROOM, "Text maze"),
    "two gaps": ("#####\n#    \n    #\n#####\n", "#####/#...S/G...#/#####", "Text maze"),
    "pacman": ("%%%%%\n%P  %\n%% o.\n%%%%%\n", ROOM, "Pacman layout, 4×5"),
    "mushroom": ("#####\n#S.*#\n#..G#\n#####\n", "#####/#S.X#/#..G#/#####", "MushroomRL grid"),
    "lake": ("SFFF\nFHFH\nFFFG\n", LAKE, "FrozenLake map"),
    "lake list": ('desc = [\n    "SFFF",  # it\'s the start\n    "FHFH",\n    "FFFG",\n]\n', LAKE, "FrozenLake map"),
    "moving ai": ("type octile\nheight 3\nwidth 4\nmap\n@@T@\n@.S.\n@@@W\n", "####/#.../####", "MovingAI map, 3×4"),
    "csv": ("1,1,1,1,1\n1,2,0,0,1\n1,1,0,0,3\n1,1,1,1,1\n", ROOM, "Table of codes"),
    "tsv": ("1\t0\t1\n1\t0\t1\n1\t0\t1\n", "#S#/#.#/#G#", "Table of 0 and 1"),
    "table with spaces": ("2 0 5\n1 0 3\n", "S.Q/#.G", "Table of codes"),
    "digits": ("101\n101\n101\n", "#S#/#.#/#G#", "Table of 0 and 1"),
    "nested": ("maze = [[2, 0, 5],\n        [1, 0, 3]]\n", "S.Q/#.G", "Table"),
    "numpy": ("array([[2., 0., 5.],\n       [1., 0., 3.]])\n", "S.Q/#.G", "Table"),
    "savetxt": ("2.000e+00 0.000e+00\n1.000e+00 3.000e+00\n", "S./#G", "Table"),
    "pandas": (",0,1,2\n0,2,0,5\n1,1,0,3\n", "S.Q/#.G", "Table"),
    "named columns": ("a,b,c\n2,0,5\n1,0,3\n", "S.Q/#.G", "Table"),
    "numbered columns": ("0,1,2\n1,0,1\n1,0,1\n1,0,1\n", "#S#/#.#/#G#", "Table of 0 and 1"),
    "list and more": ("maze = [[2, 0], [1, 3]]\nstart = (0, 0)\n", "S./#G", "Table"),
    "size first": ("2 3\n2 0 5\n1 0 3\n", "S.Q/#.G", "Table"),
    "sheet": ("#\t#\t#\t#\t#\n#\tS\t\t\t#\n#\t#\t\t\tG\n#\t#\t#\t#\t#\n", ROOM, "Text maze"),
    "blocks": ("█████\n█S  █\n██  G\n█████\n", ROOM, "Text maze"),
    "double blocks": ("██████████\n██S     ██\n████    G \n██████████\n", ROOM, "Text maze"),
    "numbers and marks": ("S 0 1\n0 0 1\n1 0 G\n", "S.#/..#/#.G", "Table of 0 and 1"),
    "C array": ("int maze[2][3] = {{2, 0, 5},\n  {1, 0, 3}};\n", "S.Q/#.G", "Table"),
    "script": ("def make(size):\n  maze = [[2, 0, 5], [1, 0, 3]]\n  moves = [[0, 1], [1, 0]]\n", "S.Q/#.G", "Table"),
    "printed bytes": ("array([[b'S', b'F'],\n  [b'H', b'G']], dtype='|S1')\n", "S./XG", "FrozenLake"),
    "berkeley": ("grid = [[' ', '#', +1],\n  ['S', ' ', ' '],\n  [-1, '#', -5]]\n", ".#G/S../X#X-5", "Berkeley"),
    "thin walls": ("+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n", BEND, "Maze with thin walls, 5×5"),
    "micromouse": ("o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n", BEND, "Maze with thin walls"),
    "box drawing": ("┌───┬───┐\n│ S     │\n├───╴   │\n│ G     │\n└───────┘\n", BEND, "Maze with thin walls"),
    "tall cells": ("+--+--+\n|S    |\n|     |\n+--+  +\n|     |\n| G   |\n+--+--+\n", BEND, "Maze with thin"),
    "thin with gaps": ("+ +-+\n|   |\n+-+ +\n| | |\n+-+ +\n", "#S###/#...#/###.#/#.#.#/###G#", "Maze with thin"),
    "ruled table": ("+---+---+\n| 2 | 0 |\n+---+---+\n| 1 | 3 |\n+---+---+\n", "S./#G", "Table"),
    "lists of symbols": ("[['S', '.'], ['#', 'G']]\n", "S./#G", "Text maze"),
}
HABITS = {
    "clean": lambda text: text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "trailing separators": lambda text: text.replace("\n", "\t\n" if "\t" in text else ",\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "   \n").encode(),
    "stripped": lambda text: "\n".join(line.rstrip(" ") for line in text.split("\n")).strip("\n").encode(),
    "lower case": lambda text: text.lower().encode(),
    "title": lambda text: f"My maze for week 3\n\n{text}".encode(),
    "Chinese title": lambda text: f"第三周的迷宫\n{text}".encode("gb18030"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_however_it_was_saved(family, habit):
    text, expected, kind = FAMILIES[family]
    Path("maze.png").write_bytes(HABITS[habit](text))  # the name says nothing
    level, recognised, _ = open_any("maze.png")
    assert picture(level) == expected and recognised.startswith(kind)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\t1\t\t\n\t1\t\t1\n\t\t\t1\n", ".#../.#.#/...#"),
        ("S #  \n     \n  # G", "S.#../...../..#.G"),
        ("# Maze 1\n####\n#SG#", "####/#SG#"),
    ],
)
def test_open_sides_and_rows_are_kept_and_a_comment_is_not(text, expected):
    assert picture(open_text(text).level) == expected


def test_imports_have_the_default_rules_and_quicksand_costs_1():
    level = open_text("2,5,3").level
    assert (level.rules, level.tile_at((0, 1))) == (Rules(), Tile(reward=-1))


def test_a_very_long_path_gets_its_own_gamma():
    assert open_text(format_map(random_maze(151, 151, 0))).level.settings.gamma == 0.999


@pytest.mark.parametrize(
    "text", ["# ###\n#    \n    #\n#####", "###\n# #\n###", "0,1,0\n0,0,0\n0,1,0", "#S#\n#  \n# #"]
)
def test_without_exactly_two_gaps_or_with_a_mark_nothing_is_placed(text):
    assert "G" not in picture(open_text(text).level)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("##?##\n#S G#\n#####", r"Line 1: unknown symbol '\?' at row 0, column 2"),
        ("Title\nSFZF\nFHFG\nFFFF", r"Line 2: unknown symbol 'Z' at row 0, column 2"),
        ("2,0\n4,3", r"Line 2: unknown symbol '4' at row 1, column 0"),
        ("n/a,0,0,1\n2,0,0,3", r"Line 1: unknown symbol 'n/a' at row 0, column 0"),
        ("about 2,0,0,1\n1,1,0,1\n0,0,5,3", r"Line 1: unknown symbol 'about 2' at row 0, column 0"),
        ("2;0;0\n1;1;0\nsee note;unknown;3", r"Line 3: unknown symbol 'see note'"),
        ("about 2 0 0 1\n1 1 0 1\n0 0 5 3", r"Line \d"),
        ("#####\n#S G#\n#####\n\n#####\n#G S#\n#####", r"Line 5: this looks like a second maze"),
        ("XXXXX\nXS.GX\nXXXXX", r"usual meaning of X does not suit"),
        ("2,0,0\n0,,3", r"Line 2: the cell at row 1, column 1 is empty"),
        ("2,0,0\n0,3", r"Line 2 has 2 cells, but line 1 has 3"),
        ("S..\n.G", r"Line 2 has 2 cells"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", r"says 3 × 2, but the map below it is 2 × 2"),
        ("type octile\nheight 5000\nwidth 2\nmap\n", r"1 to 1024"),
        ("0,1\n" * 2000, r"larger than 1024"),
        ("#" * 1025, r"larger than 1024"),
        ('{"a": ["SF", "FG"], "b": ["SF", "HG"]}', r"one list of rows"),
        ("[[0] * 3, [0, 1, 0], [0, 0, 0]]", r"one list of rows"),
        ("[[0 1 ... 0]\n [0 0 ... 1]]", r"Line 1: NumPy printed"),
        ("+--+--+\n|S  |  |\n+--+  +\n|G    |\n+--+--+", r"Line 2: its walls do not line up"),
        ("+--+--+\n|S    |\n+--+  +\n|G    |", r"Line 4: this row is outside"),
        ("abcdefghijklmnopqrstuvwxyz0123456789\n" * 3, r"not a maze"),
        ("\n \n", r"empty"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_named_and_never_guessed(text, message):
    with pytest.raises(GridsimError, match=message):
        open_text(text)


@settings(max_examples=600)
@given(
    st.sampled_from([text for text, *_ in FAMILIES.values()]),
    st.integers(0, 60),
    st.integers(0, 60),
    st.text(" \t\n,;|\"'[]()#%.*=-+o015eSGFx\0²٣", max_size=8),
)
def test_damaged_text_gives_a_level_or_a_message(text, at, removed, inserted):
    with contextlib.suppress(GridsimError):
        assert open_text(text[:at] + inserted + text[at + removed :]).level.maps.size


@pytest.mark.parametrize(
    "data",
    [pickle.dumps([[0, 1], [1, 0]]), bytes([0, 1, 1, 0] * 9), gzip.compress(b"S.G", mtime=0), b"%PDF-1.4\n%%%%\n"],
    ids=["pickle", "raw", "gzip", "pdf"],
)
def test_binary_data_is_never_read_as_text(data):
    Path("maze.txt").write_bytes(data)
    with pytest.raises(GridsimError, match="not a text file"):
        open_any("maze.txt")


def test_code_is_never_run():
    with pytest.raises(GridsimError):
        open_text("[[open('ran', 'w'), 0], [0, 1]]")
    assert not Path("ran").exists()


@given(st.binary(max_size=40))
def test_any_bytes_give_a_level_or_a_message(data):
    Path("junk").write_bytes(data)
    with contextlib.suppress(GridsimError):
        assert open_any("junk").level.maps.size
