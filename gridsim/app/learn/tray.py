"""Under the board of a level with items: which of them are carried, and how large they make the table."""

from functools import partial

from gridsim.app.actions import viewing
from gridsim.app.actions.appearance import theme_of
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Pressable, button
from gridsim.app.widgets.layout import Row, Widget
from gridsim.app.widgets.text import Icon, Label
from gridsim.draw.theme import LABEL, SMALL
from gridsim.draw.tiles import key_look
from gridsim.i18n import _
from gridsim.world.items import Item


def tray(app: App) -> Widget | None:
    level, pinned, collected = app.session.snapshot.level, app.view.pinned is not None, app.collected_on_show
    if not level.items:
        return None
    follows = (
        not (pinned or app.planning or app.session.report.is_hurrying) and collected == app.session.snapshot.collected
    )
    slots = [_slot(app, bit, item, bool(collected >> bit & 1)) for bit, item in enumerate(level.items)]
    unpin = button(
        "unpin",
        _("Follow the agent"),
        partial(viewing.unpin, app),
        "link",
        tip=_("Show the values for what the agent holds"),
        height=28,
    )
    space = level.space
    cramped = app.appearance.presenting or app.lesson
    words = (
        _("{cells} × {sets} = {states} states")
        if cramped
        else _("Table: {cells} cells × {sets} sets = {states} states")
    )
    size = words.format(cells=f"{space.cells:,}", sets=f"{space.sets:,}", states=f"{space.size:,}")
    parts = [
        Label(_("Carrying") if follows else _("Values with"), LABEL),
        Row(slots, gap=2),
        unpin if pinned and not app.planning else None,
        Label(size, SMALL, "muted", "right", grow=1),
    ]
    return Row(parts, gap=10, padding=(14, 0), height=34)


def _slot(app: App, bit: int, item: Item, is_held: bool) -> Widget:
    colour, shape = key_look(item.key, theme_of(app)) if item.key else ("goal", "coins")
    tip = _("The key called {key}").format(key=item.key) if item.key else _("The coin at {cell}").format(cell=item.cell)
    icon = Icon(shape, colour if is_held else "disabled", filled=is_held and bool(item.key))
    tip += "\n" + _("Click to see the values with it, or without it")
    return Pressable(
        f"item:{bit}",
        icon,
        partial(viewing.toggle_item, app, item),
        "selected" if is_held else "outlined",
        tip,
        width=28,
        height=28,
    )
