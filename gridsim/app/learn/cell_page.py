"""The inspected cell: what the agent thinks of it, and what it does."""

from functools import partial

import numpy as np
from pygame import FRect

from gridsim.app.actions import editing
from gridsim.app.actions.appearance import theme_of
from gridsim.app.charts import cell_chart
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Field, Segments, Switch, as_typed, labelled
from gridsim.app.widgets.layout import Box, Children, Column, Row, Widget, paint_box
from gridsim.app.widgets.pictures import ChartView, Drawing
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Label, Paragraph
from gridsim.app.widgets.ui import Ui
from gridsim.draw import colours, shapes
from gridsim.draw.canvas import Canvas
from gridsim.draw.chart import Chart
from gridsim.draw.theme import BODY, HEADING, SMALL, STRONG, TINY
from gridsim.draw.tiles import look_of
from gridsim.explain import numbers
from gridsim.i18n import _, ngettext
from gridsim.world.schema import Cell, Tile
from gridsim.world.transitions import ACTION_NAMES, Floats

_ROW, _HEAD = 24, 20


def cell_page(app: App) -> Children:
    session, snapshot, cell = app.session, app.session.snapshot, app.tools.inspected
    if cell is None or not snapshot.level.contains(cell):
        return [_note(_("Choose Inspect, then click a cell to see its Q-values and to edit it."))]
    tile, state = session.level.tile_at(cell, session.stage), snapshot.state(cell, app.collected_on_show)
    title = Label(f"{_(look_of(tile, theme_of(app)).name)} {cell}", HEADING, grow=1)
    wall = labelled(
        _("Wall"),
        Switch("cell-wall", tile.wall, partial(editing.set_on_a_cell, app, cell, "wall"), _("Blocks every move")),
    )
    if tile.wall:
        return [Row([title], height=28), _note(_("The agent is never here, so a wall has no Q-values.")), wall]
    terminal = snapshot.world.terminal[state]
    visits = int(snapshot.endings[state] if terminal else snapshot.visits[state].sum())
    learned: Children
    if snapshot.world.wall[state]:
        learned = [_note(_("The door is shut, so the agent is never here without its key."))]
    elif terminal:
        learned = [_note(_("The episode ends on entering, so nothing follows and its Q-values stay 0."))]
    elif tile.then and tile.when == "enter" and not visits:
        learned = [_note(_("The agent is carried off on entering, so it makes no moves from here."))]
    else:
        learned = [_values(app, state) if snapshot.agent.has_q else _value(app, state), _past(app, cell)]
    return [
        Row([title, Label(ngettext("{n} visit", "{n} visits", visits), SMALL, "muted")], height=28),
        *learned,
        *_keys(app, cell, tile),
        wall,
    ]


def _note(text: str) -> Widget:
    return Column([Paragraph(text, SMALL, "muted")], padding=(0, 4))


def _keys(app: App, cell: Cell, tile: Tile) -> Children:
    change = partial(editing.set_on_a_cell, app, cell)

    def field(key: str, label: str, tip: str, placeholder: str = "") -> Widget:
        return labelled(
            label, Field(f"cell-{key}", Text(as_typed(getattr(tile, key)), partial(change, key)), tip, placeholder)
        )

    thens = {None: _("Go on"), "end": _("End"), "restart": _("Restart"), "teleport": _("Teleport")}
    then_tip = _("Whether the episode ends here. If it goes on, the reward is paid on every visit")
    whens = {"enter": _("Entering"), "leave": _("Leaving")}
    return [
        field("reward", _("Reward"), _("Paid in place of the step reward. Empty for none"), _("none")),
        labelled(_("Then"), Segments("cell-then", thens, tile.then, partial(change, "then"), then_tip, grow=1)),
        field("to", _("Teleports to"), _("Row, column")) if tile.then == "teleport" else None,
        labelled(
            _("Applies on"),
            Segments("cell-when", whens, tile.when, partial(change, "when"), _("When it pays and acts")),
        ),
        field("noise", _("Reward noise"), _("A coin toss adds this to the reward or takes it away")),
        field("slip", _("Chance of a slip"), _("For moves from here. Empty for the world's own"), _("world's")),
        field("wind", _("Wind"), _("Rows, columns added to each move from here. −1, 0 blows up")),
        labelled(
            _("Pays once an episode"),
            Switch("cell-once", tile.once, partial(change, "once"), _("After that it pays as floor")),
        ),
        field("key", _("Holds the key"), _("A name, such as red. Entering picks it up"), _("none")),
        field("door", _("Opens with the key"), _("It is a wall until that key is held"), _("none")),
        labelled(_("Start"), Switch("cell-start", tile.start, partial(change, "start"), _("Episodes may begin here"))),
    ]


