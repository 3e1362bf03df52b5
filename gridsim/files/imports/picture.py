"""Mazes as pictures: dark walls on a light ground, in pixels, in blocks, or as thin lines."""

import io
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from gridsim.errors import GridsimError
from gridsim.files.imports.sketch import Sketch
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE
from gridsim.world.transitions import Floats, Mask

MOST_PIXELS = 25_000_000
_FORMATS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "TIFF", "PPM")
# This share of the picture's edges must lie on a grid's lines for it to be drawn on that grid.
_FIT = 0.97

Places = NDArray[np.intp]


def read_picture(data: bytes) -> Sketch | None:
    """None if it is no picture at all."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            walls = _without_margin(_dark(image))
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise GridsimError(
            _("The picture has more than {most} million pixels.").format(most=MOST_PIXELS // 10**6)
        ) from None
    except GridsimError:
        raise
    except Exception as error:  # Pillow's decoders have no common exception
        if not data[:2000].strip(bytes(range(32, 127)) + b"\r\n\t"):
            return None  # text that happens to begin as some format's header does
        raise GridsimError(_("The picture is damaged: {cause}.").format(cause=error)) from None
    return _on_its_grid(walls)


def _dark(image: Image.Image) -> Mask:
    if image.has_transparency_data and (see_through := image.convert("RGBA")).getchannel("A").getextrema() != (
        255,
        255,
    ):
        image = Image.new("RGB", image.size, "white")
        image.paste(see_through, mask=see_through)
    if image.mode.startswith(("I", "F")):
        shades = np.asarray(image)
        return np.asarray(shades < max(shades.max(), 1) / 2)
    grey = image.convert("L")
    if image.mode not in ("1", "L"):
        # Beside black walls, anything in a bright colour is a mark, such as a solution drawn in red.
        brightest = Image.fromarray(np.maximum.reduce([np.asarray(band) for band in image.convert("RGB").split()]))
        grey = brightest if sum(brightest.histogram()[:128]) * 2 > sum(grey.histogram()[:128]) else grey
    counts = np.array(grey.histogram())
    darkest, lightest = np.flatnonzero(counts)[[0, -1]]
    if lightest - darkest < 40:
        return np.full(image.size[::-1], lightest < 128)
    quarter = (lightest - darkest) // 4
    if counts[darkest + quarter + 1 : lightest - quarter].sum() > counts.sum() * 0.3:
        raise GridsimError(_("This does not look like a maze, which has dark walls on a light ground."))
    return np.asarray(np.asarray(grey) < (darkest + lightest) / 2)


def _without_margin(walls: Mask) -> Mask:
    """Light space is a margin only if it is outside a wall that goes around the maze."""
    rows, cols = np.flatnonzero(walls.any(axis=1)), np.flatnonzero(walls.any(axis=0))
    if not len(rows):
        return walls
    inner = walls[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    depth = 1 + min(inner.shape) // 100
    sides = [side[:depth].any(axis=0).mean() for side in (inner, inner[::-1], inner.T, inner.T[::-1])]
    return inner if min(sides) > 0.45 and np.mean(sides) > 0.7 and min(inner.shape) >= 3 else walls


def _on_its_grid(walls: Mask) -> Sketch:
    # For each line between two rows of pixels, and then two columns: how much of it is an edge.
    edges = [np.count_nonzero(walls[1:] != walls[:-1], axis=1), np.count_nonzero(walls[:, 1:] != walls[:, :-1], axis=0)]
    thickness = _border_thickness(walls)
    places = (
        _thin_lines(walls, edges, thickness, 3.5)
        or _exact_blocks(walls, edges)
        or (thickness > 1 and _thin_lines(walls, edges, thickness, 1.9))
        or _rough_blocks(walls, edges)
    )
    if places:
        walls = walls[np.ix_(*places)]
    elif max(walls.shape) > MAX_SIDE or (thickness > 2 and max(walls.shape) > 300 and _is_coarse(edges, walls)):
        raise GridsimError(
            _("No grid of up to {most} × {most} cells can be found in this picture.").format(most=MAX_SIDE)
        )
    return Sketch(walls.astype(np.uint16), _("Picture of a maze"))


def _border_thickness(walls: Mask) -> float:
    """The commonest depth of wall at the left: in most rows it is the border alone."""
    depths = walls[:: 1 + len(walls) // 400].argmin(axis=1)
    counts = np.bincount(depths[depths > 0], minlength=1)
    return float(np.flatnonzero(counts >= counts.max() / 3)[0])


def _is_coarse(edges: list[NDArray[np.intp]], walls: Mask) -> bool:
    """Mostly empty, with a frame: a drawing on no grid, and not a map with a pixel to a cell."""
    return bool(walls.mean() < 0.2 and edges[0].sum() < walls.size * 0.05)


def _thin_lines(
    walls: Mask, edges: list[NDArray[np.intp]], thickness: float, least_pitch: float
) -> list[Places] | None:
    """n cells between n + 1 lines become 2n + 1 cells. `least_pitch` is in thicknesses."""
    fits = []
    for length, weights in zip(walls.shape, edges, strict=True):
        pitches = (length - thickness) / np.arange(2, MAX_SIDE // 2)
        fits.append(_fitting(weights, pitches[pitches >= max(least_pitch * thickness, 3)], (0, thickness)))
    if not thickness or not (pitches_found := _agreeing(*fits)):
        return None
    return [
        (thickness / 2 + np.arange(2 * round((length - thickness) / pitch) + 1) * pitch / 2).astype(np.intp)
        for length, pitch in zip(walls.shape, pitches_found, strict=True)
    ]


def _exact_blocks(walls: Mask, edges: list[NDArray[np.intp]]) -> list[Places] | None:
    size = int(np.gcd.reduce(np.concatenate([walls.shape, *(np.flatnonzero(weights) + 1 for weights in edges)])))
    if size == 1 or not any(weights.any() for weights in edges) or max(walls.shape) > size * MAX_SIDE:
        return None
    return [np.arange(0, length, size) for length in walls.shape]


def _rough_blocks(walls: Mask, edges: list[NDArray[np.intp]]) -> list[Places] | None:
    """Scaled by a factor that is no whole number, or blurred."""
    fits = []
    for length, weights in zip(walls.shape, edges, strict=True):
        pitches = length / np.arange(3, MAX_SIDE + 1)
        fits.append(_fitting(weights, pitches[pitches >= 3.5], (0,)))
    if min(walls.shape) < 40 or not (pitches_found := _agreeing(*fits)):
        return None
    return [
        ((np.arange(round(length / pitch)) + 0.5) * pitch).astype(np.intp)
        for length, pitch in zip(walls.shape, pitches_found, strict=True)
    ]


def _fitting(weights: NDArray[np.intp], pitches: Floats, offsets: tuple[float, ...]) -> Floats:
    """The pitches, widest first, at which nearly every edge is close to a multiple plus one of the offsets."""
    places = np.flatnonzero(weights)
    if not len(places):
        return pitches[:0]
    pitch = pitches[:, None]
    slack = np.clip(pitch * 0.16 / len(offsets) ** 0.5, 0.55, 2.6)
    near = [np.abs((places + 1 - offset + pitch / 2) % pitch - pitch / 2) <= slack for offset in offsets]
    return np.asarray(pitches[np.logical_or.reduce(near) @ weights[places] >= _FIT * weights.sum()])


def _agreeing(down: Floats, across: Floats) -> tuple[float, float] | None:
    """Cells are about square. Failing that, a picture may have been stretched."""
    pairs = [(first, second) for first in down[:20].tolist() for second in across[:20].tolist()]
    square = [pair for pair in pairs if abs(pair[0] / pair[1] - 1) < 0.08]
    return square[0] if square else pairs[0] if pairs and min(pairs[0]) >= 8 else None
