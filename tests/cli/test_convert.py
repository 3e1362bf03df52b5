import shlex
import sys
from pathlib import Path

import pytest
from PIL import Image

from gridsim.cli import main
from gridsim.files.map_text import format_map
from gridsim.files.opening import load_level

ONES_ARE_FLOOR = "1,1,0,0\n0,1,0,1\n0,1,1,1\n0,0,0,1\n"


def rows(path):
    return format_map(load_level(path)).replace(" ", "").split()


def test_a_legend_a_start_and_a_goal(gridsim):
    Path("a.csv").write_text(ONES_ARE_FLOOR)
    assert gridsim("convert a.csv a.toml --legend 1=floor,0=wall --start 0,0 --goal 3,3").status == 0
    assert rows("a.toml") == ["S.##", "#.#.", "#...", "###G"]


@pytest.mark.parametrize("command", ["solve a.csv", "train a.csv", "render a.csv -o a.png", "convert a.csv a.toml"])
def test_every_command_asks(gridsim, command):
    Path("a.csv").write_text(ONES_ARE_FLOOR)
    result = gridsim(command)
    assert result.status == 2 and "\n  1  8\n  0  8\n" in result.err and not Path("a.toml").exists()
    assert result.err.endswith('gridsim convert a.csv a.toml --legend "1=floor,0=wall"\n')


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$$$$$\n$S  $\n$$$ $\n$!  $\n$$$$$", ["#####", "#S..#", "###.#", "#G..#", "#####"]),
        ("[['=', '=', '='], ['S', ',', ','], ['=', '=', 'G']]", ["###", "S..", "##G"]),
        ("[[-2, -2, 5], [-2, None, -1]]", ["..G+5", ".#-1"]),
    ],
)
def test_the_line_that_it_gives_can_be_pasted(text, expected, monkeypatch, capsys):
    def run(words):
        monkeypatch.setattr(sys, "argv", words)
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0

    Path("my maze.txt").write_text(text)
    assert run(["gridsim", "solve", "my maze.txt"]) == 2
    assert run(shlex.split(capsys.readouterr().err.splitlines()[-1])) == 0
    assert rows("my maze.toml") == expected


def test_the_line_keeps_the_options_that_were_given(gridsim):
    Path("a.csv").write_text(ONES_ARE_FLOOR)
    assert gridsim("convert a.csv b.toml --start 0,0 --force").err.endswith(
        'a.csv b.toml --legend "1=floor,0=wall" --start 0,0 --force\n'
    )


def test_a_crop(gridsim):
    image = Image.new("L", (9, 5), 0)
    image.paste(255, (5, 1, 6, 4))
    image.save("a.png")
    assert gridsim("convert a.png a.toml --crop 4,1,7,4").status == 0 and rows("a.toml") == ["#S#", "#.#", "#G#"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--start 1", "such as 0,3"),
        ("--goal a,b", "--goal is"),
        ("--crop 0,0,2,2", "picture"),
        ("--legend 1", "legend"),
    ],
)
def test_bad_options(gridsim, options, message):
    Path("a.csv").write_text(ONES_ARE_FLOOR)
    result = gridsim(f"convert a.csv a.toml {options}")
    assert result.status == 2 and message in result.err
