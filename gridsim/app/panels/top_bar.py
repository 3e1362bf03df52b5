"""The level's name, undo, and the file commands."""

from pygame import FRect

from gridsim.app.bench import Bench
from gridsim.app.commands import COMMANDS, command_button, command_width
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.draw import shapes
from gridsim.draw.theme import Style


def draw_top_bar(ui: Ui, bench: Bench, rect: FRect) -> None:
    canvas, theme = ui.canvas, ui.theme
    canvas.fill(rect, theme.card)
    canvas.rule(rect.x, rect.bottom - 1, rect.w)
    canvas.place(shapes.logo(canvas.px(26), theme), 31, rect.centery)
    canvas.text("gridsim", 52, rect.centery, Style(17, "SemiBold"))

    levels, y = COMMANDS["levels"], rect.centery - 16
    name = bench.level.name + (" •" if bench.editor.unsaved else "")
    controls.picker(ui, "levels", FRect(136, y, 220, 32), name, levels.on(bench), levels.icon, levels.tooltip)
    command_button(ui, bench, "undo", FRect(366, y, 32, 32))
    command_button(ui, bench, "redo", FRect(400, y, 32, 32))

    names = ["new", "open", "save", "save-as"]
    x = rect.right - 60 - sum(command_width(ui, name) for name in names)
    for name in names:
        command_button(ui, bench, name, FRect(x, y, command_width(ui, name), 32), labelled=True)
        x += command_width(ui, name)
    command_button(ui, bench, "help", FRect(rect.right - 46, y, 32, 32))
