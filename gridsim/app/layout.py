"""Where each panel goes, and what lies over them."""

import functools
import time

import pygame
from pygame import FRect

from gridsim.app.model.bench import Bench
from gridsim.app.model.contest import Contest
from gridsim.app.panels import advice_card, tour_card
from gridsim.app.panels.board_panel import draw_board_panel
from gridsim.app.panels.chart_panel import draw_chart_panel
from gridsim.app.panels.experiment_panel import draw_experiment_panel
from gridsim.app.panels.presentation import draw_presentation
from gridsim.app.panels.race_bar import draw_race_bar
from gridsim.app.panels.racer_card import draw_racer_card
from gridsim.app.panels.side_panel import draw_side_panel
from gridsim.app.panels.tool_rail import draw_tool_rail
from gridsim.app.panels.top_bar import draw_top_bar
from gridsim.app.panels.transport_bar import draw_transport_bar
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw import colours
from gridsim.draw.shapes import Point
from gridsim.draw.theme import BODY, GAP, Colour
from gridsim.i18n import _

SMALLEST = (1024, 640)
_TOP_BAR = 52
_TRANSPORT = 54
_PATIENCE = 0.25


def draw_window(ui: Ui, bench: Bench) -> None:
    area = ui.canvas.area
    if bench.presenting:
        foot = draw_presentation(ui, bench)
    else:
        draw_top_bar(ui, bench, FRect(0, 0, area.w, _TOP_BAR))
        foot = _draw_compare(ui, bench, bench.contest) if bench.comparing and bench.contest else _draw_learn(ui, bench)
    if bench.dialogs:
        ui.canvas.surface.blit(_veil(ui.canvas.surface.size, ui.theme.veil))
        bench.dialogs[-1](ui, bench)
    if bench.popover:
        bench.popover(ui, bench)
    _draw_message(ui, bench, (area.centerx, area.bottom - 16) if bench.dialogs else foot)


def _draw_compare(ui: Ui, bench: Bench, contest: Contest) -> Point:
    page = FRect(0, _TOP_BAR, ui.canvas.area.w, ui.canvas.area.h - _TOP_BAR)
    ui.canvas.fill(page, ui.theme.page)
    page = page.inflate(-28, -24)
    count, height = len(contest.agents), (page.h - _TRANSPORT) * 0.5 // 1
    width = (page.w - GAP * (count - 1)) / count
    if snapshots := contest.race.snapshots:
        contest.limit = max(
            colours.value_limit(snapshot.q, contest.limit)
            for snapshot in snapshots
            if snapshot.q.any() or snapshot is snapshots[0]
        )
    for place in range(count):
        draw_racer_card(ui, bench, contest, place, FRect(page.x + place * (width + GAP), page.y, width, height))
    bar = FRect(page.x, page.y + height + GAP, page.w, _TRANSPORT)
    draw_race_bar(ui, bench, contest, bar)
    draw_experiment_panel(ui, bench, contest, FRect(page.x, bar.bottom + GAP, page.w, page.bottom - bar.bottom - GAP))
    return bar.centerx, bar.top - 16


def _draw_learn(ui: Ui, bench: Bench) -> Point:
    """Returns where a message goes."""
    area = ui.canvas.area
    roomy = area.w >= 1280
    rail = FRect(0, _TOP_BAR, 76 if roomy else 66, area.h - _TOP_BAR)
    side = FRect(0, _TOP_BAR, min(max(area.w * 0.25, 310), 380) // 1, area.h - _TOP_BAR)
    side.right = area.right
    middle = FRect(rail.right, _TOP_BAR, side.left - rail.right, rail.h)
    ui.canvas.fill(middle, ui.theme.page)
    middle = FRect(middle.x + 14, middle.y, middle.w - 28, middle.h - 12)
    charts = FRect(middle.x, 0, middle.w, min(max(area.h * 0.18, 112), 210) // 1)
    # Trouble in a person's code takes the charts' place. Good news, and the tour, leave room for one chart.
    advice, stop = advice_card.current_advice(bench), bench.tour_stop
    share = 1 if advice and advice.severity in ("error", "difference") else 0.56 if advice or stop is not None else 0
    width = charts.w * share // 1
    if share:
        needed = advice_card.height_of(ui, advice, width) if advice else tour_card.height_of(ui, stop or 0, width)
        charts.h = max(charts.h, min(needed, area.h * 0.36))
    charts.bottom = middle.bottom
    transport = FRect(middle.x, charts.top - GAP - _TRANSPORT, middle.w, _TRANSPORT)

    draw_tool_rail(ui, bench, rail)
    draw_board_panel(ui, bench, FRect(middle.x, middle.y, middle.w, transport.top - GAP - middle.y))
    draw_transport_bar(ui, bench, transport)
    if share < 1:
        draw_chart_panel(ui, bench, FRect(charts.topleft, (charts.w - (width + GAP if share else 0), charts.h)))
    draw_side_panel(ui, bench, side)
    card = FRect(charts.right - width, charts.y, width, charts.h)
    if advice:
        advice_card.draw_advice(ui, bench, advice, card)
    elif stop is not None:
        tour_card.draw_tour(ui, bench, stop, card)
    return middle.centerx, transport.top - 46


@functools.lru_cache(maxsize=1)
def _veil(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    veil = pygame.Surface(size, pygame.SRCALPHA)
    veil.fill(colour)
    return veil


def _draw_message(ui: Ui, bench: Bench, foot: tuple[float, float]) -> None:
    canvas, theme, now, progress = ui.canvas, ui.theme, time.monotonic(), None
    if bench.jobs and now - bench.jobs[0].began > _PATIENCE:
        progress = bench.jobs[0].progress
        text, problem = bench.jobs[0].label + (f" {progress.share:.0%}" if progress else ""), False
    elif bench.transport.worker.keeps_waiting:
        text, problem = _("Getting ready. This takes a few seconds, the first time only."), False
    elif (share := bench.transport.worker.seeking) is not None:
        text, problem = _("Replaying… {share}").format(share=f"{share:.0%}"), False
    elif bench.toast and now < bench.toast.until:
        text, problem = bench.toast.text, bench.toast.problem
        ui.wake_in(bench.toast.until - now)
    else:
        return
    width = max(canvas.measure(line) for line in canvas.lines(text, 540))
    box = FRect(
        0,
        0,
        (200 + controls.button_width(ui, _("Cancel")) if progress else width + 56),
        canvas.height_of(text, 540) + 20,
    )
    box.midbottom = foot
    canvas.box(box, theme.danger if problem else theme.ink)
    canvas.icon("triangle-alert" if problem else "info", box.x + 22, box.y + 19, theme.card)
    canvas.paragraph(text, box.x + 40, box.y + 10, 540, BODY, theme.card)
    ui.add(Spot("veil-message", box, lambda: setattr(bench, "toast", None), see_through=True))
    if progress:
        cancel = FRect(box.x + 194, box.y + 5, box.w - 200, box.h - 10)
        controls.button(
            ui, "cancel-job", cancel, _("Cancel"), lambda: setattr(progress, "cancelled", True), tip=_("Write nothing")
        )
