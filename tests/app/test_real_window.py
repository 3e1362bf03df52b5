"""The installed command in a real X window, worked with xdotool."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from gridsim.files.map_text import format_map
from gridsim.files.opening import load_level

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI") and not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


class Screen:
    def __init__(self, display):
        self.environment = {key: value for key, value in os.environ.items() if key != "SDL_VIDEODRIVER"}
        self.environment["DISPLAY"] = display

    def xdotool(self, *words):
        done = subprocess.run(
            ["xdotool", *map(str, words)], env=self.environment, capture_output=True, text=True, timeout=60
        )
        return done.stdout.strip()

    def wait_for_title(self, title):
        window, give_up = self.xdotool("search", "--sync", "--class", "gridsim").split()[0], time.monotonic() + 60
        while self.xdotool("getwindowname", window) != f"{title} - gridsim":
            assert time.monotonic() < give_up
            time.sleep(0.1)
        return window

    def keys(self, *keys):
        self.xdotool("key", "--delay", 150, *keys, "sleep", 0.4)

    def colour_at(self, x, y):
        """Xvfb keeps its picture in a file, four bytes a pixel after a header."""
        picture = Path("Xvfb_screen0").read_bytes()[-1440 * 1000 * 4 :]
        blue, green, red = picture[(y * 1440 + x) * 4 :][:3]
        return red, green, blue


@pytest.fixture
def screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x1000x24", "-fbdir", ".", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield Screen(":" + server.stdout.readline().strip())
        server.terminate()


def test_draw_learn_save_and_open_again(screen, open_app):
    twin = open_app()  # the same window without a screen, to ask where things are
    twin.click("new", "answer:ok")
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
            give_up = time.monotonic() + 60
            while (colour := screen.colour_at(*beside_the_start))[2] < colour[0] + 60:  # until it is blue
                assert time.monotonic() < give_up
                time.sleep(0.1)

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
            assert screen.colour_at(*twin.where((2, 4))) == (0x34, 0x3B, 0x4D)
        finally:
            program.kill()
        assert b"Traceback" not in program.stderr.read()
    rows = format_map(load_level("drawn.toml")).replace(" ", "").split()
    assert rows == ["S...#.....", *["....#....."] * 4, ".........G"]
