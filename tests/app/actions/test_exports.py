import json
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pandas
import pygame
import pytest

from gridsim.app.scenes import scene_of
from gridsim.draw import animation


def test_an_import_says_what_it_is_and_save_leaves_the_file_alone(app):
    Path("lake.toml").write_text("SF\nHG")
    app.drop("lake.toml")
    assert "FrozenLake map, 2×2" in app.text
    app.press("ctrl+s", "return")
    app.click("answer:replace")
    assert "is left as it is" in app.text and Path("lake.toml").read_text() == "SF\nHG"


def test_pasted_cells_with_no_start_or_goal_invite_placing_them(app):
    pygame.scrap.put_text("0\t0\t0\r\n0\t1\t0\r\n")
    app.press("ctrl+v")
    assert "Table of 0 and 1, 2×3. Click to place the start" in app.text
    app.click((1, 0), (1, 2))
    assert (app.map, app.session.unsaved) == (".../S#G", True)


def test_every_export(app):
    app.learn(300)
    app.click("inspect", (1, 4), "menu", "menu:export", "menu:board")
    app.type("900", into="height")
    app.press("return")
    for key in ("reward", "steps", "right", "cell"):
        app.click("menu", "menu:export", f"menu:{key}", "answer:ok", "answer:ok")
    for key in ("gif", "q-table", "episodes"):
        app.click("menu", "menu:export", f"menu:{key}", "answer:ok")
    app.click("workspace:compare")
    app.until(lambda: app.state.comparison.experiment.share_done == 1)
    app.click(
        "menu",
        "menu:export",
        "menu:compare",
        "answer:ok",
        "answer:ok",
        "menu",
        "menu:export",
        "menu:curves",
        "answer:ok",
    )
    assert len([*Path().iterdir()]) == 10
    assert pygame.image.load("welcome-board.png").height == 900
    assert pandas.read_csv("welcome-q-table.csv").visits.sum() == app.snapshot.progress.steps


def test_a_gif_can_be_cancelled(app, monkeypatch):
    monkeypatch.setattr(animation, "frame_steps", lambda *run: [0] * 10**6)
    app.learn(300)
    app.click("menu", "menu:export", "menu:gif")
    app.settle = app.window.tick
    app.click("answer:ok")
    app.until(lambda: "cancel-job" in app.ui.regions)
    app.click("cancel-job")
    app.until(lambda: not app.state.layers.jobs)
    assert "Cancelled" in app.text and not [*Path().iterdir()]


def test_the_copied_command_gives_the_same_table(open_app):
    Path("it's; mine.toml").write_text("map = 'S..G'\n[agent]\nmax_steps = 9")
    app = open_app("it's; mine.toml")
    app.click("settings", "random_starts")
    app.type("", into="max_steps")
    app.type("-0.5", into="initial_q")
    app.learn(500)
    app.click("menu", "menu:export", "menu:command")
    line = f'"{sys.executable}" -m {pygame.scrap.get_text()} --json'
    printed = subprocess.check_output(line if sys.platform == "win32" else shlex.split(line))
    assert json.loads(printed)["q"][0] == app.snapshot.q.tolist()
    app.type("0.3", into="alpha-entry")
    app.click("menu", "menu:export", "menu:command")
    assert "Save the run" in app.text


def test_the_q_table_is_the_one_on_the_board(open_app):
    app = open_app("corridor")
    app.choose("view", "optimal")
    app.click("menu", "menu:export", "menu:q-table", "answer:ok")
    assert pandas.read_csv("corridor-optimal-q-table.csv").right.tolist() == pytest.approx(
        [0.6561, 0.729, 0.81, 0.9, 1, 0]
    )


def words_in(path):
    return " | ".join("".join(each.itertext()) for each in ElementTree.parse(path).iterfind(".//{*}text"))


def test_the_name_that_is_typed_decides_the_format(app):
    app.click("menu", "menu:export", "menu:board", "answer:ok")
    app.type("x.svg")
    assert [each.name for each in Path().iterdir()] == ["x.svg"] and "before learning" in words_in("x.svg")


def test_a_strip_of_episodes_leaves_the_run_where_it_is(app):
    app.learn(300)
    steps = app.snapshot.progress.steps
    app.click("menu", "menu:export", "menu:board", "format:.svg", "grey", "decimals:3")
    app.type("999999999", into="strip")
    assert "but the run only to" in app.text
    app.type("1, 3", into="strip")
    app.click("answer:ok")
    assert "After 1 episode" in words_in("welcome-strip.svg") and "−0.020" in words_in("welcome-strip.svg")
    assert "#5b95f7" not in Path("welcome-strip.svg").read_text("utf-8") and app.snapshot.progress.steps == steps


def test_plan_exports_its_board_its_chart_a_worksheet_and_its_command(open_app):
    app = open_app("book-grid")
    app.click("workspace:plan")
    app.click(("slip", 0))
    app.press("right", "right", "right")
    for key in ("board", "changes"):
        app.click("menu", "menu:export", f"menu:{key}", "format:.svg", "answer:ok", "answer:ok")
    app.click("menu", "menu:export", "menu:board", "format:.svg")
    app.type("1 4", into="strip")
    app.click("answer:ok", "menu", "menu:export", "menu:worksheet")
    app.type("7", into="sheet")
    app.click("answer:ok", "menu", "menu:export", "menu:command")
    assert "after 3 sweeps · γ = 0.9 · no slip" in words_in("book-grid-board.svg")
    assert "Largest change" in words_in("book-grid-changes.svg") and "After 4 sweeps" in words_in("book-grid-strip.svg")
    assert Path("book-grid-worksheet-7.pdf").read_bytes().startswith(b"%PDF")
    printed = subprocess.check_output([sys.executable, "-m", *pygame.scrap.get_text().split(), "--json"])
    assert json.loads(printed)["values"][0] == scene_of(app.state).q[:4, 0].tolist()


def test_the_next_figure_starts_from_the_choices_of_the_last(app):
    app.click("menu", "menu:export", "menu:board", "format:.svg", "grey", "decimals:3", "answer:ok", "answer:ok")
    app.click("menu", "menu:export", "menu:board", "format:.pdf", "answer:cancel")
    app.click("menu", "menu:export", "menu:board", "answer:ok")
    app.type("again")
    assert Path("again.svg").read_bytes() == Path("welcome-board.svg").read_bytes()
