"""How each kind of tile looks."""

import functools
import re
from typing import NamedTuple

import pygame
from pygame import FRect

from gridsim.draw import shapes
from gridsim.draw.canvas import Canvas, Span
from gridsim.draw.colours import ink_on, mixed
from gridsim.draw.theme import Colour, Style, Theme
from gridsim.explain import numbers
from gridsim.i18n import N_
from gridsim.world.edits import OPEN, TAKEN
from gridsim.world.schema import Tile

# The side of a cell, in points, from which tiles are pictures and not just colours.
PICTURES_FROM = 9
KEY_NAMES = (N_("red"), N_("blue"), N_("green"), N_("yellow"), N_("purple"))
_KEY_SHAPES = ("triangle", "square", "circle", "diamond", "star")


class Look(NamedTuple):
    name: str
    icon: str
    colour: Colour
    solid: bool
    """The tile covers its cell. Otherwise the cell's values show, under a frame and a badge."""


def key_look(name: str, theme: Theme) -> tuple[Colour, str]:
    """A key's colour, and the shape that goes with it. A name that is no colour gets one by its letters."""
    place = KEY_NAMES.index(name) if name in KEY_NAMES else sum(name.encode()) % len(KEY_NAMES)
    return theme.keys[place], _KEY_SHAPES[place]


def look_of(tile: Tile, theme: Theme) -> Look:
    if tile.wall:
        return Look(N_("Wall"), "", theme.wall, True)
    if tile.door:
        return Look(N_("Door"), "lock", key_look(tile.door, theme)[0], True)
    if tile.key:
        return Look(N_("Key"), "key-round", key_look(tile.key, theme)[0], True)
    if tile.once:
        gains = (tile.reward or 0) >= 0
        return Look(
            N_("Coin") if gains else N_("Mud"),
            "coins" if gains else "waves",
            theme.goal if gains else theme.reward,
            True,
        )
    if tile.ends:
        return Look(N_("Goal"), "flag", theme.goal, True) if tile.is_goal else Look(N_("Pit"), "skull", theme.pit, True)
    if tile.then == "restart":
        return Look(N_("Cliff"), "mountain", mixed(theme.pit, theme.pupil, 0.25), tile.when == "enter")
    if tile.then == "teleport":
        return Look(N_("Portal"), "orbit", theme.portal, tile.when == "enter")
    if tile.reward and tile.reward > 0:
        return Look(N_("Endless coin"), "infinity", theme.goal, False)
    if tile.reward is not None:
        return Look(N_("Mud"), "waves", theme.reward, False)
    if tile.wind != (0, 0):
        return Look(N_("Wind"), "wind", theme.muted, False)
    if tile.slip:
        return Look(N_("Ice"), "snowflake", theme.ice, False)
    if tile.key == TAKEN:
        return Look(N_("Floor"), "check", theme.muted, False)
    if tile.door == OPEN:
        return Look(N_("Door"), "door-open", theme.muted, False)
    if tile.start:
        return Look(N_("Start"), "house", theme.agent, False)
    return Look(N_("Floor"), "", theme.floor, False)


def far_colour(tile: Tile, theme: Theme) -> Colour | None:
    """The tile's colour when its cell is too small for a picture. None lets the cell's value show."""
    look = look_of(tile, theme)
    if look.solid:
        return look.colour
    if tile.start:
        return theme.agent
    return mixed(look.colour, theme.floor, 0.45) if tile.reward is not None or tile.then else None


@functools.lru_cache(maxsize=64)
def tile_picture(
    tile: Tile, pixels: int, scale: float, theme: Theme, kind: type[Canvas] = Canvas, numbers_shown: int = 0
) -> pygame.Surface | None:
    """What is drawn over the cell's colours. Floor and walls need nothing. Badges make way for the numbers."""
    look = look_of(tile, theme)
    if not look.icon:
        return None
    canvas = kind.blank((pixels, pixels), theme, scale)
    if tile.door or tile.key or tile.once:
        _draw_item(canvas, tile, look)
    elif look.solid:
        _draw_solid(canvas, tile, look)
    else:
        _draw_badges(canvas, tile, look, numbers_shown)
    return canvas.surface


def _draw_solid(canvas: Canvas, tile: Tile, look: Look) -> None:
    side, ink = canvas.area.w, ink_on(look.colour, canvas.theme)
    canvas.box(canvas.area.inflate(-side * 0.06, -side * 0.06), look.colour, radius=side * 0.1)
    caption = "" if tile.reward is None else numbers.signed(tile.reward)
    if caption and side >= 36:
        canvas.icon(look.icon, side / 2, side * 0.36, ink, side * 0.32)
        canvas.text(caption, side / 2, side * 0.71, Style(max(11, side * 0.18), "SemiBold"), ink, "center", side * 0.9)
    else:
        canvas.icon(look.icon, side / 2, side / 2, ink, side * (0.4 if side >= 36 else 0.66))


