import contextlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim.errors import GridsimError
from gridsim.files.level_file import parse_level
from gridsim.files.level_writer import format_level, save_level
from gridsim.files.opening import load_level
from gridsim.world.level import GOAL, START
from gridsim.world.schema import Tile
from tests.worlds import level, levels

CLEAN = """name = "Café"
about = "A small room, with a goal in it."
map = '''
S . #
. C G
'''
[tiles]
C = { reward = -2, then = "restart" }
[agent]
alpha = 0.25
"""


@given(levels(), st.text(max_size=30))
def test_what_is_written_is_read_back(level, name):
    level = level.replace(name=name.replace("\r", ""))
    assert parse_level(format_level(level)).same_as(level)


def test_changes_translations_and_long_symbols_survive():
    more = "[[changes]]\nat_step = 9\nmap = 'S +10 .'\n[[changes]]\nat_step = 4\nmap = 'S # G'\n[zh]\nname = '走廊'"
    again = parse_level(format_level(level("S . +10", tiles='"+10" = {reward = 10}', more=more)))
    assert again.change_steps == (4, 9)
    assert again.tile_at((0, 1), 2) == Tile(reward=10)
    assert again.translations == {"zh": {"name": "走廊"}}


def test_a_single_column_with_a_long_symbol_survives():
    wide = level("S ./+10 .", tiles='"+10" = {reward = 10}')
    column = wide.replace(maps=wide.maps[:, :, :1])
    assert parse_level(format_level(column)).same_as(column)


def test_a_legend_entry_replaces_the_built_in_meaning_whole():
    assert level("SG", tiles='G = {then = "end"}').tile_at((0, 1)).reward is None
    assert level("SG").tiles[2:4] == [START, GOAL]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("S . #", "\n  s\t.  #  \n").encode(),
        CLEAN.replace("[agent]\nalpha", "[Agent]\nALPHA").replace("restart", "Restart").encode(),
    ],
)
def test_files_as_people_save_them(data):
    Path("saved.toml").write_bytes(data)
    assert load_level("saved.toml").same_as(parse_level(CLEAN))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("alpha", "alpah", r"Line 10 \(agent.alpah\).*Did you mean alpha"),
        ("0.25", "0", r"Line 10 .*above 0 and at most 1"),
        ("0.25", "nan", r"Line 10 .*alpha is nan"),
        ("-2", "inf", r"Line 8 \(tiles.C.reward\)"),
        ("0.25", "true", r"Line 10 .*a number"),
        ("alpha = 0.25", 'algorithm = "ppo"', r"Line 10 .*no algorithm called 'ppo'"),
        (". C G", ". Z G", r"Line 5 .*symbol 'Z' at row 1, column 1"),
        (". C G", ". C", r"Line 5 .*ragged: row 1 is 2 wide"),
        ('"restart"', '"teleport"', r"Line 8 .*needs to"),
        ('"restart"', '"teleport", to = [2, 0]', r"Line 8 .*outside the map"),
        ("name", "format = 2\nnews = 1\nname", r"Line 1 .*Update gridsim"),
        ("name", "nmae", r"Line 1 .*Did you mean name"),
        ("0.25", "", r"not valid TOML.*line 10"),
        ("S . #\n. C G", "." * 1025, r"more than 1024"),
        ("S . #\n. C G", ".\n" * 1025, r"1 to 1024 rows"),
        ("S . #\n. C G", "", r"empty"),
        ("[agent]", "[[changes]]\nat_step = 1\nmap = 'SG'\n[agent]", r"Line 11 .*same size"),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, message):
    with pytest.raises(GridsimError, match=message):
        parse_level(CLEAN.replace(old, new))


@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.text("[]{}=\"'\n .,-0199SGe#", max_size=6))
def test_damage_gives_a_level_or_a_message(at, removed, inserted):
    with contextlib.suppress(GridsimError):
        assert parse_level(CLEAN[:at] + inserted + CLEAN[at + removed :]).maps.size


def test_a_failed_save_leaves_the_old_file_and_no_litter(monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    Path("mine.toml").write_text("old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(GridsimError, match="No space left"):
        save_level(level("SG"), Path("mine.toml"))
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("mine.toml", "old")]


@pytest.mark.parametrize("name", ["Maze 7×7", "é", "迷宫", "α", "👩‍🔬"])
def test_a_name_comes_back_from_disk_however_short(name):
    save_level(level("S.#/..G").replace(name=name), Path("named.toml"))
    assert load_level("named.toml").name == name
