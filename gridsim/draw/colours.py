"""From values to colours."""

import functools

import numpy as np
import pygame
from numpy.typing import NDArray

from gridsim.draw.theme import Colour, Theme
from gridsim.explain.numbers import round_up
from gridsim.world.tables import best_of, total_of
from gridsim.world.transitions import Counts, Floats

Pixels = NDArray[np.uint32]
SHADES = 255
_SAMPLE = 4096


def pixel(colour: Colour | pygame.Color) -> int:
    """As 0xRRGGBB."""
    return int(pygame.Color(colour)) >> 8


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    return f"#{pixel(pygame.Color(colour).lerp(other, share)):06x}"


def contrast(first: Colour, second: Colour) -> float:
    """WCAG's ratio. Text needs 4.5."""
    channels = np.array([pygame.Color(first)[:3], pygame.Color(second)[:3]]) / 255
    light = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4) @ [
        0.2126,
        0.7152,
        0.0722,
    ]
    return float((light.max() + 0.05) / (light.min() + 0.05))


def ink_on(fill: Colour, theme: Theme) -> Colour:
    return max(theme.on_tile, theme.pupil, key=lambda ink: contrast(ink, fill))


def halfway(first: Pixels, second: Pixels | int) -> Pixels:
    result: Pixels = ((first & 0xFEFEFE) >> 1) + ((second & 0xFEFEFE) >> 1)
    return result


@functools.cache
def _ramp(low: Colour, middle: Colour, high: Colour) -> Pixels:
    # The power lifts small values, so that a step cost shows beside a goal's reward.
    shares = np.linspace(-1, 1, 2 * SHADES + 1).tolist()
    return np.array([pixel(mixed(middle, high if x > 0 else low, abs(x) ** 0.75)) for x in shares], np.uint32)


def value_colours(values: Floats, limit: float, theme: Theme) -> Pixels:
    """Orange at −`limit`, floor at 0, blue at `limit`."""
    shades: NDArray[np.intp] = (
        np.rint(np.nan_to_num(values).clip(-limit, limit) * (SHADES / limit)).astype(np.intp) + SHADES
    )
    return _ramp(theme.bad, theme.floor, theme.good)[shades]


def visit_colours(visits: Counts | Floats, limit: float, theme: Theme) -> Pixels:
    """On a logarithmic scale: the best route gets nearly all the visits."""
    shades: NDArray[np.intp] = (np.log1p(visits.clip(0, limit)) * (SHADES / np.log1p(limit))).astype(np.intp) + SHADES
    return _ramp(theme.floor, theme.floor, theme.visited)[shades]


def value_limit(q: Floats, before: float | None = None) -> float:
    """The end of the colour scale. It fits the cells' best values, so one −100 cliff does not wash out the rest."""
    sample = q[:: len(q) // _SAMPLE | 1]
    finite = np.where(np.isfinite(sample), sample, 0.0)
    reach = float(np.abs(best_of(finite)).max())
    if not reach:
        sizes = np.abs(finite[finite != 0])
        reach = float(np.median(sizes)) if len(sizes) else 1.0
    # A scale that changed as soon as it could would flicker when the values hover at its end.
    if before and before / 3 <= reach <= before * 1.1:
        return before
    return round_up(max(reach, 1e-12))


def most_visits(visits: Counts) -> int:
    """To any one cell. On a large map, of a sample."""
    return int(total_of(visits[:: len(visits) // _SAMPLE | 1]).max())


def visit_limit(visits: Counts) -> float:
    return round_up(max(10, most_visits(visits)))
