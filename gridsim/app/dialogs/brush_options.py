"""The choices that open beside a brush that has some."""

from functools import partial

from pygame import FRect

from gridsim.app.dialogs.frame import popover_frame
from gridsim.app.model.bench import Bench
from gridsim.app.model.tools import COIN, MUD, PRIZE
from gridsim.app.ui.controls import bound
from gridsim.app.ui.form import Form, as_typed
from gridsim.app.ui.spots import Spot, Ui
from gridsim.app.ui.typing_box import Text
from gridsim.draw.theme import LABEL, SMALL
from gridsim.draw.tiles import look_of
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.world.schema import Tile, updated
from gridsim.world.transitions import OFFSETS


def choose_tool(bench: Bench, tool: str) -> None:
    bench.toolbox.tool, bench.toolbox.portal = tool, None
    bench.popover = {
        "reward": _reward_options,
        "cliff": _cliff_options,
        "ice": _ice_options,
        "wind": _wind_options,
    }.get(tool)


def _form(ui: Ui, bench: Bench, height: float) -> Form:
    beside = ui.spots[bench.toolbox.tool].rect if bench.toolbox.tool in ui.spots else FRect()
    rect = popover_frame(ui, bench, FRect(beside.right + 12, beside.top, 284, height), see_through=True)
    return Form(ui, rect.x + 14, rect.y + 10, rect.w - 28)


def _set_key(bench: Bench, key: str, value: object) -> None:
    tiles, tool = bench.toolbox.tiles, bench.toolbox.tool
    tiles[tool] = updated(tiles[tool], {key: value}, typed=True)


def _reward_options(ui: Ui, bench: Bench) -> None:
    def choose(tile: Tile) -> None:
        bench.toolbox.tiles["reward"], bench.popover = tile, None

    form, brush = _form(ui, bench, 236), bench.toolbox.tiles["reward"]
    presets = {
        "mud": (MUD, _("Mud"), _("Costs a little on every visit")),
        "prize": (PRIZE, _("Prize"), _("Pays once, and ends the episode")),
        "coin": (COIN, _("Coin"), _("Pays on every visit, again and again")),
    }
    for key, (tile, name, meaning) in presets.items():
        row, look = form.take(46).inflate(12, -2), look_of(tile, ui.theme)
        if ui.add(Spot(f"preset:{key}", row, bound(choose, tile))) or tile == brush:
            ui.canvas.box(row, ui.theme.accent_soft if tile == brush else ui.theme.well)
        ui.canvas.icon(look.icon, row.x + 20, row.centery, look.colour, 20)
        ui.canvas.text(f"{name}  {numbers.signed(tile.reward or 0)}", row.x + 42, row.y + 14, LABEL)
        ui.canvas.text(meaning, row.x + 42, row.y + 31, SMALL, ui.theme.muted, width=row.w - 46)
    ui.canvas.rule(form.left, form.take(10).centery, form.width)
    form.entry(
        "brush-reward", _("Reward"), Text(as_typed(brush.reward), partial(_set_key, bench, "reward")), _("Any number")
    )
    tip = _("If it does not, it pays again on every visit")
    form.switch(
        "brush-ends", _("Ends the episode"), brush.ends, lambda on: _set_key(bench, "then", "end" if on else None), tip
    )


def _cliff_options(ui: Ui, bench: Bench) -> None:
    text = Text(as_typed(bench.toolbox.tiles["cliff"].reward), partial(_set_key, bench, "reward"))
    _form(ui, bench, 54).entry("brush-reward", _("Reward for a fall"), text, _("Any number"))


def _ice_options(ui: Ui, bench: Bench) -> None:
    text = Text(as_typed(bench.toolbox.tiles["ice"].slip), partial(_set_key, bench, "slip"))
    _form(ui, bench, 54).entry("brush-slip", _("Chance of a slip"), text, _("From 0 to 1"))


def _wind_options(ui: Ui, bench: Bench) -> None:
    def blow(way: int, strength: int) -> None:
        _set_key(bench, "wind", (OFFSETS[way][0] * strength, OFFSETS[way][1] * strength))

    form, (down, across) = _form(ui, bench, 88), bench.toolbox.tiles["wind"].wind
    strength = abs(down + across)
    way = OFFSETS.index((down // strength, across // strength))
    form.segments("brush-way", _("Direction"), dict(enumerate("↑→↓←")), way, lambda way: blow(way, strength))
    form.segments("brush-strength", _("Strength"), {1: "1", 2: "2", 3: "3"}, strength, partial(blow, way))
