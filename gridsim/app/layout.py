"""Lays out the workspace, and what lies over it."""

import time

from pygame import FRect

from gridsim.app.actions.tour import STOPS
from gridsim.app.compare.workspace import compare
from gridsim.app.dialogs.frame import place_popover
from gridsim.app.learn import news
from gridsim.app.learn.board import place_on_the_board
from gridsim.app.learn.headline import offers
from gridsim.app.learn.workspace import learn, present
from gridsim.app.plan.workspace import plan_workspace, present_plan
from gridsim.app.state.app import App
from gridsim.app.top_bar import top_bar
from gridsim.app.widgets.layout import Box, Column, Row
from gridsim.app.widgets.text import Icon, Paragraph
from gridsim.app.widgets.ui import Ui
from gridsim.draw.canvas import Canvas

SMALLEST = (1024, 640)


def lay_out(ui: Ui, app: App) -> None:
    area, layers = ui.canvas.area, app.layers
    if app.appearance.presenting:
        content = present_plan(app, app.planning) if app.planning else present(app)
    elif app.planning:
        content = Column([top_bar(app, area.w), plan_workspace(app, app.planning, area)])
    else:
        content = Column([top_bar(app, area.w), compare(app, app.comparing) if app.comparing else learn(app, area)])
    Box(content, "page", radius=0).place(ui, area)
    if app.view.tour_stop is not None and app.workspace == "learn":
        _place_tour_ring(ui, app, STOPS[app.view.tour_stop].target)
    if layers.dialogs:
        layers.dialogs[-1]().place(ui, area)
    if layers.popover:
        place_popover(ui, layers, layers.popover)
    if (layers.dialogs or "headline" not in ui.rects) and (notice := news.notice(app)):
        _place_toast(ui, notice)
    if layers.jobs:
        ui.lay_out_in(0.1)
    elif layers.message and layers.message.until > time.monotonic():
        ui.lay_out_in(layers.message.until - time.monotonic())


def _place_toast(ui: Ui, notice: news.News) -> None:
    """For when the line above the board is not in sight."""
    content = Row(
        [
            Icon(notice.icon, notice.colour),
            Paragraph(notice.text, most_lines=8),
            *offers(notice._replace(dismiss=None)),
        ],
        gap=10,
    )
    toast = Box(content, "card", notice.colour, padding=(14, 10))
    rect = FRect((0, 0), toast.size(ui, 600))
    rect.midbottom = ui.canvas.area.centerx // 1, ui.canvas.area.bottom - 12
    toast.place(ui, rect)


def _place_tour_ring(ui: Ui, app: App, target: str) -> None:
    def ring() -> FRect | None:
        if target in ("agent", "wedge", "arrow"):
            return (pixels := place_on_the_board(app, target)) and ui.canvas.points(pixels)
        return control

    def draw(canvas: Canvas, rect: FRect | None) -> None:
        for grown, colour, thickness in ((12, canvas.theme.card, 5), (10, canvas.theme.portal, 3)) if rect else ():
            assert rect
            canvas.box(rect.inflate(grown, grown), None, colour, radius=14, thickness=thickness)

    control = ui.rects.get(target)
    if target == "epsilon" and control:
        control = control.union(control.move(0, -24))
    ui.paint_live("tour", (control or ui.rects["board"]).inflate(16, 16), ring, draw)
