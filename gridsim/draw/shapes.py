"""Small smooth pictures, drawn from SVG at the size needed. Sizes here are in real pixels."""

import functools
import io
import itertools
import math
import re
from collections.abc import Iterable
from importlib import resources

import pygame

from gridsim.draw.theme import Colour, Theme
from gridsim.world.transitions import OFFSETS, STAY

Point = tuple[float, float]
# `stay` has the square at a cell's bottom right, from this share of its side onwards.
STAY_CORNER = 0.68


class Picture(pygame.Surface):
    """It keeps the SVG of what it shows, in its own pixels, so that it can be drawn as vectors too."""

    svg = ""


def rasterised(svg: str, size: tuple[int, int]) -> pygame.Surface:
    document = f'<svg width="{size[0]}" height="{size[1]}" viewBox="0 0 {size[0]} {size[1]}">{svg}</svg>'
    return pygame.image.load_sized_svg(io.BytesIO(document.encode()), size)


def from_svg(body: str, width: int, height: int, view: str = "") -> Picture:
    """`view` is the part of `body` to show, as in a viewBox."""
    picture = Picture((max(width, 1), max(height, 1)), pygame.SRCALPHA)
    if view:
        left, top, across, _down = map(float, view.split())
        body = f'<g transform="scale({picture.width / across:.6g}) translate({-left:g} {-top:g})">{body}</g>'
    picture.svg = body
    picture.blit(rasterised(body, picture.size))
    return picture


