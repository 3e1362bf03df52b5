"""The choices that open beside a brush that has some."""

from functools import partial

from msgspec.structs import replace

from gridsim.app.actions import drawing, planning
from gridsim.app.actions.appearance import theme_of
from gridsim.app.state.app import App
from gridsim.app.state.layers import Popover
from gridsim.app.state.tools import COIN, PRIZE, mud_for
from gridsim.app.widgets.controls import Field, Pressable, Segments, as_typed, button, labelled
from gridsim.app.widgets.layout import Children, Column, Row, Widget, rule
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Icon, Label
from gridsim.draw.theme import LABEL, LIGHT, SMALL
from gridsim.draw.tiles import KEY_NAMES, key_look, look_of
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.world.schema import Tile
from gridsim.world.transitions import OFFSETS


def take_up(app: App, name: str) -> None:
    """Chooses a tool, and shows its options."""
    drawing.choose_tool(app, name)
    if name == "policy" and not app.planning:
        sources = lambda: Column([policy_sources(app)], padding=(14, 8), width=320)  # noqa: E731
        app.layers.open_popover(Popover(name, sources, beside=True, modal=False))
    if form := {
        "reward": _reward,
        "cliff": _cliff,
        "ice": _ice,
        "wind": _wind,
        "key-tile": _key,
        "door": _key,
        "endless": _endless,
    }.get(name):
        width = 150 if form is _key else 292
        content = lambda: Column(form(app, app.tools.tiles[name]), padding=(14, 8), width=width)  # noqa: E731
        app.layers.open_popover(Popover(name, content, beside=True, modal=False))


def policy_sources(app: App) -> Widget:
    snapshot = app.session.snapshot
    sources: dict[planning.PolicySource, tuple[str, str]] = {
        "random": (_("Random"), _("Clear the arrows, so that every move is as likely as any other")),
        "optimal": (_("Optimal"), _("Take the best moves as the policy")),
        "learned": (_("Learned"), _("Take the arrows that the agent has learned as the policy")),
    }
    has_learned = snapshot.progress.steps and snapshot.followed is None
    buttons = [
        button(
            f"policy:{source}",
            label,
            partial(planning.start_policy_from, app, source) if has_learned or source != "learned" else None,
            "link",
            tip=tip,
            height=26,
        )
        for source, (label, tip) in sources.items()
    ]
    return Row([Label(_("Policy"), SMALL, "muted", grow=1), *buttons], height=30)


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

    def set_pays(way: str) -> None:
        drawing.set_brush(app, replace(brush, once=way == "once", then="end" if way == "end" else None))

    ways = {"once": _("Once"), "always": _("Every visit"), "end": _("And ends")}
    way = "once" if brush.once else "end" if brush.ends else "always"
    return [
        preset("coin", COIN, _("Coin"), _("Pays once an episode, and vanishes")),
        preset("prize", PRIZE, _("Prize"), _("Pays once, and ends the episode")),
        preset("mud", mud_for(app.session.level), _("Mud"), _("Costs a little on every visit")),
        Column([rule()], padding=(0, 5)),
        _field(app, brush, "reward", _("Reward"), _("Any number")),
        labelled(_("Pays"), Segments("brush-pays", ways, way, set_pays)),
    ]


def _endless(app: App, brush: Tile) -> Children:
    return [_field(app, brush, "reward", _("Reward"), _("Any number"))]


def _key(app: App, brush: Tile) -> Children:
    def choice(name: str) -> Widget:
        (colour, shape), chosen = key_look(name, theme_of(app)), name in (brush.key, brush.door)
        content = Row([Icon(shape, colour, filled=True), Label(_(name))], gap=10)
        return Pressable(
            f"brush-key:{name}",
            content,
            partial(drawing.set_key_name, app, name),
            "selected" if chosen else "flat",
            padding=(8, 0),
            height=30,
        )

    return [*map(choice, KEY_NAMES)]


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
