"""Where the mouse and the keyboard have an effect."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pygame import Event, FRect

Action = Callable[[], object]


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
    at: tuple[float, float]


class Text(NamedTuple):
    """What a text field holds, and what becomes of what is typed."""

    value: str
    commit: Callable[[str], object]
    submit: Action | None = None
    """What Enter does, after committing."""
    multiline: bool = False
    autofocus: bool = False
    """It takes the keyboard when it first appears."""
    live: bool = False
    """It commits after every key."""


@dataclass
class HitRegion:
    key: str
    rect: FRect
    click: Action | None = None
    drag: Callable[[Pointer], object] | None = None
    wheel: Callable[[Wheel], object] | None = None
    keys: Callable[[Event], bool] | None = None
    """Called while it has the keyboard's focus. Returns whether it used the key."""
    text: Text | None = None
    tip: str = ""
    passes_through: bool = False
    """A press goes on to the region below, after `click`."""
    tab_stop: bool = True
    visible: FRect = field(init=False)
    """The part of `rect` that is not scrolled out of sight."""

    @property
    def focusable(self) -> bool:
        return self.tab_stop and bool(self.keys or self.text or self.click)
