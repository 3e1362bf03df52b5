"""Lays out the workspace, and what lies over it."""

import time

from pygame import FRect

from gridsim.app.compare.workspace import compare
from gridsim.app.dialogs.frame import place_popover
from gridsim.app.learn import news
from gridsim.app.learn.headline import offers
from gridsim.app.learn.workspace import learn
from gridsim.app.lessons.workspace import lesson_workspace
from gridsim.app.plan.workspace import plan_workspace
from gridsim.app.present import present
from gridsim.app.state.app import App
from gridsim.app.top_bar import top_bar
from gridsim.app.widgets.layout import Box, Column, Row
from gridsim.app.widgets.text import Icon, Paragraph
from gridsim.app.widgets.ui import Ui

SMALLEST = (1024, 640)


def lay_out(ui: Ui, app: App) -> None:
    area, layers = ui.canvas.area, app.layers
    if app.lesson:
        content = lesson_workspace(app, app.lesson)
    elif app.appearance.presenting:
        content = present(app, area)
    elif app.planning:
        content = Column([top_bar(app, area.w), plan_workspace(app, app.planning, area)])
    else:
        content = Column([top_bar(app, area.w), compare(app, app.comparing) if app.comparing else learn(app, area)])
    Box(content, "card" if app.lesson else "page", radius=0).place(ui, area)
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
