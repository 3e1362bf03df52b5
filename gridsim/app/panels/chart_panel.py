"""The live charts: reward or steps per episode, and the share of arrows that are right."""

import math

import numpy as np
import pygame
from pygame import FRect

from gridsim.app.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.rationed import rationed
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw import numbers
from gridsim.draw.canvas import Canvas
from gridsim.draw.chart import Chart, draw_chart
from gridsim.draw.run_charts import TITLES, Kind, run_chart
from gridsim.draw.theme import GAP, SMALL, STRONG
from gridsim.i18n import _

_ROOM_FOR_TWO = 600


def draw_chart_panel(ui: Ui, bench: Bench, rect: FRect) -> None:
    left = FRect(rect.x, rect.y, rect.w * 0.6 // 1 if rect.w >= _ROOM_FOR_TWO else rect.w, rect.h)
    _draw_chart(ui, bench, left, "chart", bench.chart)
    kinds: dict[Kind, str] = {"reward": _("Reward"), "steps": _("Steps")}
    switch = FRect(left.right - 122, left.y + 7, 114, 24)
    tip = _("The pale line is each episode, and the dark line is their running mean")
    controls.segments(ui, "chart", switch, kinds, bench.chart, lambda kind: setattr(bench, "chart", kind), tip)
    if left.w < rect.w:
        right = FRect(left.right + GAP, rect.y, rect.w - left.w - GAP, rect.h)
        _draw_chart(ui, bench, right, "chart-right", "right")
        if verdict := bench.verdict:
            ui.canvas.text(
                f"{verdict.share_right:.0%}", right.right - 14, right.y + 19, STRONG, ui.theme.future, "right"
            )


def _draw_chart(ui: Ui, bench: Bench, card: FRect, key: str, kind: Kind) -> None:
    canvas, snapshot, verdict = ui.canvas, bench.snapshot, bench.verdict
    canvas.card(card)
    canvas.text(_(TITLES[kind]), card.x + 14, card.y + 19, STRONG)
    area = FRect(card.x + 4, card.y + 34, card.w - 10, card.h - 38)
    if not snapshot.history.episodes:
        canvas.text(_("Fills in as episodes end"), *area.move(0, -8).center, SMALL, ui.theme.muted, "center")
        return
    best = verdict.best_return if verdict else math.nan

    def paint() -> tuple[Chart, pygame.Surface]:
        chart = run_chart(snapshot, kind, ui.theme, best)
        picture = Canvas(pygame.Surface(canvas.pixels(area).size), ui.theme, canvas.scale)
        picture.surface.fill(ui.theme.card)
        draw_chart(picture, picture.area, chart)
        return chart, picture.surface

    version = snapshot.history.episodes, len(snapshot.grades), snapshot.marks[-1:]
    form = kind, canvas.pixels(area), ui.theme, id(snapshot.grades), str(best)
    chart, picture = rationed(ui, key, version, paint, form)
    canvas.surface.blit(picture, canvas.pixels(area))
    if ui.add(Spot(key, area)) and len(chart.lines[0].x):
        _draw_readout(ui, area, chart)


def _draw_readout(ui: Ui, area: FRect, chart: Chart) -> None:
    canvas, raw, plot = ui.canvas, chart.lines[0], chart.plot_area(area)
    place = int(np.abs(chart.x_at(area, raw.x) - ui.pointer[0]).argmin())
    x = chart.x_at(area, raw.x[place])
    canvas.rule(x, plot.top, height=plot.h, colour=ui.theme.muted)
    canvas.dot(x, min(max(chart.y_at(area, raw.y[place]), plot.top), plot.bottom), 7, raw.colour)
    first, last = int(raw.x[place - 1]) + 1 if place else 1, int(raw.x[place])
    facts = {"first": f"{first:,}", "last": f"{last:,}", "value": numbers.plain(raw.y[place])}
    if chart.percent:
        text = _("Episode {last}: {value}").format_map(facts | {"value": f"{raw.y[place]:.0%}"})
    elif first == last:
        mean = numbers.plain(chart.lines[1].y[place], 3)
        text = _("Episode {last}: {value}, running mean {mean}").format(mean=mean, **facts)
    else:
        text = _("Episodes {first}–{last}: mean {value}").format_map(facts)
    box = FRect(0, 0, canvas.measure(text, SMALL) + 16, 22)
    box.midbottom = x, plot.top - 2
    box.x = max(min(box.x, area.right - box.w), area.x)
    canvas.box(box, ui.theme.ink, radius=6)
    canvas.text(text, *box.center, SMALL, ui.theme.card, "center")
