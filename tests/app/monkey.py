"""Random clicks, drags, keys, resizes and dropped files, through the real event loop.

For a long run: `python -m tests.app.monkey 200000 SEED [LEVEL [WORKSPACE|lessons]]`.
It waits for the other threads only at each check, which comes after 40 gestures.
"""

import faulthandler
import os
import random
import sys
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
import psutil
import pygame

from gridsim.app.actions import lessons, running
from gridsim.app.dialogs.file_browser import FileBrowser
from gridsim.app.runtime.rate_limiter import TOP_SPEED
from gridsim.app.state.session import Session
from gridsim.app.widgets.ui import Ui
from gridsim.files.gallery import LESSON_IDS
from gridsim.files.level_file import parse_level
from gridsim.files.level_writer import format_level
from gridsim.lessons.lesson_file import load_lesson, parse_lesson
from gridsim.world.policies import drawn_policy
from tests.app.driver import Driver

KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789=-./",
    "space",
    "return",
    "tab",
    "escape",
    "delete",
    "page up",
    "page down",
    "f3",
    "end",
]
KEYS += ["up", "down", "left", "right"] * 4 + ["escape"] * 6 + ["return", "space", "f11"]
TYPED = ["0", "1", "2", "7", "12", "0.3", "-1", "1e9", "1e-300", "nan", "", "x", "1, 2", "random", "迷宫", "<b>", "{0}"]
FILES = {
    "small.toml": "map = 'S.G'",
    "walls.toml": "map = '##'",
    "dot.toml": "map = '.'\n[agent]\ngamma = 1",
    "broken.toml": "map = 'S?",
    "table.csv": "0,1,0\n0,0,0",
    "items.toml": "map = 'KCSDG'\n[tiles]\nK = {key = 'red'}\nD = {door = 'red'}\nC = {reward = 1, once = true}",
    "junk.run": "junk",
    "lesson.toml": """[[scenes]]
        level = 'key-and-door'
        controls = ['run', 'step', 'back', 'episode', 'reset', 'drive', 'wall', 'coin', 'start', 'algorithm', 'slip']
        cell = [0, 2]
        task = { kind = 'arrow', solution.slip = 1 }
        [[scenes]]
        workspace = 'plan'
        controls = ['run', 'step', 'method', 'equation', 'view', 'answer_key', 'erase', 'stay', 'drive', 'seed']
        [[scenes]]
        workspace = 'compare'
        controls = ['run', 'step', 'back', 'chart', 'view', 'wall', 'algorithm', 'gamma', 'speed', 'episode']
        task = 'winner'
        [[scenes]]
        steps = 9
        controls = ['equation', 'chart', 'step', 'back', 'answer_key', 'pit', 'alpha', 'method']
        task = 'update'""",
}
SIZES = [(1024, 640), (1280, 720), (1100, 700), (1440, 900), (700, 500)]


