"""The built app's real window."""

import contextlib
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from gridsim.files.map_text import format_map
from gridsim.files.opening import load_level
from gridsim.lessons.lesson_file import load_lesson
from tests.app.driver import Driver
from tests.app.screen import WALL, wait_until
from tests.student.agents import ON_PANDAS


@contextlib.contextmanager
def started(built, *words):
    """As by a double click: in its own folder, and on Windows with no console."""
    command = ["wine", "start", "/wait", "/unix", *built.window[1:]] if built.under_wine else built.window
    with Path("printed").open("wb") as printed:
        options = {"stdout": printed, "stderr": printed, "start_new_session": True}
        with subprocess.Popen([*command, *words], cwd=built.folder, env=built.environment, **options) as program:
            try:
                yield built.screen
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(program.pid, signal.SIGKILL)
                said = Path("printed").read_text("utf-8", "replace")
                assert "Traceback" not in said, said


def places(screen, window, level, *cells):
    """Where those cells are on the screen, by the same window without one."""
    x, y, *size = screen.geometry(window)
    with Driver(level, size=tuple(size)) as twin:
        return [(x + across, y + down) for across, down in map(twin.where, cells)]


def focus(screen, window):
    screen.xdotool("windowfocus", "--sync", window)


def test_a_double_click_draws_learns_and_saves(built):
    with started(built) as screen:
        window = screen.wait_for_title("Welcome")
        wall, empty, learned = places(screen, window, "welcome", (1, 1), (0, 6), (0.2, 0.4))
        screen.wait_for_colour(wall, WALL)
        focus(screen, window)

        screen.xdotool("mousemove", *empty, "click", 1)
        screen.wait_for_title("*Welcome")
        assert not screen.is_blue(learned)
        screen.keys("t", "space")
        wait_until(lambda: screen.is_blue(learned))

        screen.keys("space", "ctrl+s")
        wait_until(lambda: screen.colour_at(*wall) != WALL)  # the dialog is over it
        screen.xdotool("type", "drawn")
        screen.keys("Return")
        wait_until((saved := built.documents / "drawn.toml").exists)
    assert format_map(load_level(saved)).replace(" ", "").split()[0][6] == "#"


def test_the_tour_shows_an_answer_and_plays_to_its_end(built):
    def after_page_down():
        screen.keys("Page_Down")
        return json.loads(progress.read_bytes())["lessons"]["tour"]

    tour, progress = load_lesson("tour"), built.data / "lessons.json"
    with started(built, "tour") as screen:
        focus(screen, screen.wait_for_title(tour.words["name"]))
        wait_until(progress.exists)
        wait_until(lambda: "shown" in [result["outcome"] for result in after_page_down()["results"].values()])
        wait_until(lambda: after_page_down()["scene"] == len(tour.scenes) - 1)


def test_a_students_agent_steps_in_it(built):
    """Only its low first values can turn the start orange: the level has no penalties."""
    (agent := built.documents / "作业.py").write_text(ON_PANDAS.replace("[0.0]", "[-5.0]"), "utf-8")
    with started(built, "corridor", "--agent", f"Z:{agent}" if built.under_wine else agent) as screen:
        window = screen.wait_for_title("Corridor")
        (start,) = places(screen, window, "corridor", (0.2, 0.4))
        focus(screen, window)

        def is_orange_after_a_step():
            screen.keys("Right")
            red, _, blue = screen.colour_at(*start)
            return red >= blue + 60

        wait_until(is_orange_after_a_step)


def test_on_windows_a_file_that_will_not_open_gets_a_message(built):
    if not built.under_wine:
        pytest.skip("is about Windows")
    with started(built, "no-such-level") as screen:
        wait_until(lambda: "gridsim" in screen.windows())
