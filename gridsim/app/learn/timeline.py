"""The live charts. Each is also the timeline: a drag on it rewinds the run."""

import functools
from dataclasses import replace
from functools import partial

import numpy as np
from pygame import FRect

from gridsim.app import charts
from gridsim.app.actions import running, viewing
from gridsim.app.commands import COMMANDS
from gridsim.app.state.app import App
from gridsim.app.state.view import ChartKind
from gridsim.app.widgets.controls import Segments, button
from gridsim.app.widgets.layout import Children, Column, Responsive, Row, Widget, card, spacer
from gridsim.app.widgets.pictures import ChartView
from gridsim.app.widgets.regions import HitRegion, Pointer
from gridsim.app.widgets.text import Label
from gridsim.app.widgets.ui import Ui
from gridsim.draw.canvas import Canvas
from gridsim.draw.chart import Chart
from gridsim.draw.run_charts import TITLES, Kind
from gridsim.draw.theme import GAP, SMALL, STRONG
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.world.level import Level


def _kind(app: App) -> ChartKind:
    if app.view.chart or app.session.snapshot.followed is not None:
        return app.view.chart or "error"
    return "steps" if _always_pays_the_same(app.session.level) else "reward"


@functools.lru_cache(maxsize=1)
def _always_pays_the_same(level: Level) -> bool:
    """Then the reward per episode is a flat line, which shows no learning."""
    rules, paying = level.rules, {tile for tile in level.tiles_in_use() if tile.reward or tile.then or tile.noise}
    return not (rules.step_reward or rules.bump_reward or rules.noise) and [tile.is_goal for tile in paying] == [True]


def counters(app: App) -> Label:
    now = app.session.snapshot.progress
    episode, step = (
        f"{count:,}" if count < (1e4 if app.appearance.presenting else 1e6) else numbers.short(count)
        for count in (now.episodes, now.steps)
    )
    return Label(_("episode {episode}, step {step}").format(episode=episode, step=step), SMALL, "muted", "right")


def small_chart(app: App) -> Widget:
    def header(rect: FRect) -> Widget:
        title = Label(_(TITLES[_kind(app)]), SMALL._replace(weight="SemiBold"), grow=1)
        if for_a_class:
            return title
        return Row([title if rect.w >= 320 else spacer(), counters(app), _size_button(app, "maximize-2")], gap=4)

    for_a_class = app.appearance.presenting or bool(app.lesson)
    chart = _chart(app, "chart", _kind(app), bare=not for_a_class)
    return Column([Responsive(header, height=20), chart], grow=1)


def large_charts(app: App, height: float) -> Widget:
    best, kinds = charts.best_return(app), {"reward": _("Reward"), "steps": _("Steps"), "error": _("Error")}
    tip = _("The pale line is each episode, and the dark line is their running mean")
    shows_best = _kind(app) == "reward" and np.isfinite(best)
    left = [
        Label(_(TITLES[_kind(app)]), STRONG),
        Label(_("- - best {value}").format(value=numbers.plain(best, 3)), SMALL, "future") if shows_best else None,
        spacer(),
        Segments("chart", kinds, _kind(app), partial(viewing.choose_chart, app), tip),
    ]
    other: Kind = "right" if app.session.snapshot.followed is None else "reward"
    right = [Label(_(TITLES[other]), STRONG, grow=1), _size_button(app, "x")]

    def chart_card(header: Children, key: str, kind: Kind, share: float) -> Widget:
        return card(
            Column([Row(header, gap=8, padding=(8, 0), height=28), _chart(app, key, kind, bare=False)]), 6, grow=share
        )

    cards = [chart_card(left, "chart", _kind(app), 3), chart_card(right, "chart-right", other, 2)]
    return Row(cards, GAP, align="stretch", height=height)


def _size_button(app: App, icon: str) -> Widget:
    return button(
        "charts", "", COMMANDS["charts"].on(app), "flat", icon=icon, tip=COMMANDS["charts"].tooltip(app), height=22
    )


