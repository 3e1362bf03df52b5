"""Every colour and text size."""

import functools
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Colour = str
Weight = Literal["Regular", "Medium", "SemiBold"]


class Style(NamedTuple):
    size: float
    weight: Weight = "Regular"


TINY = Style(11)
SMALL = Style(12)
BODY = Style(13)
LABEL = Style(13, "Medium")
STRONG = Style(13, "SemiBold")
HEADING = Style(14, "SemiBold")
FIGURE = Style(15, "SemiBold")
TITLE = Style(18, "SemiBold")

RADIUS = 8
GAP = 10


@dataclass(frozen=True)
class Theme:
    page: Colour
    card: Colour
    well: Colour
    line: Colour
    ink: Colour
    muted: Colour
    disabled: Colour
    accent: Colour
    accent_hover: Colour
    accent_soft: Colour
    on_accent: Colour
    note: Colour
    note_ink: Colour
    danger: Colour
    backdrop: Colour
    # The board. Blue is good and orange is bad, everywhere.
    floor: Colour
    grid: Colour
    wall: Colour
    good: Colour
    bad: Colour
    visited: Colour
    goal: Colour
    pit: Colour
    on_tile: Colour
    agent: Colour
    eye: Colour
    pupil: Colour
    ice: Colour
    portal: Colour
    # The terms of the update, in the equation and on the board.
    estimate: Colour
    future: Colour
    reward: Colour
    series: tuple[Colour, ...]
    """For lines that must be told apart, also by the colour-blind."""
    keys: tuple[Colour, ...] = ("#c9304a", "#1f6fd0", "#0d8050", "#9a6d00", "#7d3fd6")
    """Red, blue, green, yellow and purple."""
    least_text: float = 0
    """No text is smaller than this."""
    hatching: Colour | None = None
    """Where there is no hue to tell a sign by, values below 0 have stripes of this."""
    dashes: tuple[tuple[float, ...], ...] = ((),) * 8
    """For each of `series`: the lengths of its dashes and gaps, in thicknesses of the line."""


LIGHT = Theme(
    page="#f3f4f7",
    card="#ffffff",
    well="#f1f3f6",
    line="#dfe3ea",
    ink="#1b2230",
    muted="#5a6476",
    disabled="#b0b7c3",
    accent="#2757e0",
    accent_hover="#1d46bf",
    accent_soft="#e6edfe",
    on_accent="#ffffff",
    note="#fff5df",
    note_ink="#945600",
    danger="#c2341b",
    backdrop="#1b223066",
    floor="#ffffff",
    grid="#dde1e8",
    wall="#343b4d",
    good="#5b95f7",
    bad="#f5875a",
    visited="#4fbfa8",
    goal="#2563d9",
    pit="#cc3f27",
    on_tile="#ffffff",
    agent="#f5a21f",
    eye="#ffffff",
    pupil="#1b2230",
    ice="#0e7fa3",
    portal="#b02a8f",
    estimate="#7c35dd",
    future="#0b7a4b",
    reward="#9c5a00",
    series=("#2757e0", "#b85c00", "#00795c", "#b02a8f", "#4b5565", "#0b7aa6", "#857000", "#6b3fd4"),
)

DARK = Theme(
    page="#11141a",
    card="#1b2029",
    well="#262c38",
    line="#333b4a",
    ink="#eef1f6",
    muted="#aab4c5",
    disabled="#5c6678",
    accent="#86abff",
    accent_hover="#a5c1ff",
    accent_soft="#243354",
    on_accent="#0e1526",
    note="#382d16",
    note_ink="#f5c062",
    danger="#ff917a",
    backdrop="#000000a0",
    floor="#161a22",
    grid="#343c4c",
    wall="#667085",
    good="#2d62c9",
    bad="#ad4a1c",
    visited="#15735f",
    goal="#2f6ae0",
    pit="#c43d26",
    on_tile="#ffffff",
    agent="#f5a21f",
    eye="#ffffff",
    pupil="#1b2230",
    ice="#67cdef",
    portal="#d45cb8",
    estimate="#cba6ff",
    future="#5fd9a0",
    reward="#f2b75a",
    series=("#86abff", "#f5a24f", "#4fd1ab", "#f08ad6", "#c3cbd9", "#67cdef", "#dccb55", "#b79bff"),
)


# For print, in grey alone.
GREY = replace(
    LIGHT,
    well="#f2f2f2",
    line="#d9d9d9",
    ink="#000000",
    muted="#333333",
    disabled="#b3b3b3",
    accent="#000000",
    note_ink="#595959",
    danger="#000000",
    grid="#8c8c8c",
    wall="#3d3d3d",
    good="#a6a6a6",
    bad="#d0d0d0",
    visited="#999999",
    goal="#666666",
    pit="#141414",
    agent="#737373",
    pupil="#000000",
    ice="#737373",
    portal="#595959",
    estimate="#262626",
    future="#404040",
    reward="#595959",
    series=("#000000", "#666666", "#000000", "#666666") * 2,
    keys=("#595959",) * 5,
    hatching="#858585",
    dashes=((), (3, 1.2), (1, 1), (), (6, 1.5), (1, 1), (4, 1, 1, 1), (4, 1, 1, 1)),
)


@functools.cache
def theme_for(*, dark: bool, presenting: bool = False) -> Theme:
    return replace(DARK if dark else LIGHT, least_text=TINY.size if presenting else 0)
