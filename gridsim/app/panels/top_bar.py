"""The level's name, undo, and the file commands."""

from functools import partial
from pathlib import Path

from pygame import FRect

from gridsim.app.actions import documents
from gridsim.app.commands import COMMANDS, command_button, command_item, command_width
from gridsim.app.dialogs.menu import Item, open_menu
from gridsim.app.model.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.draw import shapes
from gridsim.draw.theme import Style
from gridsim.files.disk import readable_name
from gridsim.i18n import _


def draw_top_bar(ui: Ui, bench: Bench, rect: FRect) -> None:
    canvas, theme = ui.canvas, ui.theme
    canvas.fill(rect, theme.card)
    canvas.rule(rect.x, rect.bottom - 1, rect.w)
    canvas.place(shapes.logo(canvas.px(26), theme), 31, rect.centery)
    canvas.text("gridsim", 52, rect.centery, Style(17, "SemiBold"))

    levels, y = COMMANDS["levels"], rect.centery - 16
    name = bench.level.words("name") + (" •" if bench.unsaved else "")
    controls.picker(ui, "levels", FRect(136, y, 220, 32), name, levels.on(bench), levels.icon, levels.tooltip)
    command_button(ui, bench, "undo", FRect(366, y, 32, 32))
    command_button(ui, bench, "redo", FRect(400, y, 32, 32))

    spaces = FRect(max(rect.centerx - 90, 444), y, 180, 32)
    controls.segments(
        ui,
        "compare",
        spaces,
        {False: _("Learn"), True: _("Compare")},
        bench.comparing,
        bench.compare,
        COMMANDS["compare"].tooltip,
    )

    names, labelled = ["new", "open", "save", "export"], rect.w >= 1276
    x = rect.right - 186 - sum(command_width(ui, name, labelled=labelled) for name in names)
    for name in names:
        command_button(ui, bench, name, FRect(x, y, command_width(ui, name, labelled=labelled), 32), labelled=labelled)
        x += command_width(ui, name, labelled=labelled)
    more = FRect(x, y, 32, 32)
    controls.button(
        ui,
        "files",
        more,
        "",
        lambda: _open_file_menu(bench),
        icon="ellipsis",
        kind="flat",
        tip=_("More ways to save, and recent files"),
    )
    for place, name in enumerate(("language", "theme", "view", "help")):
        command_button(ui, bench, name, FRect(rect.right - 142 + 32 * place, y, 32, 32))


def _open_file_menu(bench: Bench) -> None:
    entries: list[Item | str] = [command_item(bench, name) for name in ("save-as", "save-run")]
    entries += [_("Recent files")] if bench.preferences.recent else []
    for place, path in enumerate(map(Path, bench.preferences.recent)):
        entries.append(
            Item(
                f"recent:{place}",
                readable_name(path.name)[-40:],
                partial(documents.open_level, bench, path),
                "file-text",
                tip=str(path),
            )
        )
    open_menu(bench, "files", entries)
