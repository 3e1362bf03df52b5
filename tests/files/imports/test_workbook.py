import contextlib
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Border, Color, PatternFill, Side

from gridsim.errors import GridsimError
from gridsim.files.imports import DoubtfulMaze, workbook
from gridsim.files.map_text import format_map
from gridsim.files.opening import load_level

ROWS = ["######", "#S...#", "####.#", "#G...#", "######"]
BLACK, MARKS = Color("FF000000"), {"S": "S", "G": "G"}


def drawn(values=MARKS, fills=None, at=(1, 1), rows=ROWS):
    book = openpyxl.Workbook()
    for row, symbols in enumerate(rows, at[0]):
        for col, symbol in enumerate(symbols, at[1]):
            cell = book.active.cell(row, col, values.get(symbol))
            if fills and symbol in fills:
                cell.fill = PatternFill("solid", fills[symbol])
    return book


def read(book, **options):
    book.save("maze.xlsx")
    return format_map(load_level("maze.xlsx", **options)).replace(" ", "").split()


STYLES = {
    "codes": ({"#": 1, ".": 0, "S": 2, "G": 3}, None),
    "ones alone": ({"#": 1.0, **MARKS}, None),
    "symbols": ({"#": "#", **MARKS}, None),
    "words": ({"#": "wall", "S": "Start", "G": "Goal"}, None),
    "black": (MARKS, {"#": BLACK}),
    "theme": (MARKS, {"#": Color(theme=1), ".": Color(theme=0)}),
    "tinted": (MARKS, {"#": Color(theme=0, tint=-0.5)}),
    "indexed": (MARKS, {"#": Color(indexed=8), ".": Color(indexed=9)}),
    "two colours": (MARKS, {"#": Color(theme=4), ".": Color("FFFFF2CC"), "S": Color("FF00FF00")}),
    "codes in colour": ({"#": 1, ".": 0, "S": 2, "G": 3}, {"#": BLACK, "G": Color("FFFF0000")}),
}


@pytest.mark.parametrize("at", [(1, 1), (4, 3), (2000, 1500)])
@pytest.mark.parametrize("style", STYLES)
def test_each_style_anywhere_on_the_sheet(style, at):
    assert read(drawn(*STYLES[style], at)) == ROWS


@pytest.mark.parametrize("style", ["codes", "black"])
@pytest.mark.parametrize("notes", [{"A1": "Week 3 maze"}, {"C3": "Maze"}, {"K5": "S is the start", "C11": "by Ann"}])
def test_titles_and_notes_are_left_out(style, notes):
    book = drawn(*STYLES[style], (4, 3))
    for place, text in notes.items():
        book.active[place] = text
    assert read(book) == ROWS


@pytest.mark.parametrize("text", [None, "Exported on Monday"])
def test_an_empty_first_sheet_or_a_cover_is_passed_over(text):
    book = drawn(*STYLES["black"])
    book.active = book.create_sheet("First", 0)
    book.active["A1"] = text
    assert read(book) == ROWS


def test_an_empty_row_is_floor_unless_the_floor_is_written_out():
    assert read(drawn(*STYLES["codes"], rows=["S.#", "   ", "#.G"])) == ["S.#", "#.G"]
    assert read(drawn(*STYLES["black"], rows=["S.#", "   ", "#.G"])) == ["S.#", "...", "#.G"]


def test_marks_in_colour_alone_are_asked_about():
    book = drawn({}, {"#": Color(theme=0, tint=-0.5), "S": Color("FF00B050"), "G": Color(indexed=10)})
    with pytest.raises(DoubtfulMaze) as asked:
        read(book)
    assert asked.value.maze.guess == {"#808080": "wall", "space": "floor", "#00B050": "start", "#FF0000": "goal"}
    assert read(book, legend="#00b050=start,red=goal") == ROWS


def test_a_painted_path_is_not_taken_for_walls():
    with pytest.raises(DoubtfulMaze, match="whether the walls are #FFFF00 or space"):
        read(drawn(MARKS, {".": Color("FFFFFF00")}))


def test_walls_drawn_as_borders_are_refused_and_not_lost():
    book = drawn(rows=["S...", "....", "....", "...G"])
    book.active["B2"].border = Border(left=Side("thick"))
    with pytest.raises(GridsimError, match="cell borders"):
        read(book)


@pytest.mark.parametrize(("cells", "message"), [([], "empty"), (["A1", "AMK1"], "1024"), (["A1", "A999999"], "1024")])
def test_an_empty_or_oversized_sheet(cells, message):
    book = openpyxl.Workbook()
    for place in cells:
        book.active[place] = 1
    with pytest.raises(GridsimError, match=message):
        read(book)


@pytest.mark.parametrize(("name", "size", "message"), [("xl/a.xml", 101 << 20, "over 100 MB"), ("a.npy", 9, "archive")])
def test_a_zip_bomb_and_other_archives(name, size, message):
    with zipfile.ZipFile("maze.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, bytes(size))
    with pytest.raises(GridsimError, match=message):
        load_level("maze.xlsx")


@given(st.sampled_from(["sheet1", "styles", "theme1", "workbook"]), st.floats(0, 0.99), st.text('019AZ"<>', max_size=3))
def test_a_damaged_workbook_gives_a_level_or_a_message(part, where, inserted):
    if not Path("good.xlsx").exists():
        drawn(*STYLES["two colours"]).save("good.xlsx")
    with zipfile.ZipFile("good.xlsx") as good, zipfile.ZipFile("maze.xlsx", "w") as bad:
        for name in good.namelist():
            data = good.read(name)
            at = int(where * len(data))
            bad.writestr(name, data[:at] + inserted.encode() + data[at + 1 :] if part in name else data)
    with contextlib.suppress(GridsimError):
        assert load_level("maze.xlsx").maps.size


@given(st.lists(st.text("#.SG01wn", min_size=1, max_size=5), min_size=1, max_size=5))
def test_any_cells_give_a_level_or_a_message(rows):
    values = {**MARKS, "0": 0, "1": 1, "w": "some words", "n": "Notes"}
    with contextlib.suppress(GridsimError):
        assert read(drawn(values, {"#": BLACK}, rows=rows))


def test_rows_that_the_file_leaves_out_are_not_examined(monkeypatch):
    examined = []
    monkeypatch.setattr(workbook, "check_variety", examined.append)
    assert read(drawn(*STYLES["codes"], at=(50_000, 1))) == ROWS
    assert len(examined) == len(ROWS)


def test_a_missing_style_gives_a_message_and_prints_nothing(capsys):
    drawn().save("good.xlsx")
    with zipfile.ZipFile("good.xlsx") as good, zipfile.ZipFile("maze.xlsx", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(b'name="Normal" xfId="0"', b'name="Normal" xfId="9"'))
    with pytest.raises(GridsimError, match="damaged"):
        load_level("maze.xlsx")
    assert capsys.readouterr().out == ""
