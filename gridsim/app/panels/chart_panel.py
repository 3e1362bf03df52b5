"""The live charts: reward or steps per episode, and the share of arrows that are right."""

import numpy as np
from pygame import FRect

from gridsim.app import charts
from gridsim.app.model.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.live_chart import live_chart
from gridsim.app.ui.spots import Pointer, Spot, Ui
from gridsim.draw.chart import Chart
from gridsim.draw.run_charts import TITLES, Kind
from gridsim.draw.theme import GAP, SMALL, STRONG
from gridsim.explain import numbers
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
        if (verdict := bench.verdict) and bench.snapshot.progress.steps:
            ui.canvas.text(
                f"{verdict.share_right:.0%}", right.right - 14, right.y + 19, STRONG, ui.theme.future, "right"
            )


def _draw_chart(ui: Ui, bench: Bench, card: FRect, key: str, kind: Kind) -> None:
    canvas, snapshot = ui.canvas, bench.snapshot
    canvas.card(card)
    title_end = canvas.text(_(TITLES[kind]), card.x + 14, card.y + 19, STRONG)
    area = FRect(card.x + 4, card.y + 34, card.w - 10, card.h - 38)
    span = bench.transport.report.span
    if not (span.last_step or span.ghosts):
        canvas.text(_("Fills in as episodes end"), *area.move(0, -8).center, SMALL, ui.theme.muted, "center")
        return
    best = charts.best_return(bench)

    version = span.history.episodes, len(snapshot.grades), span.marks[-1:]
    form = kind, id(snapshot.grades), id(span.ghosts), str(best)
    chart = live_chart(
        ui,
        key,
        area,
        lambda: charts.run_chart(bench, kind, roomy=False),
        version,
        form,
    )

    def rewind(pointer: Pointer) -> None:
        episodes = chart.value_at(area, pointer.x) if pointer.x > chart.plot_area(area).left else 0
        if pointer.phase != "release":
            bench.show("learned")
            bench.transport.worker.seek(span.history.step_at(episodes, span.last_step))

    if (
        chart.guides
        and card.right - 126 - title_end
        > canvas.measure(best_words := _("- - best {value}").format(value=numbers.plain(best, 3)), SMALL) + 8
    ):
        title_end = canvas.text(best_words, title_end + 8, card.y + 19, SMALL, ui.theme.future)
    if bench.own:
        spot = Spot(key, area, tip=_("Rewind is off for your own agent: gridsim cannot copy your object"))
    else:
        spot = Spot(key, area, drag=rewind)
        _draw_playhead(ui, bench, area, chart)
        if kind != "right" and card.right - 132 - title_end > canvas.measure(_("drag to rewind"), SMALL) + 10:
            canvas.text(_("drag to rewind"), card.right - 132, card.y + 19, SMALL, ui.theme.muted, "right")
    if ui.add(spot) and not ui.held and len(chart.lines[-1].x):
        _draw_readout(ui, area, chart)


def _draw_playhead(ui: Ui, bench: Bench, area: FRect, chart: Chart) -> None:
    now, span, plot = bench.snapshot.progress, bench.transport.report.span, chart.plot_area(area)
    length = span.history.step_at(now.episodes + 1, span.last_step) - now.episode_began
    part = (now.steps - now.episode_began) / max(length, 1) if bench.transport.in_the_past else 0
    x = min(chart.x_at(area, now.episodes + min(part, 1)), plot.right)
    ui.canvas.fill(FRect(x - 1, plot.top, 2, plot.h), ui.theme.agent)
    ui.canvas.dot(x, plot.top, 10, ui.theme.agent)


def _draw_readout(ui: Ui, area: FRect, chart: Chart) -> None:
    canvas, raw, plot = ui.canvas, chart.lines[-1 if chart.percent else -2], chart.plot_area(area)
    place = int(np.abs(chart.x_at(area, raw.x) - ui.pointer[0]).argmin())
    x = chart.x_at(area, raw.x[place])
    canvas.rule(x, plot.top, height=plot.h, colour=ui.theme.muted)
    canvas.dot(x, min(max(chart.y_at(area, raw.y[place]), plot.top), plot.bottom), 7, raw.colour)
    first, last = int(raw.x[place - 1]) + 1 if place else 1, int(raw.x[place])
    facts = {"first": f"{first:,}", "last": f"{last:,}", "value": numbers.plain(raw.y[place])}
    if chart.percent:
        text = _("Episode {last}: {value}").format_map(facts | {"value": f"{raw.y[place]:.0%}"})
    elif first == last:
        mean = numbers.plain(chart.lines[-1].y[place], 3)
        text = _("Episode {last}: {value}, running mean {mean}").format(mean=mean, **facts)
    else:
        text = _("Episodes {first}–{last}: mean {value}").format_map(facts)
    box = FRect(0, 0, canvas.measure(text, SMALL) + 16, 22)
    box.midbottom = x, plot.top - 2
    box.x = max(min(box.x, area.right - box.w), area.x)
    canvas.box(box, ui.theme.ink, radius=6)
    canvas.text(text, *box.center, SMALL, ui.theme.card, "center")