def _value(app: App, state: int) -> Widget:
    """For an agent that has just the one for each cell."""
    truth = app.session.verdict.truth.values[[state]] if app.session.verdict else np.zeros(0)
    columns = _column(app, _("Learned"), app.session.snapshot.q[state, :1]), _column(app, _("True"), truth)
    return Row(columns, gap=2, align="top")


def _values(app: App, state: int) -> Widget:
    def draw_arrow(action: int, canvas: Canvas, rect: FRect) -> None:
        canvas.place(shapes.arrows(1 << action, canvas.px(12), canvas.theme.series[action]), *rect.center)

    snapshot, solution = app.session.snapshot, app.session.solution
    names = [
        Row([Drawing(action, partial(draw_arrow, action), width=14, height=14), Label(_(name))], gap=5, height=_ROW)
        for action, name in enumerate(ACTION_NAMES[: snapshot.q.shape[1]])
    ]
    true = solution.q[state] if solution else np.zeros(0)
    # The solver's last digits are rounding, so its near ties are ties.
    true = np.where(np.isclose(true, true.max(initial=-np.inf), rtol=1e-10, atol=0), true.max(initial=-np.inf), true)
    tried = [
        Label(numbers.short(count), SMALL, "muted", "right", height=_ROW) for count in snapshot.visits[state].tolist()
    ]
    columns = [
        Column([Widget(height=_HEAD), *names], width=60),
        _column(app, _("Learned"), snapshot.q[state]),
        _column(app, _("True"), true),
        Column([Label(_("Tried"), TINY, "muted", "right", height=_HEAD), *tried], width=44),
    ]
    return Row(columns, gap=2, align="top")


def _column(app: App, title: str, q: Floats) -> Widget:
    texts, fills = numbers.column(q.tolist()), colours.value_colours(q, app.view.colour_scale, theme_of(app))
    cells: list[Widget] = [Row([Label(title, TINY, "muted", "right", grow=1)], padding=(5, 0), height=_HEAD - 2)]
    for value, text, fill in zip(q.tolist(), texts, fills.tolist(), strict=True):
        style = STRONG if value == q.max() > q.min() else BODY
        style = style._replace(size=max(7, min(13, 112 // len(text))))
        cells.append(Box(Label(text, style, align="right"), f"#{fill:06x}", radius=4, padding=(5, 0), height=_ROW - 2))
    return Column(cells, gap=2, grow=1)


def _past(app: App, cell: Cell) -> Widget | None:
    def place_playhead(ui: Ui, area: FRect, chart: Chart) -> None:
        if session.in_the_past:
            plot = chart.plot_area(area)
            paint_box(ui, FRect(chart.x_at(area, now.steps) - 1, plot.top, 2, plot.h), "agent", radius=0)

    session, now = app.session, app.session.snapshot.progress
    if not (session.snapshot.agent.copyable and session.span.last_step):
        return None
    tip = _("Its Q-values by step, in the colours of the arrows above. Dashes are the true values")
    version = (
        cell,
        app.collected_on_show,
        now.steps,
        id(session.solution),
        session.verdict is None,
        session.snapshot.lineage,
    )
    chart = ChartView(
        "cell-chart", version, partial(cell_chart, app, cell, labelled=False), tip, place_playhead, height=104
    )
    return Column([chart], padding=(-6, 4))
