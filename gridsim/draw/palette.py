"""A GIF's 255 colours. One set serves every frame, or colours that have not changed would shimmer."""

import numpy as np
import pygame
from PIL import Image

from gridsim.draw.theme import Theme

# One more is left for Pillow, to mark the pixels that are as in the frame before.
_COLOURS, _SHADES = 255, 72
_UNKNOWN = 255
_AT_A_TIME = 4096


class Palette:
    """The colour scale in fine steps, and then what else the sample needs for its tiles and type."""

    def __init__(self, sample: Image.Image, theme: Theme, *, visits: bool) -> None:
        def rgb(*colours: str) -> list[tuple[int, ...]]:
            return [tuple(pygame.Color(colour))[:3] for colour in colours]

        floor, *ends = rgb(theme.floor, *([theme.visited] if visits else [theme.bad, theme.good]))
        flat = rgb(theme.card, theme.wall, theme.grid, theme.ink, theme.muted, theme.agent, theme.goal, theme.pit)
        fixed = np.vstack([flat, *(np.linspace(floor, end, _SHADES).round() for end in ends)])
        others = sample.quantize(_COLOURS - len(fixed), Image.Quantize.MAXCOVERAGE).getpalette() or []
        self._colours = np.vstack([fixed, np.reshape(others, (-1, 3))])[:_COLOURS].astype(np.float32)
        self._nearest = np.full(2**24, _UNKNOWN, np.uint8)

    def apply(self, frame: Image.Image) -> Image.Image:
        """Pillow would match colours by their first six bits alone, and so turn pale shades into bands."""
        pixels = np.frombuffer(frame.tobytes("raw", "RGBX"), "<u4") & 0xFFFFFF
        new = np.unique(pixels[self._nearest[pixels] == _UNKNOWN])
        for part in np.array_split(new, len(new) // _AT_A_TIME + 1):
            rgb = (part[:, None] >> np.array([0, 8, 16]) & 255).astype(np.float32)
            self._nearest[part] = ((self._colours**2).sum(axis=1) - 2 * rgb @ self._colours.T).argmin(axis=1)
        result = Image.frombytes("P", frame.size, self._nearest[pixels].tobytes())
        result.putpalette(self._colours.astype(np.uint8).tobytes())
        return result
