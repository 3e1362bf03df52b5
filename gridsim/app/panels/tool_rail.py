"""The drawing tools, down the left side."""

from pygame import FRect

from gridsim.app.commands import COMMANDS
from gridsim.app.model.bench import Bench
from gridsim.app.model.tools import FIRST_SPECIAL_TOOL, TOOLS
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw.theme import Style
from gridsim.i18n import _


def draw_tool_rail(ui: Ui, bench: Bench, rect: FRect) -> None:
    canvas, theme = ui.canvas, ui.theme
    canvas.fill(rect, theme.card)
    canvas.rule(rect.right - 1, rect.y, height=rect.h)
    height, y = min(58, (rect.h - 28) // len(TOOLS)), rect.y + 10
    for tool in TOOLS:
        if tool.name == FIRST_SPECIAL_TOOL:
            canvas.rule(rect.x + 16, y + 3, rect.w - 33)
            y += 10
        command, chosen = COMMANDS[tool.name], tool.name == bench.toolbox.tool
        button = FRect(rect.x + 7, y, rect.w - 15, height - 3)
        if ui.add(Spot(tool.name, button, command.on(bench), tip=command.tooltip)) or chosen:
            canvas.box(button, theme.accent_soft if chosen else theme.well)
        ink = theme.accent if chosen else theme.muted
        canvas.icon(tool.icon, button.centerx, button.centery - 8, ink, 20)
        canvas.text(_(tool.label), button.centerx, button.centery + 13, Style(11, "Medium"), ink, "center", button.w)
        y += height