def _draw_item(canvas: Canvas, tile: Tile, look: Look) -> None:
    """A door fills its cell, and a thing to collect lies on the floor. A key and its door bear one shape."""
    side, name, ink = canvas.area.w, tile.door or tile.key, ink_on(look.colour, canvas.theme)
    if tile.door:
        canvas.box(canvas.area.inflate(-side * 0.04, -side * 0.04), look.colour, radius=side * 0.04)
    else:
        canvas.dot(side / 2, side / 2, side * (0.72 if side >= 36 else 0.94), look.colour)
    if side < 30:
        icon = key_look(name, canvas.theme)[1] if name else look.icon
        canvas.icon(icon, side / 2, side / 2, ink, side * 0.56, filled=bool(name))
        return
    canvas.icon(look.icon, side / 2, side * 0.39, ink, side * 0.3)
    if name in KEY_NAMES:
        canvas.icon(key_look(name, canvas.theme)[1], side / 2, side * 0.68, ink, side * 0.19, filled=True)
    else:
        caption = name or numbers.signed(tile.reward or 0, 2)
        canvas.text(caption, side / 2, side * 0.66, Style(max(9, side * 0.15), "SemiBold"), ink, "center", side * 0.62)


def badge_places(side: float) -> tuple[float, float, float]:
    """A badge's size, and its middle's distance from the cell's top or left, in the near corner and the far one."""
    badge = max(8.0, side * (0.15 if side >= 52 else 0.24)) if side >= 20 else side * 0.7
    return badge, badge * 0.5 + side * 0.04 + 1, side - badge * 0.5 - side * 0.04


def _draw_badges(canvas: Canvas, tile: Tile, look: Look, numbers_shown: int) -> None:
    """The corners are the only room that the four numbers and the arrow leave."""
    side, theme, pixels = canvas.area.w, canvas.theme, canvas.surface.width
    badge, near, far = badge_places(side)
    if tile.slip:
        canvas.blit(shapes.frost(pixels, theme.ice), (0, 0))
    if tile.wind != (0, 0):
        canvas.blit(shapes.gusts(pixels, tile.wind, theme.muted), (0, 0))
    if look.icon not in ("house", "wind", "snowflake", "check") or (look.icon == "house" and side < 36):
        frame = FRect(1, 1, side - 1, side - 1)
        if side >= 36:  # or a blue frame would be lost in a blue cell
            canvas.box(frame, None, theme.floor, radius=side * 0.08, thickness=4)
        canvas.box(frame, None, look.colour, radius=side * 0.08, thickness=2 if side >= 16 else 1)
    if tile.start:
        canvas.icon(
            "house", near, near if numbers_shown == 1 and look.icon in ("house", "wind") else far, theme.ink, badge
        )
    if tile.reward is not None and side >= 36:
        canvas.dot(near + 2, near + 2, badge * 1.5, look.colour)
        canvas.icon(look.icon, near + 2, near + 2, ink_on(look.colour, theme), badge)
    elif look.icon not in ("house", "wind"):
        canvas.icon(look.icon, near, near, look.colour, badge)
    if tile.reward is not None and side >= 44:
        _draw_tag(canvas, tile.reward, look.colour, side * (0.31 if numbers_shown > 1 else 0.7))


def _draw_tag(canvas: Canvas, reward: float, colour: Colour, room: float) -> None:
    """A tile's reward, at the top right, if it can be read in that width."""
    side, theme = canvas.area.w, canvas.theme
    style, full = Style(max(9, theme.least_text, side * 0.11), "SemiBold"), numbers.signed(reward, 2)
    caption = full if canvas.measure(full, style) + 4 <= room else re.sub(r"\b0\.", ".", full)
    style = canvas.fitting([caption], style, room - 4)
    if (width := canvas.width_of([caption], style) + 4) <= room:
        tag = FRect(side - width, 1, width, style.size + 3)
        canvas.box(tag, colour, theme.floor, radius=3)
        canvas.spans([Span(caption, ink_on(colour, theme))], tag.x, tag.centery, style, width, "center")


@functools.lru_cache(maxsize=16)
def brush_preview(tile: Tile, pixels: int, scale: float, theme: Theme) -> pygame.Surface:
    """The whole cell as the brush would leave it, to be seen through."""
    preview = pygame.Surface((pixels, pixels))
    small = pixels < PICTURES_FROM * scale
    preview.fill((far_colour(tile, theme) if small or tile.wall else None) or theme.floor)
    if not small and (picture := tile_picture(tile, pixels, scale, theme)):
        preview.blit(picture)
    preview.set_alpha(140)
    return preview
