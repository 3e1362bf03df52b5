"""From mouse and keys to whatever was drawn there.

The window is drawn afresh from the model for every frame. While drawing, a control leaves a `Spot` that says
what a click, a drag or a key does there, so no control has state of its own to go stale.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, cast

import pygame
from pygame import Event, FRect

from gridsim.app.ui.typing_box import Text, TypingBox
from gridsim.draw.canvas import Canvas
from gridsim.draw.theme import SMALL, Theme

_TIP_DELAY = 0.5
Kept = TypeVar("Kept")


class Pointer(NamedTuple):
    x: float
    y: float
    phase: Literal["press", "move", "release"]
    button: int
    mods: int


class Wheel(NamedTuple):
    x: float
    y: float
    mods: int


@dataclass
class Spot:
    key: str
    rect: FRect
    click: Callable[[], object] | None = None
    drag: Callable[[Pointer], object] | None = None
    wheel: Callable[[Wheel], object] | None = None
    keys: Callable[[Event], bool] | None = None
    """Called while the spot has the keyboard's focus. Returns whether it used the key."""
    text: Text | None = None
    tip: str = ""
    see_through: bool = False
    """A press goes on to the spot below, after `click`."""
    reach: FRect = field(init=False)
    """The part of `rect` that is not scrolled out of sight."""

    @property
    def focusable(self) -> bool:
        return bool(self.keys or self.text or (self.click and self.rect and not self.key.startswith(("veil", "close"))))


