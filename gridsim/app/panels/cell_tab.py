"""The inspected cell: what the agent thinks of it, and what it does."""

from collections.abc import Callable
from functools import partial

import numpy as np
from msgspec.structs import replace
from pygame import FRect

from gridsim.app.charts import cell_chart
from gridsim.app.model.bench import Bench
from gridsim.app.ui.form import Form, as_typed
from gridsim.app.ui.live_chart import live_chart
from gridsim.app.ui.spots import Spot
from gridsim.app.ui.typing_box import Text
from gridsim.draw import colours, shapes
from gridsim.draw.theme import BODY, HEADING, SMALL, STRONG, TINY
from gridsim.draw.tiles import look_of
from gridsim.errors import GridsimError
from gridsim.explain import numbers
from gridsim.i18n import _, ngettext
from gridsim.world import edits
from gridsim.world.schema import Cell, Tile, updated
from gridsim.world.transitions import ACTION_NAMES


def draw_cell_tab(form: Form, bench: Bench) -> None:
    cell, snapshot, ui = bench.selected, bench.snapshot, form.ui
    if cell is None or not snapshot.level.contains(cell):
        form.note(_("Choose Inspect, then click a cell to see its Q-values and to edit it."))
        return
    tile, state = bench.level.tile_at(cell, bench.stage), snapshot.state(cell)
    title = form.take(28)
    ui.canvas.text(f"{_(look_of(tile, ui.theme).name)} {cell}", title.x, title.centery, HEADING)
    change = partial(_set_key, bench, cell)
    if tile.wall:
        form.note(_("The agent is never here, so a wall has no Q-values."))
        form.switch("cell-wall", _("Wall"), True, partial(change, "wall"), _("Blocks every move"))
        return
    terminal = snapshot.world.terminal[state]
    visits = int(snapshot.endings[state] if terminal else snapshot.visits[state].sum())
    ui.canvas.text(
        ngettext("{n} visit", "{n} visits", visits), title.right, title.centery, SMALL, ui.theme.muted, "right"
    )
    if terminal:
        form.note(_("The episode ends on entering, so nothing follows and its Q-values stay 0."))
    elif tile.then and tile.when == "enter" and not visits:
        form.note(_("The agent is carried off on entering, so it makes no moves from here."))
    else:
        _draw_values(form, bench, state)
        _draw_past(form, bench, cell)

    _draw_keys(form, tile, change)


def _draw_keys(form: Form, tile: Tile, change: Callable[[str, object], None]) -> None:
    def entry(key: str, label: str, tip: str, empty: str = "") -> None:
        form.entry(f"cell-{key}", label, Text(as_typed(getattr(tile, key)), partial(change, key)), tip, empty)

    entry("reward", _("Reward"), _("Paid in place of the step reward. Empty for none"), _("none"))
    thens = {None: _("Go on"), "end": _("End"), "restart": _("Restart"), "teleport": _("Teleport")}
    tip = _("Whether the episode ends here. If it goes on, the reward is paid on every visit")
    form.segments("cell-then", _("Then"), thens, tile.then, partial(change, "then"), tip)
    if tile.then == "teleport":
        entry("to", _("Teleports to"), _("Row, column"))
    whens = {"enter": _("Entering"), "leave": _("Leaving")}
    form.segments("cell-when", _("Applies on"), whens, tile.when, partial(change, "when"), _("When it pays and acts"))
    entry("noise", _("Reward noise"), _("A coin toss adds this to the reward or takes it away"))
    entry("slip", _("Chance of a slip"), _("For moves from here. Empty for the world's own"), _("world's"))
    entry("wind", _("Wind"), _("Rows, columns added to each move from here. −1, 0 blows up"))
    form.switch("cell-start", _("Start"), tile.start, partial(change, "start"), _("Episodes may begin here"))
    form.switch("cell-wall", _("Wall"), False, partial(change, "wall"), _("Blocks every move"))


def _set_key(bench: Bench, cell: Cell, key: str, value: object) -> None:
    tile = updated(bench.level.tile_at(cell, bench.stage), {key: value}, typed=True)
    tile = replace(tile, to=(tile.to or cell) if tile.then == "teleport" else None)
    if tile.to and not bench.level.contains(tile.to):
        raise GridsimError(_("{cell} is outside the map.").format(cell=tile.to))
    bench.change(edits.paint(bench.level, [cell], tile))


def _draw_values(form: Form, bench: Bench, state: int) -> None:
    canvas, theme, snapshot, solution = form.ui.canvas, form.ui.theme, bench.snapshot, bench.solution
    head = form.take(18)
    width = (head.w - 112) / 2
    columns = [(_("Learned"), snapshot.q[state].copy()), (_("True"), solution.q[state] if solution else None)]
    canvas.text(_("Tried"), head.right, head.centery, TINY, theme.muted, "right")
    rows = [form.take(24) for _action in snapshot.q[state]]
    for action, row in enumerate(rows):
        canvas.place(shapes.arrows(1 << action, canvas.px(12), theme.series[action]), row.x + 7, row.centery)
        canvas.text(_(ACTION_NAMES[action]), row.x + 20, row.centery, BODY)
        canvas.text(numbers.short(snapshot.visits[state, action]), row.right, row.centery, SMALL, theme.muted, "right")
    for place, (title, q) in enumerate(columns):
        left = head.x + 64 + place * (width + 2)
        canvas.text(title, left + width - 6, head.centery, TINY, theme.muted, "right")
        if q is None:
            continue
        # The solver's last digits are rounding, so its near ties are ties.
        q = np.where(np.isclose(q, q.max(), rtol=1e-10, atol=0), q.max(), q) if place else q
        digits, fills = numbers.digits_to_tell_apart(q.tolist(), 4), colours.value_colours(q, bench.limit, theme)
        for row, value, fill in zip(rows, q.tolist(), fills.tolist(), strict=True):
            canvas.box(FRect(left, row.y + 1, width, 22), f"#{fill:06x}", radius=4)
            text, style = numbers.plain(value, digits), STRONG if value == q.max() > q.min() else BODY
            style = style._replace(size=max(8, min(13, int(13 * (width - 10) / canvas.measure(text, style)))))
            canvas.text(text, left + width - 6, row.centery, style, align="right")
    form.take(6)


def _draw_past(form: Form, bench: Bench, cell: Cell) -> None:
    ui, snapshot, span = form.ui, bench.snapshot, bench.transport.report.span
    if bench.own or not span.last_step:
        return
    area = form.take(104).inflate(12, 0).move(-6, 0)
    make = partial(cell_chart, bench, cell, labelled=False)
    chart = live_chart(
        ui, "cell-chart", area, make, snapshot.progress.steps, (cell, bench.solution is None, id(snapshot.grades))
    )
    if bench.transport.in_the_past:
        plot = chart.plot_area(area)
        ui.canvas.fill(FRect(chart.x_at(area, snapshot.progress.steps) - 1, plot.top, 2, plot.h), ui.theme.agent)
    ui.add(
        Spot(
            "cell-chart",
            area,
            tip=_("Its Q-values by step, in the colours of the arrows above. Dashes are the true values"),
        )
    )
