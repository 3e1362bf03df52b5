"""The main menu, the level's name, undo, and the workspaces."""

from functools import partial

from gridsim import i18n
from gridsim.app.actions import appearance, workspaces
from gridsim.app.commands import COMMANDS, command_button, command_item
from gridsim.app.dialogs.menu import Entries, Item, open_menu
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Segments, button, dropdown
from gridsim.app.widgets.layout import Box, Column, Row, Widget, rule, spacer
from gridsim.app.widgets.text import Label
from gridsim.draw.theme import Style
from gridsim.i18n import _


def top_bar(app: App, width: float) -> Widget:
    session, levels = app.session, COMMANDS["levels"]
    name, has_history = (
        session.level.words("name") + " •" * session.unsaved,
        session.history.past or session.history.undone,
    )
    left = [
        button(
            "menu",
            "",
            partial(open_menu, app.layers, "menu", partial(_main_menu, app)),
            "flat",
            icon="menu",
            tip=_("Files, language, Present and help"),
            height=36,
        ),
        Label("gridsim", Style(17, "SemiBold"), width=72),
        dropdown(
            "levels",
            name,
            levels.on(app),
            icon=levels.icon,
            tip=levels.tooltip(app),
            width=204 if width >= 1120 else 160,
        ),
        *([command_button(app, "undo", height=30), command_button(app, "redo", height=30)] if has_history else []),
    ]
    lessons = command_button(app, "lessons", "flat" if app.preferences.toured else "link", labelled=True)
    bar = Row(
        [Row(left, gap=3, grow=1), workspace_tabs(app, large=True), Row([spacer(), lessons], grow=1)], padding=(10, 0)
    )
    return Column([Box(bar, radius=0, height=52), rule()])


def workspace_tabs(app: App, *, large: bool) -> Widget:
    return Segments(
        "workspace",
        {"learn": _("Learn"), "plan": _("Plan"), "compare": _("Compare")},
        app.workspace,
        partial(workspaces.switch_to, app),
        _("Draw a maze, and watch one agent learn it"),
        {name: COMMANDS[name].tooltip(app) for name in ("plan", "compare")},
        large=large,
    )


def _main_menu(app: App) -> Entries:
    def submenu(key: str, label: str, icon: str, entries: Entries) -> Item:
        return Item(key, label, partial(open_menu, app.layers, "menu", lambda: entries), icon, "›")

    item = partial(command_item, app)
    languages = [
        Item(code, name, partial(appearance.set_language, app, code), checked=code == i18n.language())
        for code, name in i18n.LANGUAGES.items()
    ]
    scales = [
        Item(
            f"scale:{scale:g}",
            f"{scale:.0%}",
            partial(appearance.set_scale, app, scale),
            checked=scale == app.appearance.scale,
        )
        for scale in appearance.SCALES
    ]
    return [
        *map(item, ("new", "random-maze", "open", "save", "save-as", "save-run", "export")),
        "", *map(item, ("copy", "paste")),
        "", *map(item, ("load-agent", "new-agent")),
        "", *map(item, ("present", "add-scene", "theme")),
        submenu("language", "Language / 语言", "languages", languages),
        submenu("size", _("Size of the interface"), "a-large-small", scales),
        "", item("help"),
    ]  # fmt: skip
