"""The app's icon, which is the window's."""

import sys
from pathlib import Path

import pygame

from gridsim.draw import shapes
from gridsim.draw.theme import LIGHT

_PIXELS = 1024


def write_icon(path: Path) -> None:
    """As a PNG, which PyInstaller converts to the system's format. Icons on macOS have a margin."""
    icon = pygame.Surface((_PIXELS, _PIXELS), pygame.SRCALPHA)
    logo = shapes.logo(824 if sys.platform == "darwin" else _PIXELS, LIGHT)
    icon.blit(logo, logo.get_rect(center=icon.get_rect().center))
    pygame.image.save(icon, path)
