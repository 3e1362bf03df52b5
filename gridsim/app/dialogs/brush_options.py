"""The choices that open beside a brush that has some."""

from functools import partial

from gridsim.app.actions import drawing
from gridsim.app.state.app import App
from gridsim.app.state.layers import Popover
from gridsim.app.state.tools import COIN, PRIZE, mud_for
from gridsim.app.widgets.controls import Field, Pressable, Segments, Switch, as_typed, labelled
from gridsim.app.widgets.layout import Children, Column, Row, Widget, rule
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Icon, Label
from gridsim.draw.theme import LABEL, LIGHT, SMALL
from gridsim.draw.tiles import look_of
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.world.schema import Tile
from gridsim.world.transitions import OFFSETS


def take_up(app: App, name: str) -> None:
    """Chooses a tool, and shows its options."""
    drawing.choose_tool(app, name)
    if form := {"reward": _reward, "cliff": _cliff, "ice": _ice, "wind": _wind}.get(name):
        content = lambda: Column(form(app, app.tools.tiles[name]), padding=(14, 8), width=292)  # noqa: E731
        app.layers.open_popover(Popover(name, content, beside=True, modal=False))


def _field(app: App, brush: Tile, key: str, label: str, tip: str) -> Row:
    text = Text(as_typed(getattr(brush, key)), partial(drawing.set_on_the_brush, app, key))
    return labelled(label, Field(f"brush-{key}", text, tip))


def _reward(app: App, brush: Tile) -> Children:
    def choose(tile: Tile) -> None:
        drawing.set_brush(app, tile)
        app.layers.close_popover()

    def preset(key: str, tile: Tile, name: str, meaning: str) -> Widget:
        words = Column(
            [Label(f"{name}  {numbers.signed(tile.reward or 0)}", LABEL), Label(meaning, SMALL, "muted")], grow=1
        )
        content = Row([Icon(look_of(tile, LIGHT).icon, "reward", 20), words], gap=10)
        return Pressable(
            f"preset:{key}", content, partial(choose, tile), "selected" if tile == brush else "flat", padding=(8, 5)
        )

    def set_ends(on: bool) -> None:
        drawing.set_on_the_brush(app, "then", "end" if on else None)

    return [
        preset("coin", COIN, _("Coin"), _("Pays on every visit, again and again")),
        preset("prize", PRIZE, _("Prize"), _("Pays once, and ends the episode")),
        preset("mud", mud_for(app.session.level), _("Mud"), _("Costs a little on every visit")),
        Column([rule()], padding=(0, 5)),
        _field(app, brush, "reward", _("Reward"), _("Any number")),
        labelled(
            _("Ends the episode"),
            Switch("brush-ends", brush.ends, set_ends, _("If it does not, it pays again on every visit")),
        ),
    ]


def _cliff(app: App, brush: Tile) -> Children:
    return [_field(app, brush, "reward", _("Reward for a fall"), _("Any number"))]


def _ice(app: App, brush: Tile) -> Children:
    return [_field(app, brush, "slip", _("Chance of a slip"), _("From 0 to 1"))]


def _wind(app: App, brush: Tile) -> Children:
    def blow(way: int, strength: int) -> None:
        drawing.set_on_the_brush(app, "wind", (OFFSETS[way][0] * strength, OFFSETS[way][1] * strength))

    down, across = brush.wind
    strength = abs(down + across)
    way = OFFSETS.index((down // strength, across // strength))
    return [
        labelled(_("Direction"), Segments("brush-way", dict(enumerate("↑→↓←")), way, partial(blow, strength=strength))),
        labelled(_("Strength"), Segments("brush-strength", {1: "1", 2: "2", 3: "3"}, strength, partial(blow, way))),
    ]
