"""The installed command in a real X window, worked with xdotool."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from gridsim.files.map_text import format_map
from gridsim.files.opening import load_level
from tests.app.screen import HEIGHT, WALL, WIDTH, virtual_screen, wait_until

pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") and sys.platform == "linux")
    and not all(map(shutil.which, ["Xvfb", "xdotool", "setxkbmap"])),
    reason="needs Xvfb, xdotool and setxkbmap",
)


@pytest.fixture
def screen():
    with virtual_screen() as screen:
        yield screen


def test_draw_learn_save_and_open_again(screen, open_app):
    twin = open_app()  # the same window without a screen, to ask where things are
    twin.click("menu", "menu:new", "answer:ok")
    with subprocess.Popen([sys.executable, "-m", "gridsim"], env=screen.environment, stderr=subprocess.PIPE) as program:
        try:
            window = screen.wait_for_title("Welcome")
            screen.xdotool("windowmove", window, 0, 0, "windowfocus", "--sync", window, "sleep", 0.5)
            screen.keys("ctrl+n", "Return")
            screen.wait_for_title("My maze")
            screen.xdotool(
                "mousemove", *twin.where((0, 4)), "mousedown", 1, "mousemove", *twin.where((4, 4)), "mouseup", 1
            )
            screen.wait_for_title("*My maze")

            beside_the_start = twin.where((0.2, 0.4))
            assert screen.colour_at(*beside_the_start) == (255, 255, 255)
            screen.keys("t", "space")
            wait_until(lambda: screen.is_blue(beside_the_start))

            screen.keys("space", "ctrl+s")
            screen.xdotool("type", "drawn")
            screen.keys("Return")
            screen.wait_for_title("drawn")
            screen.keys("ctrl+n", "Return")
            screen.wait_for_title("My maze")
            screen.keys("ctrl+o")
            screen.xdotool("type", "drawn.toml")
            screen.keys("Return")
            screen.wait_for_title("drawn")
            time.sleep(0.5)
            assert screen.colour_at(*twin.where((2, 4))) == WALL
        finally:
            program.kill()
        assert b"Traceback" not in program.stderr.read()
    rows = format_map(load_level("drawn.toml")).replace(" ", "").split()
    assert rows == ["S...#.....", *["....#....."] * 4, ".........G"]


# Keys go by X's number for their place: 20 is beside 0, 58 is M on an English keyboard, 52 is Z and 29 is Y.
@pytest.mark.parametrize(("layout", "question_mark", "z"), [("de", 20, 29), ("fr", 58, 25), ("ru", 61, 52)])
def test_other_keyboards(screen, open_app, layout, question_mark, z):
    twin = open_app()
    subprocess.run(["setxkbmap", layout], env=screen.environment, check=True)
    with screen.showing(sys.executable, "-m", "gridsim"):
        window = screen.wait_for_title("Welcome")
        screen.xdotool("windowmove", window, 0, 0, "windowfocus", "--sync", window, "sleep", 0.5)
        screen.xdotool("mousemove", *twin.where((0, 6)), "click", 1)
        screen.wait_for_title("*Welcome")
        screen.xdotool("keydown", 37, "key", z, "keyup", 37)
        screen.wait_for_title("Welcome")
        screen.wait_for_colour(wall := twin.where((1, 1)), WALL)
        screen.xdotool("keydown", 50, "key", question_mark, "keyup", 50, "sleep", 1)
        assert screen.colour_at(*wall) != WALL  # the help sheet is over it


@pytest.mark.skipif("WINDOWS_PYTHON" not in os.environ, reason="needs a Windows Python under Wine, set to 150%")
def test_under_wine_at_150_percent_the_window_is_in_reach_and_draws(screen, open_app, tmp_path):
    twin = open_app("corridor", size=(1920, 960), scale=1.5)
    screen.environment["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = f"Z:{tmp_path}"  # with no earlier run's work to restore
    with screen.showing(os.environ["WINDOWS_PYTHON"], "-m", "gridsim", "corridor"):
        window = screen.wait_for_title("Corridor")
        x, y, width, height = screen.geometry(window)
        assert x >= 0 and y >= 0 and (x + width, height) == (WIDTH, 960) and y + height <= HEIGHT - 60
        across, down = twin.where((0.2, 2.4))
        screen.wait_for_colour((x + across, y + down), (255, 255, 255))
        screen.xdotool("mousemove", x + across, y + down, "click", 1, "mousemove", 0, 500)
        screen.wait_for_title("*Corridor")
        screen.wait_for_colour((x + across, y + down), WALL)