def svg_points(points: Iterable[Point | pygame.Vector2]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


@functools.lru_cache(maxsize=512)
def icon(name: str, size: int, colour: Colour, filled: bool = False) -> pygame.Surface:
    source = (resources.files("gridsim.assets") / "icons" / f"{name}.svg").read_text("utf-8")
    source = source.replace('fill="none"', f'fill="{colour}"') if filled else source
    group = re.sub(r'<svg .*?viewBox="0 0 24 24"', "<g", source).replace("</svg>", "</g>")
    return from_svg(group.replace("currentColor", colour), size, size, "0 0 24 24")


@functools.lru_cache(maxsize=512)
def disc(size: int, fill: Colour | None, rim: Colour | None = None, thickness: int = 1) -> Picture:
    middle = size / 2
    body = f'<circle cx="{middle}" cy="{middle}" r="{middle - (thickness / 2 if rim else 0)}" fill="{fill or "none"}"'
    return from_svg(body + (f' stroke="{rim}" stroke-width="{thickness}"/>' if rim else "/>"), size, size)


@functools.lru_cache(maxsize=512)
def arrows(actions: int, size: int, colour: Colour) -> Picture:
    """A bold arrow for one action, thin ones for a tie, and a ring for staying. Bit n of `actions` is action n."""
    alone = actions.bit_count() == 1
    bold = '<polygon points="0,-10 8,-1 3.2,-1 3.2,9 -3.2,9 -3.2,-1 -8,-1"'
    thin = '<polygon points="0,-10 3.6,-5.2 .8,-5.2 .8,.8 -.8,.8 -.8,-5.2 -3.6,-5.2"'
    parts = [
        f'{bold if alone else thin} transform="rotate({90 * action})" fill="{colour}"/>'
        for action in range(STAY)
        if actions >> action & 1
    ]
    if actions >> STAY & 1:
        radius, thickness = (6, 4) if alone else (3, 1.6)
        parts.append(f'<circle r="{radius}" fill="none" stroke="{colour}" stroke-width="{thickness}"/>')
    down, across = (sum(OFFSETS[action][axis] for action in range(STAY) if actions >> action & 1) for axis in (0, 1))
    # Two arrows at a right angle fill only a quarter of the square, so that part is shown larger.
    view = f"{3.2 * across - 7.5} {3.2 * down - 7.5} 15 15" if down and across else "-10 -10 20 20"
    return from_svg("".join(parts), size, size, view)


@functools.lru_cache(maxsize=64)
def agent(size: int, facing: int, body: Colour, theme: Theme) -> pygame.Surface:
    down, across = OFFSETS[facing]
    eyes = "".join(
        f'<circle cx="{x + across}" cy="{down - 1.6}" r="2.7" fill="{theme.eye}"/>'
        f'<circle cx="{x + 2.1 * across}" cy="{2.1 * down - 1.6}" r="1.4" fill="{theme.pupil}"/>'
        for x in (-3.2, 3.2)
    )
    face = f'<circle r="9.3" fill="{body}" stroke="{theme.eye}" stroke-width="1.3"/>'
    return from_svg(face + (eyes if size >= 14 else ""), size, size, "-10 -10 20 20")


def wedge_corners(action: int | None, size: float, inset: float = 0, *, stay: bool = False) -> list[Point]:
    """Of one action's part of a cell, or with None of all of it. `stay`'s square takes a bite out of two wedges."""
    corner, middle = size * STAY_CORNER, (size / 2, size / 2)
    near, far = corner if action == STAY else inset, size - inset
    square = [(near, near), (far, near), (far, far), (near, far)]
    if stay and action == 1:
        return [square[1], (far, corner), (corner, corner), middle]
    if stay and action == 2:
        return [(corner, corner), (corner, far), square[3], middle]
    return square if action is None or action == STAY else [square[action], square[(action + 1) % 4], middle]


@functools.lru_cache(maxsize=64)
def wedge(
    action: int | None, size: int, colour: Colour, thickness: float, glow: float = 0.0, *, stay: bool = False
) -> pygame.Surface:
    """The outline of one action's part of a cell, or with None of all of it."""
    corners = wedge_corners(action, size, thickness / 2, stay=stay)
    paint = f'fill="{colour}" fill-opacity="{glow}" stroke="{colour}" stroke-width="{thickness}"'
    return from_svg(f'<polygon points="{svg_points(corners)}" {paint} stroke-linejoin="round"/>', size, size)


@functools.lru_cache(maxsize=64)
def hatching(actions: int | None, size: int, scale: float, colour: Colour, *, stay: bool = False) -> Picture:
    """Stripes over those actions' parts of a cell, or with None over all of it. They run on into the next cell."""
    gap = size / max(round(size / scale / 8), 2)
    parts = [wedge_corners(action, size, stay=stay) for action in range(STAY + 1)]
    chosen = [wedge_corners(None, size)] if actions is None else [p for a, p in enumerate(parts) if actions >> a & 1]
    path = "".join(stripes(corners, gap) for corners in chosen)
    return from_svg(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{0.7 * scale}"/>', size, size)


def stripes(corners: list[Point], gap: float) -> str:
    """A path of rising diagonal lines across a convex polygon."""
    sides = [*itertools.pairwise(map(pygame.Vector2, [*corners, corners[0]]))]
    path = ""
    for place in range(int(min(map(sum, corners)) / gap), int(max(map(sum, corners)) / gap) + 1):
        line = (place + 0.5) * gap  # x + y
        ends = [a.lerp(b, (line - sum(a)) / (sum(b) - sum(a))) for a, b in sides if (sum(a) < line) != (sum(b) < line)]
        path += f"M{svg_points(ends)}" if ends else ""
    return path


@functools.lru_cache(maxsize=8)
def logo(size: int, theme: Theme) -> pygame.Surface:
    body = f'<rect width="26" height="26" rx="7" fill="{theme.goal}"/>'
    body += f'<circle cx="13" cy="13" r="6.5" fill="{theme.agent}"/>'
    return from_svg(body, size, size, "0 0 26 26")


def frost(size: int, colour: Colour) -> pygame.Surface:
    body = f'<rect x=".6" y=".6" width="19" height="19" rx="1.5" fill="{colour}" fill-opacity=".2"/>'
    glint = (
        f'<path d="M15,18.4 l3.4,-3.4 M12.6,18.4 l5.8,-5.8" stroke="{colour}" stroke-width=".5" stroke-opacity=".6"/>'
    )
    return from_svg(body + glint, size, size, "0 0 20 20")


def gusts(size: int, wind: tuple[int, int], colour: Colour) -> pygame.Surface:
    """A streak down each side of the cell, clear of its numbers, with an arrowhead for each cell of strength."""
    count, angle = min(max(map(abs, wind)), 3), math.degrees(math.atan2(wind[1], -wind[0]))
    heads = "".join(f"M-1.5,{2 * place - 6.4} l1.5,-1.8 l1.5,1.8" for place in range(count))
    streaks = "".join(f'<path transform="translate({x})" d="{heads} M0,-8 v5 M0,3.5 v4.5"/>' for x in (-7.2, 7.2))
    paint = f'fill="none" stroke="{colour}" stroke-width="{min(max(26 / size, 0.28), 1.2)}" stroke-linecap="round"'
    fit = min(1.1 * math.hypot(*wind) / sum(map(abs, wind)), 1)  # at a slant it would stick out of the cell
    return from_svg(
        f'<g {paint} transform="rotate({angle}) scale({fit:.2f})">{streaks}</g>', size, size, "-10 -10 20 20"
    )


def pointer(
    start: Point, end: Point, colour: Colour, thickness: float, *, dashed: bool
) -> tuple[pygame.Surface, Point]:
    """An arrow between two points, and where to put it."""
    tail, tip = pygame.Vector2(start), pygame.Vector2(end)
    back = (tail - tip).normalize() * thickness * 3.6
    shaft, head = svg_points([tail, tip + back * 0.8]), svg_points([tip, tip + back.rotate(30), tip + back.rotate(-30)])
    dashes = f'stroke-dasharray="{thickness * 1.5}"' if dashed else ""
    body = f'<polyline points="{shaft}" fill="none" stroke="{colour}" stroke-width="{thickness}" {dashes}/>'
    box = pygame.Rect(tail, tip - tail)
    box.normalize()
    box.inflate_ip(thickness * 6, thickness * 6)
    view = " ".join(map(str, box))
    return from_svg(f'{body}<polygon points="{head}" fill="{colour}"/>', box.w, box.h, view), box.topleft
