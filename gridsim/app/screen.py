"""Fitting the window to the screen. Window sizes are in points, which at 150% display scaling are 1.5 pixels."""

import sys

import pygame

Size = tuple[int, int]

# Room for the title bar above the window, and for a taskbar or dock below it.
_TITLE_BAR, _TASKBAR = 32, 48


def density(window: pygame.Window) -> float:
    """Pixels to a point."""
    return window.get_surface().width / window.size[0]


def room_for(window: pygame.Window) -> Size:
    """The largest that the window can be with all of it in reach."""
    width, height = pygame.display.get_desktop_sizes()[0]
    pixels = density(window) if sys.platform == "win32" else 1  # elsewhere, SDL gives the desktop in points
    return int(width / pixels), int(height / pixels) - _TITLE_BAR - _TASKBAR


def fit(window: pygame.Window, wanted: tuple[float, float]) -> None:
    """Gives the window as much of that size as there is room for, in the middle of the screen."""
    width, height = room_for(window)
    size = int(min(wanted[0], width)), int(min(wanted[1], height))
    window.size = size
    window.position = (width - size[0]) // 2, _TITLE_BAR + (height - size[1]) // 2
