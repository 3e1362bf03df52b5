"""Reward or steps per episode, live."""

import numpy as np
import pygame
from pygame import FRect

from gridsim.app.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.rationed import rationed
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw import numbers
from gridsim.draw.canvas import Canvas
from gridsim.draw.chart import Chart, Line, draw_chart, fitted_range, smoothed
from gridsim.draw.theme import SMALL, STRONG, Theme
from gridsim.i18n import _
from gridsim.learning.history import History

_POINTS = 300


def draw_chart_panel(ui: Ui, bench: Bench, rect: FRect) -> None:
    canvas, history = ui.canvas, bench.snapshot.history
    canvas.card(rect)
    title = _("Reward per episode") if bench.chart == "reward" else _("Steps per episode")
    title_end = canvas.text(title, rect.x + 14, rect.y + 19, STRONG)
    kinds = {"reward": _("Reward"), "steps": _("Steps")}
    switch = FRect(rect.right - 138, rect.y + 7, 130, 24)
    controls.segments(
        ui, "chart", switch, kinds, bench.chart, lambda kind: setattr(bench, "chart", kind), _("What to plot")
    )
    area = FRect(rect.x + 4, rect.y + 34, rect.w - 10, rect.h - 38)
    if not history.episodes:
        canvas.text(
            _("A point appears here when an episode ends"), *area.move(0, -8).center, SMALL, ui.theme.muted, "center"
        )
        return

    def paint() -> tuple[Chart, pygame.Surface]:
        chart = episode_chart(history, bench.chart, ui.theme)
        picture = Canvas(pygame.Surface(canvas.pixels(area).size), ui.theme, canvas.scale)
        picture.surface.fill(ui.theme.card)
        draw_chart(picture, picture.area, chart)
        return chart, picture.surface

    version = history.episodes, history.ended_at[-1]
    chart, picture = rationed(
        ui, "chart", version, paint, form=(bench.chart, canvas.pixels(area), ui.theme, bench.editor)
    )
    canvas.surface.blit(picture, canvas.pixels(area))
    if ui.add(Spot("chart", area)):
        _draw_readout(ui, area, chart, FRect(title_end + 12, rect.y, switch.left - title_end - 22, 38))


def episode_chart(history: History, kind: str, theme: Theme) -> Chart:
    curve = history.curve(_POINTS)
    raw = curve.mean_return if kind == "reward" else curve.mean_steps
    lines = [
        Line(curve.episodes, raw, theme.accent, 1, 0.35),
        Line(curve.episodes, smoothed(raw, history.episodes), theme.accent),
    ]
    return Chart(lines, (0, max(history.episodes, 10)), fitted_range([raw], [] if kind == "reward" else [0]))


def _draw_readout(ui: Ui, area: FRect, chart: Chart, room: FRect) -> None:
    raw, smooth = chart.lines
    place = int(np.abs(raw.x - chart.value_at(area, ui.pointer[0])).argmin())
    plot, x = chart.plot_area(area), chart.x_at(area, raw.x[place])
    ui.canvas.rule(x, plot.top, height=plot.h, colour=ui.theme.muted)
    ui.canvas.dot(x, min(max(chart.y_at(area, raw.y[place]), plot.top), plot.bottom), 7, ui.theme.accent)
    first, last = int(raw.x[place - 1]) + 1 if place else 1, int(raw.x[place])
    text = (
        _("Episode {last}: {value}, smoothed {smooth}") if first == last else _("Episodes {first}–{last}: mean {value}")
    )
    values = {"value": numbers.plain(raw.y[place]), "smooth": numbers.plain(smooth.y[place], 3)}
    text = text.format(first=f"{first:,}", last=f"{last:,}", **values)
    ui.canvas.text(text, room.right, room.centery, SMALL, ui.theme.muted, "right", room.w)