def _chart(app: App, key: str, kind: Kind, *, bare: bool) -> Widget:
    session, span = app.session, app.session.span
    if not (span.last_step or span.ghosts):
        return Label(_("Fills in as episodes end"), SMALL, "muted", "center", grow=1)
    grades = len(session.snapshot.grades) if kind in ("right", "error") or not session.report.running else 0
    version = (
        kind,
        bare,
        session.snapshot.lineage,
        span.history.episodes,
        grades,
        span.marks[-1:],
        id(span.ghosts),
        str(charts.best_return(app)),
    )
    return ChartView(
        key,
        version,
        lambda: replace(charts.run_chart(app, kind, roomy=False), bare=bare),
        _("Rewind is off for your own agent: gridsim cannot copy your object"),
        partial(_place_playhead, app, key),
        grow=1,
    )


def place_playhead(ui: Ui, area: FRect, chart: Chart, moment: float) -> None:
    def draw(canvas: Canvas) -> None:
        canvas.fill(FRect(x - 1, plot.top, 2, plot.h), canvas.theme.agent)
        canvas.dot(x, plot.top, 10, canvas.theme.agent)

    plot = chart.plot_area(area)
    x = float(min(chart.x_at(area, moment), plot.right))
    ui.paint(FRect(x - 4, plot.top - 4, 8, plot.h + 4), "playhead", draw)


def _place_playhead(app: App, key: str, ui: Ui, area: FRect, chart: Chart) -> None:
    now, span, plot = app.session.snapshot.progress, app.session.span, chart.plot_area(area)

    def rewind(pointer: Pointer) -> None:
        if pointer.phase != "release":
            episodes = chart.value_at(area, pointer.x) if pointer.x > plot.left else 0
            running.seek(app, span.history.step_at(episodes, span.last_step))

    if app.session.snapshot.agent.copyable:
        ui.add(HitRegion(key, area, drag=rewind, tip=_("Drag to rewind")))
        length = span.history.step_at(now.episodes + 1, span.last_step) - now.episode_began
        on_the_curve = app.session.in_the_past and now.episodes < span.history.episodes
        part = (now.steps - now.episode_began) / max(length, 1) if on_the_curve else 0
        place_playhead(ui, area, chart, now.episodes + min(part, 1))
    if ui.hovered == key and not ui.held and len(chart.lines[-1].x):
        readout_area = area.union(area.move(0, -22))
        ui.paint_live(
            f"{key}-readout",
            readout_area,
            lambda: (id(chart), ui.pointer[0]),
            lambda canvas, look: _draw_readout(canvas, area, chart, look[1]),
        )


def _draw_readout(canvas: Canvas, area: FRect, chart: Chart, pointer_x: float) -> None:
    raw, plot = chart.lines[-2:][0], chart.plot_area(area)
    place = int(np.abs(chart.x_at(area, raw.x) - pointer_x).argmin())
    x = chart.x_at(area, raw.x[place])
    canvas.rule(x, plot.top, height=plot.h, colour=canvas.theme.muted)
    canvas.dot(x, min(max(chart.y_at(area, raw.y[place]), plot.top), plot.bottom), 7, raw.colour)
    first, last = int(raw.x[place - 1]) + 1 if place else 1, int(raw.x[place])
    facts = {"first": f"{first:,}", "last": f"{last:,}", "value": numbers.plain(raw.y[place])}
    if len(chart.lines) == 1:
        text = _("Episode {last}: {value}").format_map(
            facts | ({"value": f"{raw.y[place]:.0%}"} if chart.percent else {})
        )
    elif first == last:
        mean = numbers.plain(chart.lines[-1].y[place], 3)
        text = _("Episode {last}: {value}, running mean {mean}").format(mean=mean, **facts)
    else:
        text = _("Episodes {first}–{last}: mean {value}").format_map(facts)
    box = FRect(0, 0, min(canvas.measure(text, SMALL) + 16, area.w), 22)
    box.midbottom = x, plot.top - 2
    box.x = max(min(box.x, area.right - box.w), area.x)
    canvas.box(box, canvas.theme.ink, radius=6)
    canvas.text(text, *box.center, SMALL, canvas.theme.card, "center", box.w - 8)
