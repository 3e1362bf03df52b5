"""Mazes as pictures: dark walls on a light ground, in pixels, in blocks, or as thin lines."""

import contextlib
import io
import warnings

import numpy as np
from PIL import Image, UnidentifiedImageError

from gridsim.errors import GridsimError
from gridsim.files.imports.conventions import read_as, unless_inverted
from gridsim.files.imports.cropping import box_around, framed_box, ink_of
from gridsim.files.imports.errors import Box, UnclearPicture
from gridsim.files.imports.grid import grid_of_indices
from gridsim.files.imports.maze import ParsedMaze
from gridsim.files.imports.picture_grid import find_cells
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE
from gridsim.world.transitions import Mask

MOST_PIXELS = 25_000_000
_FORMATS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "TIFF", "PPM")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")


def decode_picture(data: bytes) -> Image.Image | None:
    """None if it is no picture at all."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            return _on_white(image)
    except UnidentifiedImageError:
        if data.startswith(_SIGNATURES):
            raise _damaged(_("its header cannot be read")) from None
        return None
    except Image.DecompressionBombError:
        raise GridsimError(
            _("The picture has more than {most} million pixels.").format(most=MOST_PIXELS // 10**6)
        ) from None
    except Exception as error:  # Pillow's decoders have no common exception
        if not data.startswith(_SIGNATURES) and not data[:2000].strip(bytes(range(32, 127)) + b"\r\n\t"):
            return None  # text that happens to begin as some format's header does
        raise _damaged(error) from None


def read_picture(image: Image.Image, crop: Box | None = None) -> ParsedMaze:
    """The maze in `crop`, or in the whole picture. Raises `UnclearPicture` if that is not just a maze."""
    if crop and not (0 <= crop[0] < crop[2] <= image.width and 0 <= crop[1] < crop[3] <= image.height):
        message = _("The crop must be left, top, right and bottom, within the picture's {width} × {height} pixels.")
        raise GridsimError(message.format(width=image.width, height=image.height))
    try:
        dark, two_tone = _dark(image.crop(crop) if crop else image)
    except GridsimError as error:
        raise UnclearPicture(str(error), image, None if crop else framed_box(ink_of(image))) from None
    found = find_cells(dark, two_tone)
    if not crop and (box := _likely_crop(image, dark, found[0] if found else None)):
        raise UnclearPicture(_("The picture has axes, words or margins around the maze."), image, box)
    if found is None:
        message = _(
            "No grid of up to {most} × {most} cells can be found in this picture. Crop it to the maze alone, upright."
        )
        raise UnclearPicture(message.format(most=MAX_SIDE), image, None)
    walls, are_light = found
    floor, wall = ("dark", "light") if are_light else ("light", "dark")
    grid = grid_of_indices(walls.astype(np.uint8), [floor, wall])
    maze = read_as(grid, {floor.upper(): "floor", wall.upper(): "wall"}, _("Picture of a maze"))
    return unless_inverted(maze, wall, floor, margin=1.1)


def read_roughly_cropped(image: Image.Image, crop: Box) -> ParsedMaze:
    """As `read_picture`, but it also tries the frame inside `crop`: one made by hand may take in tick marks."""

    def inside_the_frame() -> ParsedMaze | None:
        with contextlib.suppress(UnclearPicture):
            if frame := framed_box(ink_of(part := image.crop(crop))):
                return read_picture(part, frame)
        return None

    try:
        maze = read_picture(image, crop)
    except UnclearPicture:
        if framed := inside_the_frame():
            return framed
        raise
    framed = inside_the_frame()
    return framed if framed and 4 * framed.shape[0] < maze.shape[0] else maze


def _damaged(cause: object) -> GridsimError:
    return GridsimError(_("The picture is damaged: {cause}.").format(cause=cause))


def _likely_crop(image: Image.Image, dark: Mask, cells: Mask | None) -> Box | None:
    """Where the maze is, or None if no crop is needed. `cells` is what the whole picture reads as."""
    ink = ink_of(image)
    everything = box_around(ink)
    # A dark corner is the maze's own wall, unless the whole ground is dark.
    if not everything or (cells is not None and dark[0, 0]):
        return None
    frame = framed_box(ink)
    if not frame:
        # With no outer wall, margins pass for floor on a grid that is too fine.
        inner, width = _cells_in(image.crop(everything)), everything[2] - everything[0]
        is_better = inner is not None and (cells is None or width / inner.shape[1] > 1.3 * image.width / cells.shape[1])
        return everything if is_better else None
    if cells is None:
        return frame
    block = image.width // cells.shape[1]
    if block > 1 and np.array_equal(cells.repeat(block, 0).repeat(block, 1), dark):  # every pixel is explained
        return None
    left, top, right, bottom = frame
    outside = int(ink.sum()) - int(ink[top:bottom, left:right].sum())
    has_labels = np.abs(np.subtract(everything, frame)).max() > 3 and outside < 0.3 * ink.sum()
    has_light_border = np.abs(np.subtract(box_around(dark) or frame, frame)).max() > 3 and not outside
    return frame if has_labels or has_light_border else None


def _cells_in(image: Image.Image) -> Mask | None:
    try:
        found = find_cells(*_dark(image))
    except GridsimError:
        return None
    return found[0] if found else None


def _on_white(image: Image.Image) -> Image.Image:
    """A copy with nothing transparent."""
    if not image.has_transparency_data:
        return image.convert("RGB") if image.mode == "LAB" else image.copy()  # Pillow cannot turn LAB into grey
    see_through, flat = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    flat.paste(see_through, mask=see_through)
    return flat


def _dark(image: Image.Image) -> tuple[Mask, bool]:
    """Its dark pixels, and whether it has just a few shades, as a picture with a pixel to a cell has."""
    if image.mode.startswith(("I", "F")):
        shades = np.asarray(image)
        return np.asarray(shades < max(shades.max(), 1) / 2), True
    grey = image.convert("L")
    if image.mode not in ("1", "L"):
        # Beside black walls, anything in a bright colour is a mark, such as a solution drawn in red.
        bands = [np.asarray(band) for band in image.convert("RGB").split()]
        coloured = np.maximum.reduce(bands) - np.minimum.reduce(bands) > 80
        uncoloured = Image.fromarray(np.where(coloured, np.uint8(255), np.asarray(grey)))
        grey = uncoloured if sum(uncoloured.histogram()[:128]) * 2 > sum(grey.histogram()[:128]) else grey
    counts = np.array(grey.histogram())
    darkest, lightest = np.flatnonzero(counts)[[0, -1]]
    if lightest - darkest < 40:
        return np.full(image.size[::-1], lightest < 128), True
    quarter = (lightest - darkest) // 4
    if counts[darkest + quarter + 1 : lightest - quarter].sum() > counts.sum() * 0.45:
        raise GridsimError(_("This does not look like a maze, which has sharp dark walls on a light ground."))
    # Thin lines go pale when a picture is shrunk.
    thin = counts[: (darkest + lightest) // 2].sum() < counts.sum() * 0.2
    threshold = darkest + (lightest - darkest) * (0.7 if thin else 0.5)
    return np.asarray(np.asarray(grey) < threshold), bool(np.count_nonzero(counts) <= 8)
