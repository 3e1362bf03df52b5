"""A real X screen, worked from outside with xdotool."""

import contextlib
import os
import signal
import subprocess
import time
from pathlib import Path

WIDTH, HEIGHT = 1920, 1080
WALL = 0x34, 0x3B, 0x4D


def wait_until(condition):
    give_up = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.1)
    return found


class Screen:
    def __init__(self, display):
        self.environment = {key: value for key, value in os.environ.items() if key != "SDL_VIDEODRIVER"}
        self.environment["DISPLAY"] = display

    def xdotool(self, *words):
        done = subprocess.run(
            ["xdotool", *map(str, words)], env=self.environment, capture_output=True, text=True, timeout=30
        )
        return done.stdout.strip()

    def windows(self):
        """By title."""
        found = self.xdotool("search", "--onlyvisible", "--class", "gridsim|python").split()
        return {self.xdotool("getwindowname", window): window for window in found}

    def wait_for_title(self, title):
        return wait_until(lambda: self.windows().get(f"{title} - gridsim"))

    def geometry(self, window):
        place = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", window).split())
        return tuple(int(place[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))

    @contextlib.contextmanager
    def showing(self, *command):
        with subprocess.Popen(command, env=self.environment, start_new_session=True) as program:
            try:
                yield
            finally:
                os.killpg(program.pid, signal.SIGKILL)

    def wait_for_colour(self, place, colour):
        wait_until(lambda: self.colour_at(*place) == colour)

    def is_blue(self, place):
        red, _, blue = self.colour_at(*place)
        return blue >= red + 60

    def keys(self, *keys):
        self.xdotool("key", "--delay", 150, *keys, "sleep", 0.4)

    def colour_at(self, x, y):
        """Xvfb keeps its picture in a file, four bytes a pixel after a header."""
        picture = Path("Xvfb_screen0").read_bytes()[-WIDTH * HEIGHT * 4 :]
        blue, green, red = picture[(y * WIDTH + x) * 4 :][:3]
        return red, green, blue


@contextlib.contextmanager
def virtual_screen():
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        f"{WIDTH}x{HEIGHT}x24",
        "-fbdir",
        ".",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield Screen(":" + server.stdout.readline().strip())
        finally:
            server.terminate()
