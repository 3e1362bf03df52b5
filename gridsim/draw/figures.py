"""Boards and charts laid out as figures, with a title and a caption. A figure can be drawn on any canvas."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pygame import FRect

from gridsim.draw import board, fonts
from gridsim.draw.canvas import Canvas
from gridsim.draw.chart import Chart, draw_chart
from gridsim.draw.panels import Panel, on_one_scale
from gridsim.draw.scene import Scene
from gridsim.draw.theme import HEADING, LABEL, LIGHT, SMALL, TITLE, Theme
from gridsim.draw.viewport import Viewport
from gridsim.draw.walker import draw_agent
from gridsim.explain import captions
from gridsim.i18n import N_, _, ngettext

Size = tuple[int, int]
NARROWEST = 420
_MARGIN, _HEADER, _RULER, _HEADING, _LINE = 16, 46, 36, 24, 17
_WIDEST_STRIP = 1800
# With decimals asked for, cells are made large enough for their numbers, up to this many a side and in all.
_LONGEST_NUMBERED, _MOST_NUMBERED = 30, 1000
_FILL_NAMES = {"q": N_("Q-values"), "values": N_("Values"), "visits": N_("Visits")}


class Figure(NamedTuple):
    size: Size
    """In points: what suits it, though it can fill any."""
    draw: Callable[[Canvas], None]
    theme: Theme
    title: str
    cells: int = 0
    """On all of its boards."""


class Finish(NamedTuple):
    """The choices that hold for any figure."""

    theme: Theme = LIGHT
    decimals: int | None = None
    caption: bool = True


def board_figure(panels: Sequence[Panel], finish: Finish, title: str = "", longest: int = 900) -> Figure:
    """Facts that hold for all the panels go in the caption, and the others over their own boards."""
    panels = on_one_scale(panels)
    last, in_a_strip = panels[-1].scene, len(panels) > 1
    title, common = title or last.level.words("name"), captions.shared([panel.facts for panel in panels])
    caption = [*_scene_facts(last), *common] if finish.caption else []
    cells = len(panels) * last.level.space.cells
    decimals = finish.decimals if cells <= _MOST_NUMBERED else None
    side = _cell_side(last, decimals, longest * 3 // 4 if in_a_strip else longest)
    width = round(last.level.shape[1] * side) + _RULER
    height = round(last.level.shape[0] * side) + board.RULER + _HEADING * in_a_strip + _MARGIN
    width = max(width, 240) if in_a_strip else width
    rows = math.ceil(len(panels) / max(_WIDEST_STRIP // width, 1))
    columns = math.ceil(len(panels) / rows)
    across = max(columns * width + _MARGIN, NARROWEST)

    def draw(canvas: Canvas) -> None:
        area = canvas.area
        canvas.text(title, _MARGIN, _HEADER / 2 + 2, TITLE._replace(size=16), width=area.w - 220)
        board.draw_legend(canvas, area.right - _MARGIN, _HEADER / 2 + 2, last.overlays.fill, last.scale)
        each = (area.w - _MARGIN) / columns, (_draw_caption(canvas, caption) - _HEADER) / rows
        for place, panel in enumerate(panels):
            room = FRect((place % columns * each[0], _HEADER + place // columns * each[1]), each)
            top = board.RULER + _HEADING * in_a_strip
            frame = FRect(room.x + _RULER, room.y + top, room.w - _RULER, room.h - top - _MARGIN)
            scene = replace(panel.scene, overlays=replace(panel.scene.overlays, decimals=finish.decimals))
            view = draw_map(canvas, frame, scene)
            if panel.agent:
                draw_agent(canvas, view, panel.agent, panel.scene)
            if in_a_strip:
                shown, own = canvas.points(view.shown), [fact for fact in panel.facts if fact not in common]
                heading = captions.joined(own)
                y = shown.top - board.RULER - 10
                canvas.spans([heading[:1].upper() + heading[1:]], frame.x, y, LABEL, frame.w, "center")

    size = across, _HEADER + rows * height + _caption_height(caption, across)
    return Figure(size, draw, finish.theme, title, cells)


def chart_figure(chart: Chart, title: str, facts: captions.Facts, finish: Finish) -> Figure:
    """With type large enough for a slide."""
    caption = facts if finish.caption else []

    def draw(canvas: Canvas) -> None:
        area, bottom = canvas.area, _draw_caption(canvas, caption)
        canvas.text(title, _MARGIN, 22, HEADING, width=area.w - 2 * _MARGIN)
        rect = FRect(4, 40, area.w - 14, bottom - 68)
        draw_chart(canvas, rect, chart)
        canvas.text(chart.x_name, chart.plot_area(rect).centerx, bottom - 18, SMALL, canvas.theme.muted, "center")

    return Figure((800, 450), draw, finish.theme, title)


def draw_map(canvas: Canvas, frame: FRect, scene: Scene) -> Viewport:
    """As large as fits, with row and column numbers outside the frame."""
    view = Viewport.fitted(canvas.pixels(frame), scene.level.shape)
    board.draw_board(canvas, view, scene)
    board.draw_rulers(canvas, view)
    return view


def _scene_facts(scene: Scene) -> captions.Facts:
    collected = ngettext("{n} item collected", "{n} items collected", scene.collected.bit_count())
    return [_(_FILL_NAMES.get(scene.overlays.fill or "", "")), collected * bool(scene.level.items or scene.collected)]


def _cell_side(scene: Scene, decimals: int | None, longest: int) -> float:
    cells = max(scene.level.shape)
    side = min(96, longest / cells)
    if decimals is not None and cells <= _LONGEST_NUMBERED and scene.overlays.fill in ("q", "values"):
        side = max(side, 80 + 16 * decimals if scene.overlays.fill == "q" else 36 + 6 * decimals)
    return int(side) if side >= 1 else side


def _caption_lines(caption: captions.Facts, width: float) -> list[str]:
    """No fact is split. Some room is spare, for a program that shows an SVG in a wider font."""
    lines: list[str] = []
    for fact in filter(None, caption):
        longer = captions.joined([*lines[-1:], fact])
        fits = fonts.width_of(longer, round(SMALL.size), SMALL.weight) <= 0.93 * (width - 2 * _MARGIN)
        lines[-1:] = [longer] if fits else [*lines[-1:], fact]
    return lines


def _caption_height(caption: captions.Facts, width: float) -> int:
    return len(_caption_lines(caption, width)) * _LINE + 10 if caption else 0


def _draw_caption(canvas: Canvas, caption: captions.Facts) -> float:
    """Returns the y at which it begins."""
    area = canvas.area
    top = area.bottom - _caption_height(caption, area.w)
    for number, line in enumerate(_caption_lines(caption, area.w)):
        canvas.text(line, _MARGIN, top + 6 + number * _LINE, SMALL, canvas.theme.muted, width=area.w - 2 * _MARGIN)
    return top
