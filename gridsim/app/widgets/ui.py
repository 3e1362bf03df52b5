"""One window's widgets, as last laid out, and the mouse and keys that go to them.

Widgets are made afresh from the state for each layout, so none has state of its own to go stale. Each leaves behind
what to paint, and a `HitRegion` that says what a click, a drag or a key does there.
"""

import contextlib
import math
import time
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Literal, TypeVar, cast

import pygame
from pygame import Event, FRect, Rect

from gridsim.app.widgets.display import Display, Paint
from gridsim.app.widgets.regions import Action, HitRegion, Pointer, Wheel
from gridsim.app.widgets.typing_box import TypingBox
from gridsim.draw.canvas import Canvas
from gridsim.draw.theme import SMALL, Colour

Kept = TypeVar("Kept")
_TIP_DELAY, _TIP_WIDTH = 0.5, 280
_ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


class Ui:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.display, self.typing = canvas, Display(), TypingBox()
        self.regions: dict[str, HitRegion] = {}
        self.rects: dict[str, FRect] = {}
        """Of every region, even those under a dialog."""
        self.default_action: Action | None = None
        """What Enter does in a dialog."""
        self.menu: FRect | None = None
        """Where the menu is, if one has the keyboard."""
        self.pointer, self.mods = (-1.0, -1.0), 0
        self.hovered: str | None = None
        self.held: HitRegion | None = None
        self.focus: str | None = None
        self.layout_due = 0.0
        self._clip = canvas.area
        self._button = 0
        self._to_open: str | None = None
        """A text field that is to take the keyboard once it is in sight."""
        self._hovered_since = 0.0
        self._earlier_keys: set[str] = set()
        self._memory: dict[str, Any] = {}
        self._kept: dict[str, Any] = {}
        self._kept_before: dict[str, Any] = {}

    def colour(self, name: str) -> Colour:
        """By its name in the theme, or as "#rrggbb"."""
        return name if name.startswith("#") else cast(Colour, getattr(self.canvas.theme, name))

    def remember(self, key: str, first: Callable[[], Kept]) -> Kept:
        """Something that outlives a layout but is no part of the state, such as how far a list is scrolled."""
        if key not in self._memory:
            self._memory[key] = first()
        return cast(Kept, self._memory[key])

    def keep_while_shown(self, key: str, first: Callable[[], Kept]) -> Kept:
        """As `remember`, for what is large and can be made again: it goes once a layout has not asked for it."""
        if key not in self._kept:
            self._kept[key] = self._kept_before.pop(key) if key in self._kept_before else first()
        return cast(Kept, self._kept[key])

    def lay_out_in(self, seconds: float) -> None:
        """Asks for another layout even if nothing happens."""
        self.layout_due = min(self.layout_due, time.monotonic() + seconds)

    def begin_layout(self, canvas: Canvas) -> None:
        self.canvas, self._clip, self.layout_due = canvas, canvas.area, math.inf
        self._earlier_keys, self.rects = set(self.regions), {}
        self._kept_before, self._kept = self._kept, {}
        self.display.clear()
        self.block_input()

    def block_input(self) -> None:
        """Forgets the hit regions so far, for a dialog to go over them."""
        self.regions, self.default_action, self.menu = {}, None, None

    def add(self, region: HitRegion) -> bool:
        """Returns whether the pointer is on it."""
        region.visible = region.rect.clip(self._clip)
        self.regions[region.key], self.rects[region.key] = region, region.visible
        if region.text and region.text.autofocus and region.key not in self._earlier_keys:
            self.focus = self._to_open = region.key
        return region.key == self.hovered

    def paint(self, rect: FRect, look: Hashable, draw: Callable[[Canvas], object], *, opaque: bool = False) -> None:
        """`look` is all that decides what `draw` paints, besides the place and the theme."""
        if bounds := self._bounds(rect if opaque else rect.inflate(6, 6)):
            self.display.add(Paint(bounds, draw, opaque), (tuple(rect), look))

    def paint_live(
        self,
        key: str,
        rect: FRect,
        look: Callable[[], Kept],
        draw: Callable[[Canvas, Kept], object],
        *,
        opaque: bool = False,
    ) -> None:
        self.display.add_live(key, self._bounds(rect), look, draw, opaque=opaque)

    @contextlib.contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before, self._clip = self._clip, self._clip.clip(rect)
        yield
        self._clip = before

    def end_layout(self) -> None:
        self._hover()
        if (region := self.regions.get(self._to_open or "")) is None or region.key != self.focus:
            self._to_open = None
        elif region.visible.h >= region.rect.h - 1:
            self._to_open = None
            self.activate(region)
        if region := self.regions.get(self.typing.key or ""):
            area = region.visible.union(FRect(region.rect.x, region.rect.y - 30, 600, 30))
            self.paint_live(
                "typing", area, lambda: time.monotonic() // 0.03, lambda canvas, _tick: self.typing.draw(canvas, region)
            )
        elif self.typing.key:
            self.lay_out_in(0)
            self.typing.close()
        else:
            self._place_focus_ring()
            self._place_tip()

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
        if event.type == pygame.MOUSEBUTTONDOWN and not self.held:
            self._press(event.button)
        elif event.type == pygame.MOUSEMOTION:
            self._drag("move")
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._button:
            self._release()
        elif event.type == pygame.MOUSEWHEEL:
            wheel = next((region.wheel for region in self._under_pointer() if region.wheel), None)
            if wheel and not self.held:
                wheel(Wheel(event.precise_x, event.precise_y, self.mods, self.pointer))
        elif event.type == pygame.WINDOWLEAVE and not self.held:
            self.pointer = (-1, -1)
        else:
            return event.type == pygame.KEYDOWN and self._key(event)
        return True

    def activate(self, region: HitRegion, typed: str = "") -> None:
        if region.text:
            self.typing.open(self.canvas, region, typed)
        elif region.click:
            region.click()

    def let_go(self) -> None:
        """Ends a drag where it is."""
        try:
            self._drag("release")
        finally:
            self.held = None

    def _bounds(self, rect: FRect) -> Rect:
        return self.canvas.pixels(rect.clip(self._clip))

    def _under_pointer(self) -> list[HitRegion]:
        return [region for region in reversed(self.regions.values()) if region.visible.collidepoint(self.pointer)]

    def _hover(self) -> None:
        top = self.held or next((region for region in self._under_pointer() if not region.passes_through), None)
        if (top and top.key) != self.hovered:
            self.hovered, self._hovered_since = top.key if top else None, time.monotonic()
            self.lay_out_in(0)

    def _press(self, button: int) -> None:
        self.focus, self._button, self._hovered_since = None, button, math.inf
        for region in self._under_pointer():
            if not region.passes_through:
                self.held = region
                self._drag("press")
                return
            self.activate(region)

    def _drag(self, phase: Literal["press", "move", "release"]) -> None:
        if self.held and (drag := self.regions.get(self.held.key, self.held).drag):
            drag(Pointer(*self.pointer, phase, self._button, self.mods))

    def _release(self) -> None:
        region = self.regions.get(self.held.key) if self.held else None
        self.let_go()
        if region and self._button == pygame.BUTTON_LEFT and region.visible.collidepoint(self.pointer):
            self.activate(region)

    def _key(self, event: Event) -> bool:
        region = self.regions.get(self.focus or "")
        if self.menu and event.key in (pygame.K_DOWN, pygame.K_UP):
            self._tab(1 if event.key == pygame.K_DOWN else -1)
        elif event.key == pygame.K_TAB:
            self._tab(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif region and event.key in _ENTER:
            self.activate(region)
        else:
            return bool(region and region.keys and region.keys(event))
        return True

    def _tab(self, direction: int) -> None:
        keys = [*self.regions]
        in_front = keys[keys.index("popover") :] if "popover" in keys else keys
        if order := [key for key in in_front if self.regions[key].focusable][::direction]:
            self.focus = order[(order.index(self.focus) + 1) % len(order) if self.focus in order else 0]
            self._to_open = self.focus if self.regions[self.focus].text else None

    def _place_focus_ring(self) -> None:
        if region := self.regions.get(self.focus or ""):
            ring = region.visible.inflate(4, 4)
            self.paint(ring, "focus", lambda canvas: canvas.box(ring, None, canvas.theme.accent, thickness=2))

    def _place_tip(self) -> None:
        region, canvas = self.regions.get(self.hovered or ""), self.canvas
        if not (region and region.tip) or self.held:
            return
        if (wait := self._hovered_since + _TIP_DELAY - time.monotonic()) > 0:
            self.lay_out_in(wait)
            return
        width = max(canvas.measure(line, SMALL) for line in canvas.lines(region.tip, _TIP_WIDTH, SMALL))
        tip = FRect(0, 0, width + 20, canvas.height_of(region.tip, _TIP_WIDTH, SMALL) + 12)
        tip.midtop = region.visible.centerx, region.visible.bottom + 6
        if menu := self.menu:  # beside it, so as to cover nothing in it
            tip.midleft = menu.right + 6, region.visible.centery
            tip.right = tip.right if tip.right < canvas.area.right else menu.left - 6
        elif tip.bottom > canvas.area.bottom:
            tip.bottom = region.visible.top - 6
        tip.clamp_ip(canvas.area.inflate(-8, -8))

        def draw(canvas: Canvas) -> None:
            canvas.box(tip, canvas.theme.ink, radius=6)
            canvas.paragraph(region.tip, tip.x + 10, tip.y + 6, _TIP_WIDTH, SMALL, canvas.theme.card)

        self.paint(tip, region.tip, draw)
