"""Where the maze is in a picture that also has axes, a caption or margins."""

import numpy as np
from PIL import Image, ImageChops

from gridsim.files.imports.errors import Box
from gridsim.files.imports.plausibility import pieces_of
from gridsim.world.transitions import Mask

# Anything smaller is a room in a maze with a pixel to a cell.
_LEAST_SIDE = 40


def ink_of(image: Image.Image) -> Mask:
    """Whatever differs from the colour of the top left corner."""
    colours = image.convert("RGB")
    difference = ImageChops.difference(colours, Image.new("RGB", image.size, colours.getpixel((0, 0))))
    return np.asarray(np.maximum.reduce([np.asarray(band) for band in difference.split()]) > 60)


def box_around(mask: Mask) -> Box | None:
    rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return (int(cols[0]), int(rows[0]), int(cols[-1]) + 1, int(rows[-1]) + 1) if len(rows) else None


def framed_box(ink: Mask) -> Box | None:
    """The rectangle with the most in it: the outer wall or a plot's frame, without ticks, labels or a colour bar."""
    from scipy import ndimage

    pieces, sizes = pieces_of(ink)
    large = np.flatnonzero(sizes > sizes.max() / 50)[:200]
    if not len(large):
        return None
    numbers = np.zeros(len(sizes), np.uint8)
    numbers[large] = np.arange(1, len(large) + 1)
    boxes = [(cols.start, rows.start, cols.stop, rows.stop) for rows, cols in ndimage.find_objects(numbers[pieces])]
    boxes.sort(key=lambda box: (box[2] - box[0]) * (box[3] - box[1]), reverse=True)
    left, top, right, bottom = boxes[0]
    # An entrance and an exit cut the outer wall in two.
    for box in boxes[1:]:
        if box[0] < right and left < box[2] and box[1] < bottom and top < box[3]:
            left, top, right, bottom = min(left, box[0]), min(top, box[1]), max(right, box[2]), max(bottom, box[3])
    inside = ink[top:bottom, left:right]
    rows, cols = (np.flatnonzero(inside.mean(axis=axis) > 0.6).tolist() for axis in (1, 0))
    if not rows or not cols or min(rows[-1] - rows[0], cols[-1] - cols[0]) < max(_LEAST_SIDE, min(inside.shape) * 0.8):
        return None
    frame = left + cols[0], top + rows[0], left + cols[-1] + 1, top + rows[-1] + 1
    return _within(ink, frame) or frame


def _within(ink: Mask, frame: Box) -> Box | None:
    """A maze of thin lines with its own outer wall, which stands clear of the frame."""
    depth = 2 + (frame[2] - frame[0]) // 200
    left, top = frame[0] + depth, frame[1] + depth
    inside = ink[top : frame[3] - depth, left : frame[2] - depth]
    if inside.mean() > 0.3 or any(side.any() for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1])):
        return None
    box = framed_box(inside)
    if not box or (box[2] - box[0]) * (box[3] - box[1]) < inside.size * 0.6:
        return None
    return left + box[0], top + box[1], left + box[2], top + box[3]
