import base64
import contextlib
import io
import re
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st

from gridsim.draw import documents, fonts, pictures
from gridsim.draw.canvas import Canvas
from gridsim.draw.figures import Finish, board_figure
from gridsim.draw.overlays import ColourScale, Overlays
from gridsim.draw.panels import Panel
from gridsim.draw.scene import scene_from
from gridsim.draw.theme import GREY, LIGHT
from gridsim.draw.tiles import tile_picture
from gridsim.runs.run import Run
from tests.worlds import level, levels


def figure_of(run, overlays=None, scale=None, **finish):
    return board_figure(
        [Panel(scene_from(run.snapshot(), overlays or Overlays(), scale))], Finish(**finish), longest=300
    )


def svg_of(figure):
    return documents.as_svg(pictures.vectors_of(figure), figure.title)


def texts_of(svg):
    return ["".join(each.itertext()) for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@settings(max_examples=25)
@given(levels(), st.sampled_from(["q", "values", "visits"]), st.sampled_from([LIGHT, GREY]))
def test_the_vectors_look_like_the_pixels(level, fill, theme):
    """SDL's SVG reader draws no text and does not clip, so the comparison leaves out both."""
    run = Run(level)
    run.advance(60 if len(run.world.starts) else 0)
    figure = figure_of(run, Overlays(fill, path=True), theme=theme)
    size = 2 * figure.size[0], 2 * figure.size[1]
    svg = re.sub(r"(?s)<defs>.*?</defs>", "", documents._document(pictures.vectors_of(figure)).decode())
    vectors = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)
    with pytest.MonkeyPatch.context() as patch:
        rendered = fonts.rendered
        patch.setattr(fonts, "rendered", lambda *text: pygame.Surface(rendered(*text).size, pygame.SRCALPHA))
        patch.setattr(Canvas, "clipped", lambda canvas, rect: contextlib.nullcontext())
        tile_picture.cache_clear()
        pixels = pictures.picture_of(figure, size)
    tile_picture.cache_clear()
    first, second = (
        pictures.as_array(pygame.transform.smoothscale_by(each, 0.125)).astype(int) for each in (vectors, pixels)
    )
    assert np.abs(first - second).max() < 40 and np.abs(first - second).mean() < 1.5


def test_a_name_stays_text_and_its_letters_go_with_it():
    name = """<b a="1">&amp; 'x' 迷宫</text>"""
    figure = figure_of(Run(level("S.G").replace(name=name + "\x00")))
    figure = figure._replace(size=(900, 200))
    svg = svg_of(figure)
    assert texts_of(svg)[0].strip() == name and not ElementTree.fromstring(svg).findall(".//{*}b")
    faces = [TTFont(io.BytesIO(base64.b64decode(data))) for data in re.findall(rb"base64,([^)]*)", svg)]
    assert {*map(ord, name)} <= {letter for face in faces for letter in face.getBestCmap()}
    pdf = documents.as_pdf([pictures.vectors_of(figure)], name)
    assert b"NotoSansSC" in pdf and b"/Subtype /Image" not in pdf and max(len(pdf), len(svg)) < 60_000


def test_decimals_are_as_asked_and_fit_between_their_neighbours():
    run = Run(level("S.G"))
    run.q[0], run.q[1] = [0.125, -112.5, 1, -0.001], 0.5
    svg = svg_of(figure_of(run, decimals=2))
    assert {"0.13", "−112.50", "1.00", "0.00", "0.50"} <= {*texts_of(svg)}
    size = int(re.search(r'font-size="(\d+)"[^>]*>−112.50', svg.decode())[1])
    assert fonts.width_of("−112.50", size, "Regular") < 2 * 112 / 2.9


@pytest.mark.parametrize("side", [3, 30, 120])
def test_in_grey_stripes_tell_the_sign(side):
    def picture(value):
        run = Run(level("/".join(["." * side] * side)))
        run.q[:] = value
        figure = figure_of(run, Overlays("values", arrows=False, captions=False), ColourScale(-1, 1), theme=GREY)
        return pictures.as_array(pictures.picture_of(figure, (2 * figure.size[0], 2 * figure.size[1])))

    above, below = picture(0.1), picture(-0.1)
    assert all(np.ptp(each, axis=2).max() <= 1 for each in (above, below))
    assert (below[..., 0] < above[..., 0].astype(int) - 40).mean() > 0.03


def test_a_large_map_has_its_cells_as_a_picture_and_its_words_as_text():
    def images(side):
        svg = svg_of(
            board_figure(
                [Panel(scene_from(Run(level("/".join(["." * side] * side))).snapshot(), Overlays()))], Finish()
            )
        )
        assert "0" in texts_of(svg)
        return svg.count(b"<image")

    assert (images(50), images(51)) == (0, 1)
