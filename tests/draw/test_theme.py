import itertools

import numpy as np
import pygame
import pytest

from gridsim.draw.colours import contrast, ink_on, value_colours
from gridsim.draw.overlays import ColourScale
from gridsim.draw.theme import DARK, LIGHT

pytestmark = pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
PROTANOPIA = [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]]
DEUTERANOPIA = [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]]


def test_the_contrast_formula(theme):
    assert (contrast("#000000", "#ffffff"), contrast("#767676", "#ffffff")) == pytest.approx((21, 4.54), abs=0.01)


def test_text_meets_wcag_aa(theme):
    pairs = [
        *itertools.product(
            [theme.ink, theme.muted], [theme.page, theme.card, theme.well, theme.note, theme.accent_soft]
        ),
        *itertools.product([theme.estimate, theme.future, theme.reward], [theme.card, theme.well]),
        *itertools.product([theme.accent], [theme.card, theme.note, theme.accent_soft]),
        *itertools.product([*theme.series, theme.danger, theme.note_ink], [theme.card]),
        *((theme.on_accent, fill) for fill in (theme.accent, theme.accent_hover)),
        *((ink_on(fill, theme), fill) for fill in (theme.goal, theme.pit, theme.portal, theme.reward, theme.ice)),
        *((theme.ink, fill) for fill in (theme.good, theme.bad, theme.visited, theme.floor)),
        *((theme.muted, f"#{fill:06x}") for fill in value_colours(np.array([-0.12, 0.12]), ColourScale(-1, 1), theme)),
        (theme.reward, theme.note),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("eyes", [PROTANOPIA, DEUTERANOPIA])
def test_the_board_reads_under_red_green_colour_blindness(theme, eyes):
    def seen(colour):
        return 255 * (np.array(eyes) @ (np.array(pygame.Color(colour)[:3]) / 255) ** 2.2).clip(0, 1) ** (1 / 2.2)

    pairs = [
        (theme.good, theme.bad),
        (theme.goal, theme.pit),
        (theme.estimate, theme.future),
        (theme.good, theme.floor),
        (theme.bad, theme.floor),
    ]
    assert min(np.linalg.norm(seen(first) - seen(second)) for first, second in pairs) > 70