class Monkey:
    """It works in the current folder, and is kept from leaving it."""

    def __init__(self, seed, level="welcome", home=None):
        """After each round of events it goes back to the `home` workspace, if it is given one."""
        for name, text in FILES.items():
            Path(name).write_text(text)
        self.random, self.sent, self.pressed, self.home = random.Random(seed), 0, None, home
        self.app = Driver(level, size=SIZES[0])

    def send(self, events):
        close, activate = Session.close, Ui.activate

        def checked_close(session):
            is_work = session is self.app.state.own_session and session.unsaved
            assert not is_work or self.pressed == "answer:discard", "work was dropped without asking"
            close(session)

        def noted(ui, region, *typed):
            self.pressed = region.key
            activate(ui, region, *typed)

        with (
            mock.patch.object(Session, "close", checked_close),
            mock.patch.object(Ui, "activate", noted),
            mock.patch.object(FileBrowser, "_enter"),
        ):
            while self.sent < events:
                faulthandler.dump_traceback_later(180, exit=True, file=sys.__stderr__)
                if self.home and f"workspace:{self.home}" in self.app.ui.regions:
                    self.app.click(f"workspace:{self.home}")
                self.wander()
                for _ in range(40):
                    self.random.choices([self.click, self.drag, self.press, self.other], [8, 3, 8, 1])[0]()
                    self.app.window.tick()
                self.check()
            faulthandler.cancel_dump_traceback_later()

    def wander(self):
        """Chance alone would seldom get far into a lesson, as so many keys leave one."""
        state = self.app.state
        if self.home == "lessons" or (not self.home and self.random.random() < 0.3):
            own = parse_lesson(FILES["lesson.toml"], "lesson.toml")
            lesson = self.random.choice([*map(load_lesson, LESSON_IDS), own, own])
            lessons.go_to(state, lesson, self.random.randrange(len(lesson.scenes)))
            self.app.until(lambda: not state.layers.jobs or self.app.ui.held)
            state.layers.dialogs.clear()
            self.app.ui.lay_out_in(0)

    def post(self, kind, **attributes):
        self.sent += 1
        pygame.event.post(pygame.Event(kind, attributes))

    def place(self):
        ui = self.app.ui
        spots = [region for region in ui.regions.values() if region.visible]
        rect = (
            ui.regions["board"] if "board" in ui.regions and self.random.random() < 0.3 else self.random.choice(spots)
        ).visible
        return tuple(
            round((start + self.random.random() * size) * ui.canvas.scale) for start, size in (rect[::2], rect[1::2])
        )

    def click(self):
        place = self.place()
        self.post(pygame.MOUSEBUTTONDOWN, pos=place, button=1)
        self.post(pygame.MOUSEBUTTONUP, pos=place, button=1)

    def drag(self):
        place, button = self.place(), self.random.choice([1, 1, 1, 2, 3])
        self.post(pygame.MOUSEBUTTONDOWN, pos=place, button=button)
        for _ in range(self.random.randint(1, 12)):
            place = tuple(each + self.random.randint(-70, 70) for each in place)
            self.post(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(1, 0, 0))
            if self.random.random() < 0.04:
                self.press()
        self.post(pygame.MOUSEBUTTONUP, pos=place, button=button)

    def press(self):
        name, mod = (
            self.random.choice(KEYS),
            self.random.choice([0] * 6 + [pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_LSHIFT]),
        )
        if self.app.state.lesson and name == "escape" and self.random.random() < 0.8:
            name = "page down"
        if self.app.ui.typing.key:
            self.post(pygame.TEXTINPUT, text=self.random.choice(TYPED))
            name, mod = self.random.choice(["return", "return", "tab", "escape"]), 0
        elif self.random.random() < 0.1:
            name, mod = "z", pygame.KMOD_LCTRL
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.post(kind, key=pygame.key.key_code(name), mod=mod, unicode=name if len(name) == 1 else "")

    def other(self):
        lot = self.random.random()
        if lot < 0.5:
            turns = self.random.choice([-3, -1, 1, 3])
            self.post(pygame.MOUSEWHEEL, x=0, y=turns, precise_x=0, precise_y=turns)
        elif lot < 0.7:
            self.post(
                pygame.DROPFILE, file=str(self.random.choice([*sorted(Path().iterdir()), Path("missing")]).absolute())
            )
        elif lot < 0.85:
            self.app.window.frame.size = self.random.choice(SIZES)
            self.post(pygame.WINDOWSIZECHANGED)
        else:
            running.set_speed(self.app.state, self.random.choice([TOP_SPEED, 15, None]))
            self.app.ui.lay_out_in(0)

    def check(self):
        """The run is in the level that is drawn, that level can be saved and read back, and the screen is right."""
        app = self.app
        while app.session.runner.busy:  # a frame may itself ask for more
            app.until(lambda: not app.session.runner.busy)
        assert app.session.runner.report.runs[0].span.last_level is app.session.document.level
        app.window.tick()
        saved = parse_level(format_level(app.level))
        assert saved.same_world(app.level) and np.array_equal(drawn_policy(saved), drawn_policy(app.level))
        if app.state.comparison and not app.state.lesson:
            app.state.comparison.cancel()
        app.check_the_screen()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", XDG_CONFIG_HOME=home, XDG_STATE_HOME=home)
        os.chdir(folder)
        monkey = Monkey(int(sys.argv[2]), *sys.argv[3:])
        try:
            for tenth in range(1, 11):
                monkey.send(int(sys.argv[1]) * tenth // 10)
                print(f"{monkey.sent} events, {psutil.Process().memory_info().rss >> 20} MB", flush=True)
        finally:
            monkey.app.window.close()
