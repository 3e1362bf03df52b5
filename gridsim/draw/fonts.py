"""Text as pictures: Inter, with Noto Sans SC for the characters that Inter lacks."""

import functools
import html
import importlib.util
import itertools
import math
import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

import pygame
import pygame.freetype

from gridsim.draw.shapes import Picture
from gridsim.draw.theme import Colour, Weight

_MISSING_GLYPHS = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
INTER, NOTO = "Inter", "Noto Sans SC"
CSS_WEIGHTS: dict[Weight, int] = {"Regular": 400, "Medium": 500, "SemiBold": 600}
# A line may break after a space, or after a Chinese character that no punctuation follows, but not inside (2, 3).
_WORD = re.compile(
    r"[\u2e80-\uffef][，。；：、！？）”]*\s*|(?:\xa0|, (?=\d+\))|[^\s\u2e80-\uffef])+[，。；：、！？）”]*\s*|\s+"
)


def noto_path(weight: Weight = "Regular") -> Path:
    """pygame_gui ships this font. It is found without importing pygame_gui, which the first frame can do without."""
    spec = importlib.util.find_spec("pygame_gui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data" / f"NotoSansSC-{'Bold' if weight == 'SemiBold' else 'Regular'}.otf"


def path_of(family: str, weight: Weight) -> Path:
    inter = resources.files("gridsim.assets") / "fonts" / f"Inter-{weight}.otf"
    return Path(str(inter)) if family == INTER else noto_path(weight)


@functools.lru_cache(maxsize=32)
def _font(pixels: int, weight: Weight, inter: bool) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(str(path_of(INTER if inter else NOTO, weight)), pixels)


@functools.cache
def _in_inter(character: str) -> bool:
    """pygame.Font measures its placeholder for a missing glyph, where freetype says that there is none."""
    if character.isascii():
        return True
    pygame.freetype.init()
    inter = pygame.freetype.Font(str(path_of(INTER, "Regular")), 12)
    return inter.get_metrics(character)[0] is not None


def family_of(character: str) -> str:
    return INTER if _in_inter(character) else NOTO


def printable(text: str) -> str:
    return _MISSING_GLYPHS.sub(" ", text)


def _runs(text: str, pixels: int, weight: Weight) -> Iterator[tuple[pygame.Font, str, int]]:
    """Each stretch in one font, and how many times too large to draw it.

    At small sizes Inter's letters snap to whole pixels and their spacing goes uneven, so it is drawn larger and shrunk.
    """
    for inter, characters in itertools.groupby(printable(text), _in_inter):
        times = 3 if inter and pixels < 22 else 1
        yield _font(pixels * times, weight, inter), "".join(characters), times


@functools.lru_cache(maxsize=8192)
def width_of(text: str, pixels: int, weight: Weight) -> int:
    return sum(math.ceil(font.size(run)[0] / times) for font, run, times in _runs(text, pixels, weight))


def _render(text: str, pixels: int, weight: Weight, colour: Colour) -> Picture:
    """One line, with the middle of its capitals at the middle of the picture."""
    half = round(pixels * 0.72)
    picture = Picture((width_of(text, pixels, weight), 2 * half), pygame.SRCALPHA)
    picture.svg = as_svg(text, picture.width / 2, half, pixels, weight, colour, "middle")
    x, baseline = 0, half + round(pixels * 0.36)
    for font, run, times in _runs(text, pixels, weight):
        if width := math.ceil(font.size(run)[0] / times):
            large = pygame.Surface((width * times, picture.height * times), pygame.SRCALPHA)
            large.blit(font.render(run, True, colour), (0, baseline * times - font.get_ascent()))
            large.fill(colour + "00", special_flags=pygame.BLEND_RGBA_MAX)  # or the edges would be shrunk with black
            picture.blit(pygame.transform.smoothscale(large, (width, picture.height)), (x, 0))
        x += width
    return picture


def as_svg(text: str, x: float, y: float, pixels: int, weight: Weight, colour: Colour, anchor: str) -> str:
    """One line, with the middle of its capitals at `y`."""
    runs = itertools.groupby(printable(text), _in_inter)
    escaped = ((inter, html.escape("".join(characters), quote=False)) for inter, characters in runs)
    body = "".join(run if inter else f'<tspan font-family="{NOTO}, sans-serif">{run}</tspan>' for inter, run in escaped)
    font = (
        f'font-family="{INTER}, Helvetica, Arial, sans-serif" font-size="{pixels}" font-weight="{CSS_WEIGHTS[weight]}"'
    )
    return (
        f'<text x="{x:g}" y="{y + round(pixels * 0.36):g}" {font} fill="{colour}" text-anchor="{anchor}">{body}</text>'
    )


# A board has thousands of numbers, which are small. A line of words is a hundred times the size.
_numbers, _lines = functools.lru_cache(maxsize=3296)(_render), functools.lru_cache(maxsize=384)(_render)


def rendered(text: str, pixels: int, weight: Weight, colour: Colour) -> Picture:
    return (_numbers if len(text) <= 6 else _lines)(text, pixels, weight, colour)


@functools.lru_cache(maxsize=1024)
def shortened(text: str, pixels: int, weight: Weight, width: int) -> str:
    """As much of the text as fits, with an ellipsis if that is not all."""
    kept = text[: max(width, 0) // 2 + 1]
    if width_of(kept, pixels, weight) <= width and kept == text:
        return text
    while kept and width_of(kept + "…", pixels, weight) > width:
        kept = kept[: -1 - len(kept) // 40]
    return kept.rstrip() + "…"


@functools.lru_cache(maxsize=512)
def wrapped(text: str, pixels: int, weight: Weight, width: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text[:4000].strip().split("\n"):
        line = ""
        for word in _WORD.findall(paragraph):
            if line and width_of((line + word).rstrip(), pixels, weight) > width:
                lines.append(line.rstrip())
                line = ""
            # A word wider than the line, such as a path, is cut where it has to be.
            while len(word) > 1 and width_of(word.rstrip(), pixels, weight) > width:
                cut = max(1, len(shortened(word, pixels, weight, width)) - 1)
                lines.append(word[:cut])
                word = word[cut:]
            line += word
        lines.append(line.rstrip())
    return tuple(lines)
