"""Choosing what the board and the panels show."""

from dataclasses import replace
from typing import Any, Literal

from gridsim.app.actions import editing
from gridsim.app.actions.appearance import remember
from gridsim.app.runtime import messages
from gridsim.app.runtime.rate_limiter import TOP_SPEED
from gridsim.app.scenes import overlays_of
from gridsim.app.state.app import App
from gridsim.app.state.view import ChartKind, Source
from gridsim.draw.overlays import Fill, Overlays
from gridsim.files.preferences import Page, Preferences
from gridsim.i18n import _
from gridsim.world import schema
from gridsim.world.items import Item, held

_NAMED_SPEEDS = {"top": TOP_SPEED, "auto": None}


def toggle_fill(app: App, fill: Fill) -> None:
    _set_overlays(app, fill=None if overlays_of(app).fill == fill else fill)


def toggle_overlay(app: App, name: Literal["arrows", "path", "key"]) -> None:
    _set_overlays(app, **{name: not getattr(overlays_of(app), name)})


def show(app: App, source: Source) -> None:
    app.view.show(source)


def toggle_source(app: App, source: Source) -> None:
    show(app, "learned" if app.view.source == source else source)


def turn_to(app: App, page: Page) -> None:
    if (app.view.page, app.view.side_panel) != (page, True):
        app.view.page, app.view.side_panel = page, True
        remember(app, page=page, side_panel=True)


def toggle_side_panel(app: App) -> None:
    app.view.side_panel = not app.view.side_panel
    remember(app, side_panel=app.view.side_panel)


def toggle_large_charts(app: App) -> None:
    app.view.large_charts = not app.view.large_charts
    remember(app, large_charts=app.view.large_charts)


def choose_chart(app: App, kind: ChartKind) -> None:
    app.view.chart = kind


def toggle_item(app: App, item: Item) -> None:
    """Pins the set on show, with that item put in or taken out."""
    app.view.pinned = frozenset(held(app.session.snapshot.level.items, app.collected_on_show)) ^ {item}


def unpin(app: App) -> None:
    app.view.pinned = None


def dismiss(app: App, name: str) -> None:
    app.view.dismissed |= {name}


def view_on_show(app: App) -> schema.View:
    overlays, speed = (app.planning or app.view).overlays, app.speed_on_show.chosen
    named: Any = next((name for name, value in _NAMED_SPEEDS.items() if value == speed), speed)
    return schema.View(overlays.fill or "none", overlays.arrows, overlays.path, overlays.key, named)


def store_in_the_level(app: App) -> None:
    editing.change(app, app.session.level.replace(view=view_on_show(app)))
    app.layers.say(_("Once it is saved, the level will open with this view and this speed."))


def take_from_the_level(app: App, usual: Preferences) -> None:
    """What the level does not say is as `usual`."""
    stored = app.session.level.view
    arrows, path, key = (
        getattr(usual if getattr(stored, name) is None else stored, name) for name in ("arrows", "path", "key")
    )
    app.view.overlays = Overlays(None if stored.fill == "none" else stored.fill or usual.fill, arrows, path, key)
    if stored.speed is not None or app.speed.is_the_levels:
        app.speed.choose(_NAMED_SPEEDS[stored.speed] if isinstance(stored.speed, str) else stored.speed)
        app.speed.is_the_levels = True
        app.session.runner.send(messages.SetSpeed(app.speed.chosen))


def _set_overlays(app: App, **changes: Any) -> None:
    if app.planning:
        app.planning.overlays = replace(app.planning.overlays, **changes)
        return
    app.view.overlays = replace(app.view.overlays, **changes)
    if not app.lesson:
        remember(app, **changes)
