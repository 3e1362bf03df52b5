"""The event loop: events in, one frame out, and sleep when nothing is happening."""

import math
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Event, FRect

from gridsim.app import keyboard, screen
from gridsim.app.actions import camera, documents, drawing, key_modes, lessons, polling
from gridsim.app.actions.appearance import remember, theme_of
from gridsim.app.autosave import Autosave
from gridsim.app.commands import COMMANDS, command_for
from gridsim.app.layout import SMALLEST, lay_out
from gridsim.app.lessons.workspace import LESSON_SIZE
from gridsim.app.present import PRESENT_SIZE
from gridsim.app.state.app import App
from gridsim.app.widgets.ui import Ui
from gridsim.draw import shapes
from gridsim.draw.canvas import Canvas
from gridsim.draw.theme import SMALL
from gridsim.errors import GridsimError
from gridsim.explain.settings import in_the_windows_terms
from gridsim.i18n import _

_USUAL_SIZE = (1440, 900)
_FRAME_SECONDS = 1 / 60
# Once nothing has moved for a second, the boards are looked at only now and then, until an event or news comes.
_FRAMES_BEFORE_RESTING, _RESTING_LOOKS_EVERY = 60, 10
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_NEEDS_A_FRESH_LAYOUT = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN)


class Window:
    def __init__(self, app: App, scale: float | None = None, size: tuple[int, int] | None = None) -> None:
        """Unless they are given, the scale and the size are the remembered ones, as far as the screen allows."""
        self.app, preferences = app, app.preferences
        self.frame = pygame.Window("gridsim", size or SMALLEST, resizable=True, allow_high_dpi=True, hidden=True)
        dense = screen.room_for(self.frame)[1] >= 1900  # X11 does not say how dense a screen is
        app.appearance.scale = scale or preferences.scale or (2.0 if dense else 1.0)
        if not size:
            usual = _USUAL_SIZE[0] * app.appearance.scale, _USUAL_SIZE[1] * app.appearance.scale
            screen.fit(self.frame, (not scale and preferences.size) or usual)
        self._shown_as, size = (app.appearance.scale, False), self.frame.size
        self.frame.minimum_size = min(SMALLEST[0], size[0]), min(SMALLEST[1], size[1])
        self.frame.show()
        self.frame.set_icon(shapes.logo(64, theme_of(app)))
        self.ui, self.autosave = Ui(self._canvas()), Autosave()
        self.frame_seconds: deque[float] = deque(maxlen=600)
        """How long each recent frame took to make."""
        self._keys_down: dict[int, str | None] = {}
        """With the text box that was open when each went down."""
        self._due, self._windowed_size, self._still_frames = 0.0, size, 0
        pygame.key.set_repeat(350, 40)
        pygame.key.stop_text_input()

    def run(self) -> None:
        while self.app.layers.jobs or not self.app.closing:
            self.tick()
            self.rest()

    def rest(self) -> None:
        """Until the next frame is due."""
        now = time.monotonic()
        self._due = max(self._due + _FRAME_SECONDS, now)
        time.sleep(self._due - now)

    def tick(self) -> None:
        """Events change the state, the state is laid out, and whatever then looks different is painted."""
        began, ui = time.perf_counter(), self.ui
        typed_ahead = ui.typing.key is None
        for event in (events := self._events()):
            if event.type in _NEEDS_A_FRESH_LAYOUT:  # a quick second click must meet what the first one opened
                self._lay_out_if_due()
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                keyboard.normalise(event)
            if typed_ahead:
                ui.typing.catch_up(event)
            self._guarded(self._handle, event)
            if event.type != pygame.MOUSEMOTION or ui.held:
                ui.lay_out_in(0)
        if self._guarded(self._poll) is not False:
            ui.lay_out_in(0)
        resting = not events and ui.layout_due > time.monotonic() and self._still_frames > _FRAMES_BEFORE_RESTING
        self._still_frames += 1
        if resting and self._still_frames % _RESTING_LOOKS_EVERY:
            return
        self._lay_out_if_due()
        if ui.display.repaint(ui.canvas):
            self._still_frames = 0
            self.frame.flip()
            self.frame_seconds.append(time.perf_counter() - began)

    def close(self) -> None:
        """Unless the person asked to close it, something went wrong, and their work is left to be recovered."""
        app = self.app
        lessons.leave(app)
        if app.closing:
            remember(app, size=self._windowed_size if app.appearance.presenting else self.frame.size)
        elif app.session.document.unsaved:
            self.autosave.keep_now(app.session.document.to_save)
        self.autosave.close(keep=not app.closing)
        app.work.close()
        self.frame.destroy()

    def _events(self) -> list[Event]:
        try:  # a higher button is the wheel, which comes as MOUSEWHEEL too
            return [event for event in pygame.event.get() if getattr(event, "button", 0) <= pygame.BUTTON_RIGHT]
        except (UnicodeDecodeError, SystemError):  # pygame cannot make an event of a file name that is not UTF-8
            message = _("That file's name is in an old encoding, so it cannot be dropped. Use Open.")
            self.app.layers.say(message, problem=True)
            self.ui.lay_out_in(0)
            return []

    def _poll(self) -> bool:
        message = self.app.layers.message
        self.autosave.tick(self.app)
        return polling.poll(self.app, in_a_drag=bool(self.ui.held)) or self.app.layers.message is not message

    def _guarded(self, act: Callable[..., object], *arguments: object) -> object:
        try:
            return act(*arguments)
        except GridsimError as error:
            self.app.layers.say(in_the_windows_terms(error), problem=True)
            self.ui.lay_out_in(0)
            return None

    def _handle(self, event: Event) -> None:
        app, ui = self.app, self.ui
        if event.type in _MOUSE_EVENTS:
            density = screen.density(self.frame)
            event.pos = round(event.pos[0] * density), round(event.pos[1] * density)
            event.point = event.pos[0] / ui.canvas.scale, event.pos[1] / ui.canvas.scale
        repeated = event.type == pygame.KEYDOWN and event.key in self._keys_down
        if event.type == pygame.KEYUP:
            self._keys_down.pop(event.key, None)
        elif event.type == pygame.KEYDOWN and self._keys_down.setdefault(event.key, ui.typing.key) != ui.typing.key:
            return  # a held key must not go on to work the box that it opened

        if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            ui.display.invalidate()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE, pygame.DROPFILE):
            ui.let_go()
            ui.typing.close()
            if event.type == pygame.DROPFILE:
                app.layers.dialogs.clear()
                documents.open_level(app, Path(event.file))
            else:
                documents.close(app)
        elif not ui.handle(event) and event.type == pygame.KEYDOWN:
            self._press(event, repeated=repeated)
        if not ui.held and (
            event.type == pygame.MOUSEBUTTONUP or (event.type == pygame.KEYUP and not event.mod & pygame.KMOD_SHIFT)
        ):
            drawing.end_gesture(app)

    def _press(self, event: Event, *, repeated: bool) -> None:
        app, ui = self.app, self.ui
        if event.key == pygame.K_ESCAPE:
            ui.focus = None
            key_modes.escape(app)
        elif app.layers.dialogs:
            if event.key == pygame.K_RETURN and ui.default_action and not repeated:
                ui.default_action()
        elif (guess := ui.regions.get("guess")) and event.unicode and event.unicode in "0123456789.,-":
            ui.activate(guess, event.unicode)
        elif repeated and app.lesson and not app.session.playback.driving and event.key in key_modes.PAGE_KEYS:
            pass  # a clicker's button that is held down must not race through the lesson
        elif not ui.held and key_modes.take_key(app, event):
            ui.focus = None
        elif (command := command_for(event)) and (command.repeats or not repeated):
            ui.let_go()
            ui.focus = None
            app.layers.close_popovers()
            drawing.end_gesture(app)
            if act := command.on(app):
                act()
            elif reason := command.why_off(app):
                app.layers.say(reason)

    def _canvas(self) -> Canvas:
        """The chosen scale, or as much of it as leaves room for the whole interface."""
        surface, appearance = self.frame.get_surface(), self.app.appearance
        wanted = math.inf if appearance.presenting else appearance.scale * screen.density(self.frame)
        least = PRESENT_SIZE if appearance.presenting else SMALLEST
        if self.app.lesson and not appearance.presenting:
            wanted, least = math.inf, LESSON_SIZE
        return Canvas(
            surface, theme_of(self.app), max(min(wanted, surface.width / least[0], surface.height / least[1]), 0.5)
        )

    def _follow_appearance(self) -> None:
        (scale, presented), appearance = self._shown_as, self.app.appearance
        self._shown_as = appearance.scale, appearance.presenting
        if appearance.presenting and not presented:
            self._windowed_size = self.frame.size
            self.frame.set_fullscreen(desktop=True)
        elif presented and not appearance.presenting:
            self.frame.set_windowed()
        if appearance.scale != scale:
            (width, height), ratio = screen.room_for(self.frame), appearance.scale / scale
            screen.fit(self.frame, (self.frame.size[0] * ratio, self.frame.size[1] * ratio))
            if (most := min(width / SMALLEST[0], height / SMALLEST[1])) < appearance.scale:
                message = _("This screen has room for {most} at most. Present, on {key}, goes larger.")
                self.app.layers.say(message.format(most=f"{most:.0%}", key=COMMANDS["present"].shortcuts[0]))

    def _lay_out_if_due(self) -> None:
        """A layout can call for another, as when a new control appears under the pointer."""
        app, ui = self.app, self.ui
        for _attempt in range(2):
            if time.monotonic() < ui.layout_due:
                return
            self._follow_appearance()
            polling.follow_the_run(app)
            ui.begin_layout(self._canvas())
            lay_out(ui, app)
            if app.appearance.shows_frame_times:
                ui.paint_live("frame-times", FRect(100, 112, 360, 24), self._frame_times, _draw_frame_times)
            ui.typing.density = screen.density(self.frame)
            self._guarded(ui.end_layout)
            if "board" in ui.rects:
                camera.set_frame(app, ui.canvas.pixels(ui.rects["board"]), ui.canvas.scale)
            name = app.lesson.lesson.words["name"] if app.lesson else app.session.level.words("name")
            title = f"{'*' * app.own_session.unsaved}{name[:80]} - gridsim".replace("\0", "")
            if self.frame.title != title:
                self.frame.title = title

    def _frame_times(self) -> str:
        ordered = sorted(self.frame_seconds) or [0]
        median, slow = (f"{1000 * ordered[int(share * len(ordered))]:.1f}" for share in (0.5, 0.99))
        return _("Frames: median {median} ms, 99% under {slow} ms").format(median=median, slow=slow)


def _draw_frame_times(canvas: Canvas, text: str) -> None:
    box = FRect(100, 112, canvas.measure(text, SMALL) + 20, 24)
    canvas.box(box, canvas.theme.ink)
    canvas.text(text, *box.center, SMALL, canvas.theme.card, "center")
