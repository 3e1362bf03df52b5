"""Works the window as a person would, by posting events to its real loop."""

import contextlib
import time
from unittest import mock

import pygame

from gridsim.app.actions.camera import viewport
from gridsim.app.launch import open_window
from gridsim.app.state import demonstration, playback
from gridsim.draw import fonts
from gridsim.draw.canvas import Canvas
from gridsim.files.map_text import format_map

_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


class Driver:
    def __init__(self, name="welcome", size=(1440, 900), **options):
        self.window = open_window(name, size=size, **options)
        self.state, self.ui = self.window.app, self.window.ui
        pygame.event.clear()
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        self.window.close()

    @property
    def session(self):
        return self.state.session

    @property
    def snapshot(self):
        return self.session.snapshot

    @property
    def viewport(self):
        return viewport(self.state)

    @property
    def level(self):
        return self.session.level

    @property
    def map(self):
        return "/".join(format_map(self.level).replace(" ", "").split())

    @property
    def text(self):
        """All that the next frame says."""
        said = []

        def recorded(original):
            def record(canvas, text, *arguments, **options):
                said.append(text)
                return original(canvas, text, *arguments, **options)

            return record

        with mock.patch.object(Canvas, "text", recorded(Canvas.text)):
            self.ui.display.invalidate()
            self.ui.lay_out_in(0)
            self.window.tick()
        return " ".join(" ".join(said).split())

    def settle(self):
        self.window.tick()
        self.until(lambda: not self._runners_are_busy() and (self.ui.held or not self.state.layers.jobs))
        self.until(
            lambda: (
                self.session.runner.report.running
                or not (self.session.runner.evaluator.busy or self._runners_are_busy())
            )
        )

        self.until(lambda: self.ui.held or not (self.state.lesson and self.state.lesson.check))
        self.until(lambda: not self._runners_are_busy())

    def _runners_are_busy(self):
        return self.session.runner.busy or self.state.runner.busy or self._planner_is_busy()

    def _planner_is_busy(self):
        plan = self.state.planning
        return bool(plan and plan.planner.busy and not plan.playing)

    def until(self, condition):
        give_up = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < give_up
            time.sleep(0.002)
            self.window.tick()
        self.window.tick()

    def check_the_screen(self):
        """Painting only what changed gave the same pixels as painting everything, with the clock stopped."""
        if not self.ui.typing.key:
            stopped = mock.Mock(monotonic=mock.Mock(return_value=time.monotonic()))
            with mock.patch.object(playback, "time", stopped), mock.patch.object(demonstration, "time", stopped):
                self.ui.display.repaint(self.ui.canvas)
                shown = pygame.image.tobytes(self.ui.canvas.surface, "RGB")
                self.ui.canvas.surface.fill("magenta")
                self.ui.display.invalidate()
                self.ui.display.repaint(self.ui.canvas)
            assert pygame.image.tobytes(self.ui.canvas.surface, "RGB") == shown

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, attributes))
        self.settle()

    def where(self, target):
        """A control's key, a cell, or (key, share of its width)."""
        if isinstance(target, str):
            target = target, 0.5
        if isinstance(target[0], str):
            rect, scale = self.ui.regions[target[0]].visible, self.ui.canvas.scale
            assert rect, f"{target[0]} is out of sight"
            return round((rect.x + (rect.w - 1) * target[1]) * scale), round(rect.centery * scale)
        return tuple(map(int, self.viewport.middle(target)))

    def hover(self, target):
        self.post(pygame.MOUSEMOTION, pos=self.where(target), rel=(0, 0), buttons=(0, 0, 0))

    def drag(self, first, *rest, button=1, holding=None):
        if holding:
            self.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=_MODIFIERS[holding], unicode="")
        places = [self.where(target) for target in (first, *rest)]
        self.post(pygame.MOUSEBUTTONDOWN, pos=places[0], button=button)
        for place in places[1:]:
            self.post(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(1, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=places[-1], button=button)
        if holding:
            self.post(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0, unicode="")

    def click(self, *targets):
        for target in targets:
            self.drag(target)

    def choose(self, menu, *items):
        self.click(menu, *(f"menu:{item}" for item in items))
        if self.state.layers.popover and self.ui.menu:
            self.press("escape")

    def wheel(self, target, turns, across=0):
        self.hover(target)
        self.post(pygame.MOUSEWHEEL, x=across, y=turns, precise_x=across, precise_y=turns)

    def press(self, *chords):
        for chord in chords:
            self.press_at_once(chord)

    def press_at_once(self, *chords):
        """With no frame between them, and no time for another thread to catch up."""
        for chord in chords:
            *held, name = chord.split("+") if chord != "+" else [chord]
            key, mod = pygame.key.key_code(name), sum(_MODIFIERS[each] for each in held)
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=name if len(name) == 1 else ""))
            pygame.event.post(pygame.Event(pygame.KEYUP, key=key, mod=0, unicode=""))
        self.settle()

    def type(self, text, into=None):
        if into:
            self.click(into)
        self.post(pygame.TEXTINPUT, text=text)
        self.press("return")

    def present(self, size):
        """On a screen of that size."""
        self.press("f11")
        self.window.frame.set_windowed()
        self.window.frame.size = size
        self.post(pygame.WINDOWSIZECHANGED)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def learn(self, steps):
        """At top speed, for at least that many more steps."""
        goal = self.snapshot.progress.steps + steps
        self.press("t", "space")
        self.until(lambda: self.snapshot.progress.steps >= goal)
        self.press("space", "t")


@contextlib.contextmanager
def texts_cut_short():
    """Gathers each text that is drawn with an ellipsis meanwhile."""
    cut, shortened = set(), fonts.shortened

    def noted(text, *rest):
        if (shown := shortened(text, *rest)) != text:
            cut.add(text)
        return shown

    with mock.patch.object(fonts, "shortened", noted):
        yield cut
