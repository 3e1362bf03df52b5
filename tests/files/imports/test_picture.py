import contextlib
import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from gridsim.errors import GridsimError
from gridsim.files.imports import DoubtfulMaze, UnclearPicture, build_level, read_picture
from gridsim.files.opening import load_level
from gridsim.world.mazes import random_maze
from gridsim.world.transitions import build_world


def walls_of(level):
    return build_world(level).wall.reshape(level.shape)


def maze(rows=15, cols=21, seed=0):
    walls = walls_of(random_maze(rows, cols, seed)).copy()
    walls[0, 1] = walls[-1, -2] = False
    return walls


def pixels(walls):
    return Image.fromarray(np.where(walls, 0, 255).astype(np.uint8))


def thin(walls, line, corridor):
    sizes = [np.resize([line, corridor], count) for count in walls.shape]
    return pixels(walls.repeat(sizes[0], 0).repeat(sizes[1], 1))


def read(image, kind="PNG"):
    image.save("maze.txt", kind)
    return load_level("maze.txt")


def drawn(walls, pitch, width):
    """With lines from corner to corner, as a generator draws them."""
    image = Image.new("L", (walls.shape[1] * pitch // 2 + 20, walls.shape[0] * pitch // 2 + 20), 255)
    for row, col in np.argwhere(walls).tolist():
        if (row + col) % 2:
            ends = [(col - col % 2, row - row % 2), (col + col % 2, row + row % 2)]
            ImageDraw.Draw(image).line([(9 + x * pitch // 2, 9 + y * pitch // 2) for x, y in ends], 0, width)
    return image


def with_solution(image):
    image = image.convert("RGB")
    ImageDraw.Draw(image).line([(9, 4), (9, 12)], "red", 3)
    return image


def transparent(image):
    return Image.merge("RGBA", [Image.new("L", image.size)] * 3 + [ImageOps.invert(image)])


STYLES = {
    "pixels": pixels,
    "blocks of 2": lambda walls: thin(walls, 2, 2),
    "blocks of 10": lambda walls: thin(walls, 10, 10),
    "blocks in a margin": lambda walls: ImageOps.expand(thin(walls, 10, 10), 13, 255),
    "scaled roughly": lambda walls: ImageOps.contain(pixels(walls), (500, 500), Image.Resampling.NEAREST),
    "blurred blocks": lambda walls: ImageOps.contain(thin(walls, 10, 10), (333, 333)),
    "hairlines": lambda walls: thin(walls, 1, 9),
    "thin": lambda walls: thin(walls, 2, 14),
    "thickish": lambda walls: thin(walls, 5, 12),
    "thin in a margin": lambda walls: ImageOps.expand(thin(walls, 3, 20), 25, 255),
    "thin and scaled": lambda walls: ImageOps.contain(thin(walls, 2, 14), (777, 777)),
    "drawn": lambda walls: drawn(walls, 16, 2),
    "drawn thickly": lambda walls: drawn(walls, 12, 4),
    "drawn and shrunk": lambda walls: ImageOps.scale(drawn(walls, 16, 2), 0.6),
    "white on black": lambda walls: ImageOps.invert(drawn(walls, 20, 1)),
    "transparent": lambda walls: transparent(thin(walls, 2, 14)),
    "blue on cream": lambda walls: ImageOps.colorize(thin(walls, 2, 14), "#2040d0", "#fff5e0"),
    "with a red line": lambda walls: with_solution(thin(walls, 2, 14)),
}


@pytest.mark.parametrize("size", [(7, 9), (15, 21), (41, 41)])
@pytest.mark.parametrize("style", STYLES)
def test_each_style_gives_the_same_maze(style, size):
    for seed in range(3):
        walls = maze(*size, seed)
        level = read(STYLES[style](walls))
        assert np.array_equal(walls_of(level), walls)
        assert level.tile_at((0, 1)).start and level.tile_at((size[0] - 1, size[1] - 2)).is_goal


@pytest.mark.parametrize("kind", ["JPEG", "GIF", "BMP", "WEBP"])
def test_other_kinds_of_file(kind):
    assert np.array_equal(walls_of(read(thin(maze(), 3, 17), kind)), maze())


@pytest.mark.parametrize("block", [1, 8])
def test_a_grid_with_no_border_keeps_its_open_edges(block):
    walls = np.random.default_rng(0).random((20, 30)) < 0.2
    walls[[0, -1]] = False
    assert np.array_equal(walls_of(read(thin(walls, block, block))), walls)


@pytest.mark.parametrize(
    ("image", "message"),
    [
        (Image.new("1", (6000, 6000)), "million pixels"),
        (drawn(maze(), 20, 3).rotate(2, Image.Resampling.BICUBIC, fillcolor=255), "No grid"),
        (Image.linear_gradient("L"), "does not look like a maze"),
        (pixels(np.random.default_rng(0).random((1100, 40)) < 0.5), "No grid"),
    ],
)
def test_what_is_no_maze_is_refused(image, message):
    with pytest.raises(GridsimError, match=message):
        read(image)


def plotted(inner, *, colour_bar=False):
    """In a frame with ticks, labels and a title, as matplotlib shows an array."""
    image = Image.new("RGB", (inner.width + 160, inner.height + 110), "white")
    image.paste(inner, (70, 50))
    right, bottom, pen = 70 + inner.width, 50 + inner.height, ImageDraw.Draw(image)
    pen.rectangle((70, 50, right, bottom), outline="black")
    pen.text((120, 25), "My maze", "black")
    for x in range(80, right, 40):
        pen.line((x, bottom, x, bottom + 5), "black")
        pen.text((x - 3, bottom + 9), str(x), "black")
    if colour_bar:
        pen.rectangle((right + 25, 30, right + 40, bottom + 20), "grey", "black")
    return image


OPEN_FIELD = np.random.default_rng(0).random((10, 12)) < 0.25


@pytest.mark.parametrize("colour_bar", [False, True])
@pytest.mark.parametrize("walls", [maze(), OPEN_FIELD], ids=["maze", "open"])
def test_a_plot_is_asked_about_with_a_crop_that_reads_rightly(walls, colour_bar):
    with pytest.raises(UnclearPicture, match="--crop 70,50,") as asked:
        read(plotted(thin(walls, 20, 20), colour_bar=colour_bar))
    assert asked.value.crop == (70, 50, 71 + 20 * walls.shape[1], 51 + 20 * walls.shape[0])
    parsed = read_picture(asked.value.image, asked.value.crop)
    assert not parsed.doubt and np.array_equal(walls_of(build_level(parsed, {})), walls)


def test_margins_around_a_grid_with_no_outer_wall_are_not_read_as_floor():
    with pytest.raises(UnclearPicture) as asked:
        read(ImageOps.expand(thin(OPEN_FIELD, 40, 40), 10, 255))
    assert np.array_equal(walls_of(load_level("maze.txt", crop=asked.value.crop)), OPEN_FIELD)


def test_light_walls_are_asked_about():
    with pytest.raises(DoubtfulMaze) as asked:
        read(ImageOps.invert(thin(maze(), 10, 10)))
    assert asked.value.maze.guess == {"light": "wall", "dark": "floor"}
    assert np.array_equal(walls_of(load_level("maze.txt", "light=wall,dark=floor")), maze())


@pytest.mark.parametrize("crop", [(0, 0, 22, 15), (5, 0, 5, 9), (-1, 0, 9, 9)])
def test_a_crop_must_be_within_the_picture(crop):
    with pytest.raises(GridsimError, match="21 × 15 pixels"):
        read_picture(pixels(maze()), crop)


@given(st.integers(0, 300), st.integers(0, 200), st.integers(1, 300), st.integers(1, 200))
def test_any_crop_gives_a_maze_or_a_message(left, top, width, height):
    with contextlib.suppress(GridsimError):
        assert read_picture(plotted(thin(maze(), 20, 20)), (left, top, left + width, top + height)).counts


@given(st.sampled_from(["PNG", "GIF", "BMP", "JPEG"]), st.floats(0, 0.99), st.integers(1, 255), st.booleans())
def test_a_damaged_picture_gives_a_level_or_a_message(kind, where, flip, cut):
    thin(maze(7, 9), 2, 6).save(file := io.BytesIO(), kind)
    data = bytearray(file.getvalue())
    data[int(where**3 * len(data))] ^= flip
    Path("maze").write_bytes(data[: int(where * len(data))] if cut else data)
    with contextlib.suppress(GridsimError):
        assert load_level("maze").maps.size


def test_a_tiff_in_lab_colour():
    lightness = pixels(maze())
    neutral = Image.new("L", lightness.size, 128)
    assert np.array_equal(walls_of(read(Image.merge("LAB", (lightness, neutral, neutral)), "TIFF")), maze())