class Ui:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.spots: dict[str, Spot] = {}
        self.pointer = (-1.0, -1.0)
        self.mods = 0
        self.hovered: str | None = None
        self.held: Spot | None = None
        self.focus: str | None = None
        self.typing = TypingBox()
        self.wake_at = 0.0
        self._button = 0
        self._to_open: str | None = None
        """A text box that Tab has reached. It opens once it is drawn, in sight and with its present text."""
        self._hovered_since = 0.0
        self._memory: dict[str, Any] = {}

    @property
    def theme(self) -> Theme:
        return self.canvas.theme

    def remember(self, key: str, first: Callable[[], Kept]) -> Kept:
        """Something that outlives a frame but is no part of the model, such as how far a list is scrolled."""
        if key not in self._memory:
            self._memory[key] = first()
        return cast(Kept, self._memory[key])

    def forget(self) -> None:
        self._memory.clear()

    def wake_in(self, seconds: float) -> None:
        """Asks for another frame even if nothing happens."""
        self.wake_at = min(self.wake_at, time.monotonic() + seconds)

    def begin_frame(self, canvas: Canvas) -> None:
        self.canvas, self.spots, self.wake_at = canvas, {}, math.inf

    def add(self, spot: Spot) -> bool:
        """Returns whether the pointer is on it."""
        spot.reach = spot.rect.clip(self.canvas.points(self.canvas.surface.get_clip()))
        self.spots[spot.key] = spot
        return spot.key == self.hovered

    def block(self) -> None:
        """Makes all that was drawn so far deaf, for a dialog to go over it."""
        self.spots = {}

    def end_frame(self) -> None:
        self._hover()
        if (spot := self.spots.get(self._to_open or "")) is None or spot.key != self.focus:
            self._to_open = None
        elif spot.reach.h >= spot.rect.h - 1:
            self._to_open = None
            self.activate(spot)
        self.typing.draw(self.canvas, self.spots.get(self.typing.key or ""))
        if self.typing.key:
            self.wake_in(0.03)
        elif spot := self.spots.get(self.focus or ""):
            self.canvas.box(spot.reach.inflate(4, 4), None, self.theme.accent, thickness=2)
        if (spot := self.spots.get(self.hovered or "")) and spot.tip and not self.held and not self.typing.key:
            if (wait := self._hovered_since + _TIP_DELAY - time.monotonic()) <= 0:
                self._draw_tip(spot)
            else:
                self.wake_in(wait)

    def handle(self, event: Event) -> bool:
        """Returns whether the event was used. A mouse event's `point` is its place in points."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.mods = event.mod
        if hasattr(event, "point"):
            self.pointer = event.point
            self._hover()
        if self.typing.key and event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
            self.focus = self.typing.key
        if self.typing.handle(event):
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3 and not self.held:
            self._press(event.button)
        elif event.type == pygame.MOUSEMOTION:
            self._drag("move")
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._button:
            self._release()
        elif event.type == pygame.MOUSEWHEEL:
            wheel = next((spot.wheel for spot in self._under_pointer() if spot.wheel), None)
            if wheel and not self.held:
                wheel(Wheel(event.precise_x, event.precise_y, self.mods))
        elif event.type == pygame.WINDOWLEAVE and not self.held:
            self.pointer = (-1, -1)
        else:
            return event.type == pygame.KEYDOWN and self._key(event)
        return True

    def activate(self, spot: Spot) -> None:
        if spot.text:
            self.typing.open(self.canvas, spot.key, spot.rect, spot.text)
        elif spot.click:
            spot.click()

    def let_go(self) -> None:
        """Ends a drag where it is."""
        try:
            self._drag("release")
        finally:
            self.held = None

    def _under_pointer(self) -> list[Spot]:
        return [spot for spot in reversed(self.spots.values()) if spot.reach.collidepoint(self.pointer)]

    def _hover(self) -> None:
        top = self.held or next((spot for spot in self._under_pointer() if not spot.see_through), None)
        if (top and top.key) != self.hovered:
            self.hovered, self._hovered_since = top.key if top else None, time.monotonic()
            self.wake_in(0)

    def _press(self, button: int) -> None:
        self.focus, self._button, self._hovered_since = None, button, math.inf
        for spot in self._under_pointer():
            if not spot.see_through:
                self.held = spot
                self._drag("press")
                return
            self.activate(spot)

    def _drag(self, phase: Literal["press", "move", "release"]) -> None:
        if self.held and (drag := self.spots.get(self.held.key, self.held).drag):
            drag(Pointer(*self.pointer, phase, self._button, self.mods))

    def _release(self) -> None:
        spot = self.spots.get(self.held.key) if self.held else None
        self.let_go()
        if spot and self._button == pygame.BUTTON_LEFT and spot.reach.collidepoint(self.pointer):
            self.activate(spot)

    def _key(self, event: Event) -> bool:
        spot = self.spots.get(self.focus or "")
        if "veil" in self.spots and not self.spots["veil"].see_through and event.key in (pygame.K_DOWN, pygame.K_UP):
            self._tab(1 if event.key == pygame.K_DOWN else -1)
        elif event.key == pygame.K_TAB:
            self._tab(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif spot and spot.keys and spot.keys(event):
            pass
        elif spot and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.activate(spot)
        else:
            return False
        return True

    def _tab(self, direction: int) -> None:
        keys = [*self.spots]
        in_front = keys[keys.index("popover") :] if "popover" in keys else keys
        order = [key for key in in_front if self.spots[key].focusable][::direction]
        if order:
            self.focus = order[(order.index(self.focus) + 1) % len(order) if self.focus in order else 0]
            self._to_open = self.focus if self.spots[self.focus].text else None

    def _draw_tip(self, spot: Spot) -> None:
        canvas = self.canvas
        width = max(canvas.measure(line, SMALL) for line in canvas.lines(spot.tip, 280, SMALL))
        tip = FRect(0, 0, width + 20, canvas.height_of(spot.tip, 280, SMALL) + 12)
        tip.midtop = spot.reach.centerx, spot.reach.bottom + 6
        if tip.bottom > canvas.area.bottom:
            tip.bottom = spot.reach.top - 6
        tip.clamp_ip(canvas.area.inflate(-8, -8))
        canvas.box(tip, self.theme.ink, radius=6)
        canvas.paragraph(spot.tip, tip.x + 10, tip.y + 6, 280, SMALL, self.theme.card)
