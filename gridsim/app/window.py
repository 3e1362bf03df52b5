"""The event loop: events in, one frame out, and sleep when nothing is happening."""

import math
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Event, FRect

from gridsim.app import keyboard, screen
from gridsim.app.actions import documents, own_agents
from gridsim.app.actions.appearance import toggle_presenting
from gridsim.app.actions.key_modes import take_key
from gridsim.app.autosave import Autosave
from gridsim.app.commands import COMMANDS, command_for
from gridsim.app.dialogs.frame import DEFAULT, Answer, ask
from gridsim.app.layout import SMALLEST, draw_window
from gridsim.app.model.bench import Bench
from gridsim.app.panels import presentation
from gridsim.app.ui.spots import Ui
from gridsim.draw import shapes
from gridsim.draw.canvas import Canvas
from gridsim.draw.theme import SMALL
from gridsim.errors import GridsimError
from gridsim.explain.hints import outcome_words
from gridsim.i18n import _, language

_USUAL_SIZE = (1440, 900)
_FRAME_SECONDS = 1 / 60
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_CHANGES_LAYOUT = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.DROPFILE)


class Window:
    def __init__(self, bench: Bench, scale: float | None = None, size: tuple[int, int] | None = None) -> None:
        """Unless they are given, the scale and the size are the remembered ones, as far as the screen allows."""
        self.bench, preferences = bench, bench.preferences
        self.frame = pygame.Window("gridsim", size or SMALLEST, resizable=True, allow_high_dpi=True, hidden=True)
        dense = screen.room_for(self.frame)[1] >= 1900  # X11 does not say how dense a screen is
        bench.scale = scale or preferences.scale or (2.0 if dense else 1.0)
        if not size:
            usual = _USUAL_SIZE[0] * bench.scale, _USUAL_SIZE[1] * bench.scale
            screen.fit(self.frame, (not scale and preferences.size) or usual)
        self._shown_as, size = (bench.scale, False, language()), self.frame.size
        self.frame.minimum_size = min(SMALLEST[0], size[0]), min(SMALLEST[1], size[1])
        self.frame.show()
        self.frame.set_icon(shapes.logo(64, bench.theme))
        self.ui = Ui(self._canvas())
        self.frame_seconds: deque[float] = deque(maxlen=600)
        """How long each recent frame took to make."""
        self._keys_down: dict[int, str | None] = {}
        """With the text box that was open when each went down."""
        self._was_busy = True
        self._due = 0.0
        self._windowed_size = size
        self.autosave = Autosave()
        self._examined = 0
        self._toast: object = None
        pygame.key.set_repeat(350, 40)
        pygame.key.stop_text_input()

    def run(self) -> None:
        while self.bench.jobs or not self.bench.closing:
            self.tick()
            self.rest()

    def rest(self) -> None:
        """Until the next frame is due."""
        now = time.monotonic()
        self._due = max(self._due + _FRAME_SECONDS, now)
        time.sleep(self._due - now)

    def tick(self) -> None:
        """Handles what has happened, and draws a frame if anything has changed."""
        began, events, stale = time.perf_counter(), self._events(), False
        typed_ahead = self.ui.typing.key is None
        for event in events:
            if getattr(event, "button", 0) > pygame.BUTTON_RIGHT:  # the wheel, which comes as MOUSEWHEEL too
                continue
            if stale and event.type in _CHANGES_LAYOUT:  # a quick second click must meet what the first one opened
                self._draw()
                stale = False
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                keyboard.normalise(event)
            if typed_ahead:
                self.ui.typing.catch_up(event)
            self._guarded(self._handle, event)
            stale = stale or event.type in _CHANGES_LAYOUT
        if self._poll() or events or time.monotonic() >= self.ui.wake_at:
            self._draw()
            self.frame.flip()
            self.frame_seconds.append(time.perf_counter() - began)

    def close(self) -> None:
        """Unless the person asked to close it, something went wrong, and their work is left to be recovered."""
        bench = self.bench
        if bench.closing:
            bench.remember(
                size=self._windowed_size if bench.presenting else self.frame.size,
                **{key: getattr(bench.overlays, key) for key in ("fill", "arrows", "path", "key")},
            )
        elif bench.editor.unsaved:
            self.autosave.keep_now(bench.editor.furthest)
        self.autosave.close(keep=not bench.closing)
        bench.end_contest()
        bench.transport.worker.close()
        self.frame.destroy()

    def _events(self) -> list[Event]:
        try:
            return pygame.event.get()
        except (UnicodeDecodeError, SystemError):  # pygame cannot make an event of a file name that is not UTF-8
            self.bench.say(
                _("That file's name is in an old encoding, so it cannot be dropped. Use Open."), problem=True
            )
            return []

    def _poll(self) -> bool:
        """Takes in what other threads have done. Returns whether there is something new to show."""
        bench, worker = self.bench, self.bench.transport.worker
        busy, was_busy = worker.busy or bool(bench.jobs), self._was_busy
        news = bool(worker.problems or worker.news)
        self._was_busy = busy
        own_agents.reload_if_saved(bench)
        self.autosave.tick(bench)
        if bench.demonstration and bench.demonstration.over:
            bench.say(bench.demonstration.words)
            bench.demonstration, news = None, True
        if bench.jobs and bench.jobs[0].done and not self.ui.held:
            try:
                bench.jobs.pop(0).finish()
            except GridsimError as error:
                ask(bench, _("That did not work"), str(error), [Answer("ok", _("OK"))])
        news |= bool(bench.contest and bench.contest.poll())
        for problems in (worker.problems, bench.contest.problems if bench.contest else None):
            while problems:
                if not isinstance(problem := problems.popleft(), GridsimError):
                    raise problem
                bench.say(str(problem), problem=True)
        while worker.news:
            bench.say(outcome_words(*worker.news.popleft()))
        news |= bool(bench.planning and bench.planning.poll()) or self._examined != worker.examiner.version
        self._examined = worker.examiner.version
        news |= bench.toast is not self._toast
        self._toast = bench.toast
        return bench.follow_the_run() or was_busy or busy or news

    def _guarded(self, act: Callable[..., object], *arguments: object) -> None:
        try:
            act(*arguments)
        except GridsimError as error:
            self.bench.say(str(error), problem=True)

    def _handle(self, event: Event) -> None:
        bench, ui = self.bench, self.ui
        if event.type in _MOUSE_EVENTS:
            density = screen.density(self.frame)
            event.pos = round(event.pos[0] * density), round(event.pos[1] * density)
            event.point = event.pos[0] / ui.canvas.scale, event.pos[1] / ui.canvas.scale
        repeated = event.type == pygame.KEYDOWN and event.key in self._keys_down
        if event.type == pygame.KEYUP:
            self._keys_down.pop(event.key, None)
        elif event.type == pygame.KEYDOWN and self._keys_down.setdefault(event.key, ui.typing.key) != ui.typing.key:
            return  # a held key must not go on to work the box that it opened

        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE, pygame.DROPFILE):
            ui.let_go()
            ui.typing.close()
            if event.type == pygame.DROPFILE:
                bench.dialogs.clear()
                documents.open_level(bench, Path(event.file))
            else:
                documents.close(bench)
        elif not ui.handle(event) and event.type == pygame.KEYDOWN:
            self._press(event, repeated=repeated)
        if not ui.held and event.type in (pygame.MOUSEBUTTONUP, pygame.KEYUP):
            bench.editor.end_gesture()

    def _press(self, event: Event, *, repeated: bool) -> None:
        bench, ui = self.bench, self.ui
        if event.key == pygame.K_ESCAPE:
            self._escape()
        elif bench.dialogs:
            if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and DEFAULT in ui.spots and not repeated:
                ui.activate(ui.spots[DEFAULT])
        elif (guess := ui.spots.get("guess")) and guess.text and event.unicode and event.unicode in "0123456789.,-":
            ui.typing.open(ui.canvas, guess.key, guess.rect, guess.text, event.unicode)
        elif not ui.held and take_key(bench, event):
            ui.focus = None
        elif (command := command_for(event)) and (command.repeats or not repeated):
            ui.let_go()
            bench.popover = None
            ui.focus = None
            if act := command.on(bench):
                act()
            elif command.needs_copies and bench.own:
                bench.say(command.tip_on(bench))

    def _escape(self) -> None:
        bench = self.bench
        if bench.popover:
            bench.popover = None
        elif bench.dialogs:
            bench.close_dialog()
        elif bench.presenting and not (bench.transport.driving or bench.cursor):
            toggle_presenting(bench)
        else:
            bench.cursor = None
            bench.transport.driving, bench.carried_agent = False, None
            bench.stroke = bench.selected = bench.toast = bench.demonstration = bench.toolbox.portal = self.ui.focus = (
                None
            )

    def _canvas(self) -> Canvas:
        """The chosen scale, or as much of it as leaves room for the whole interface."""
        surface = self.frame.get_surface()
        density = screen.density(self.frame)
        wanted, least = (
            (math.inf, presentation.SIZE) if self.bench.presenting else (self.bench.scale * density, SMALLEST)
        )
        scale = min(wanted, surface.width / least[0], surface.height / least[1])
        return Canvas(surface, self.bench.theme, max(scale, 0.5))

    def _follow_appearance(self) -> None:
        (scale, presented, spoken), bench = self._shown_as, self.bench
        self._shown_as = bench.scale, bench.presenting, language()
        if spoken != language():
            self.ui.forget()
        if bench.presenting and not presented:
            self._windowed_size = self.frame.size
            self.frame.set_fullscreen(desktop=True)
        elif presented and not bench.presenting:
            self.frame.set_windowed()
        if bench.scale != scale:
            width, height = screen.room_for(self.frame)
            screen.fit(self.frame, (self.frame.size[0] * bench.scale / scale, self.frame.size[1] * bench.scale / scale))
            if (most := min(width / SMALLEST[0], height / SMALLEST[1])) < bench.scale:
                bench.say(
                    _("This screen has room for {most} at most. Present, on {key}, goes larger.").format(
                        most=f"{most:.0%}", key=COMMANDS["present"].shortcuts[0]
                    )
                )

    def _draw(self) -> None:
        bench, ui = self.bench, self.ui
        bench.follow_the_run()
        self._follow_appearance()
        ui.begin_frame(self._canvas())
        ui.typing.density = screen.density(self.frame)
        draw_window(ui, bench)
        self._guarded(ui.end_frame)
        if bench.shows_frame_times and self.frame_seconds:
            self._draw_frame_times()
        title = f"{'*' if bench.unsaved else ''}{bench.level.words('name')[:80]} - gridsim".replace("\0", "")
        if self.frame.title != title:
            self.frame.title = title

    def _draw_frame_times(self) -> None:
        ordered, canvas = sorted(self.frame_seconds), self.ui.canvas
        median, slow = (f"{1000 * ordered[int(share * len(ordered))]:.1f}" for share in (0.5, 0.99))
        text = _("Frames: median {median} ms, 99% under {slow} ms").format(median=median, slow=slow)
        box = FRect(100, 108, canvas.measure(text, SMALL) + 20, 24)
        canvas.box(box, canvas.theme.ink)
        canvas.text(text, *box.center, SMALL, canvas.theme.card, "center")
