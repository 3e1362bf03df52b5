"""From values to colours."""

import functools

import numpy as np
import pygame
from numpy.typing import NDArray

from gridsim.draw.overlays import ColourScale
from gridsim.draw.theme import Colour, Theme
from gridsim.explain.numbers import round_up
from gridsim.world.level import Level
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
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    light = linear @ [0.2126, 0.7152, 0.0722]
    return float((light.max() + 0.05) / (light.min() + 0.05))


def ink_on(fill: Colour, theme: Theme) -> Colour:
    return max(theme.on_tile, theme.pupil, key=lambda ink: contrast(ink, fill))


def halfway(first: Pixels, second: Pixels | int) -> Pixels:
    result: Pixels = ((first & 0xFEFEFE) >> 1) + ((second & 0xFEFEFE) >> 1)
    return result


@functools.cache
def _ramp(low: Colour, middle: Colour, high: Colour, power: float) -> Pixels:
    shares = np.linspace(-1, 1, 2 * SHADES + 1).tolist()
    return np.array([pixel(mixed(middle, high if x > 0 else low, abs(x) ** power)) for x in shares], np.uint32)


def value_colours(values: Floats, scale: ColourScale, theme: Theme) -> Pixels:
    """Exactly 0, which is mostly an untried move, has no colour on any scale."""
    (low, high), known = scale, np.nan_to_num(values)
    if theme.hatching:  # darker is further from 0, so 0 has to be the middle
        known, high = known.clip(low, high), max(-low, high)
        low = -high
    shades = np.rint((known.clip(low, high) - low) * (2 * SHADES / (high - low))).astype(np.intp)
    # Around 0 a power below 1 lifts small values, so that a step cost shows beside a goal's reward.
    ramp = _ramp(theme.bad, theme.floor, theme.good, 0.75 if low == -high else 1.4)
    return np.asarray(ramp[np.where(known == 0, SHADES, shades)])


def visit_colours(visits: Counts | Floats, scale: ColourScale, theme: Theme) -> Pixels:
    """On a logarithmic scale: the best route gets nearly all the visits."""
    shares = np.log1p(np.minimum(visits, scale.high)) / np.log1p(scale.high)
    return np.asarray(_ramp(theme.floor, theme.floor, theme.visited, 0.75)[(shares * SHADES).astype(np.intp) + SHADES])


def value_scale(q: Floats, level: Level, before: ColourScale | None = None) -> ColourScale:
    """It fits the cells' best values, so one −100 cliff does not wash out the rest.

    Where the cost of walking outweighs every reward, all values are negative, and the scale covers just those.
    """
    sample = q[:: len(q) // _SAMPLE | 1]
    finite = np.where(np.isfinite(sample), sample, 0.0)
    reach = float(np.abs(best_of(finite)).max())
    if reach <= 1e-9 * np.abs(finite).max():  # a network's 0 is not quite 0
        sizes = np.abs(finite[finite != 0])
        reach = float(np.median(sizes)) if len(sizes) else 1.0
    # A scale that changed as soon as it could would flicker when the values hover at its end.
    limit = -before.low if before and -before.low / 3 <= reach <= -before.low * 1.1 else round_up(max(reach, 1e-12))
    largest_reward = max(0.0, *(tile.reward or 0.0 for tile in level.tiles))
    costs_rule = largest_reward < -level.rules.step_reward * sum(level.shape) / 4 and finite.max() <= largest_reward
    return ColourScale(-limit, min(largest_reward, limit) if costs_rule else limit)


def most_visits(visits: Counts) -> int:
    """To any one cell. On a large map, of a sample."""
    return int(total_of(visits[:: len(visits) // _SAMPLE | 1]).max())


def visit_scale(visits: Counts) -> ColourScale:
    return ColourScale(0, round_up(max(10, most_visits(visits))))
