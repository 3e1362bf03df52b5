"""The Q-table as tutorials print it: a row for each cell, a column for each action."""

import functools
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gridsim.app.actions import drawing
from gridsim.app.actions.appearance import theme_of
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Pressable
from gridsim.app.widgets.layout import Box, Column, Row, Widget
from gridsim.app.widgets.scroll import LongList, Scroll
from gridsim.app.widgets.text import Label
from gridsim.draw import colours
from gridsim.draw.theme import SMALL, TINY
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.world.level import Level
from gridsim.world.transitions import ACTION_NAMES

_ROW = 22
_CHARACTERS = 26
"""That a row has room for."""
_FASTEST_FOLLOWED = 2


def table_page(app: App) -> Widget:
    """It scrolls to a row when that is chosen on the board, or updated by a single step."""
    session, snapshot, inspected = app.session, app.session.snapshot, app.tools.inspected
    states, width = (
        _open_states(snapshot.level, snapshot.stage, app.collected_on_show),
        58 if max(snapshot.level.shape) <= 100 else 80,
    )
    columns = [*map(_, ACTION_NAMES[: snapshot.q.shape[1]])] if snapshot.agent.has_q else [_("Value")]
    names = [Label(name, TINY, "muted", "right", grow=1) for name in columns]
    header = Row([Label(_("Cell"), TINY, "muted", width=width), *names, Widget(width=16)], padding=(4, 0), height=24)
    record = snapshot.last_step if not session.report.running or session.report.speed <= _FASTEST_FOLLOWED else None
    reasons = [
        record and (record.transition.state, snapshot.progress.steps),
        inspected and (snapshot.state(inspected, app.collected_on_show), None),
    ]
    reveal = [
        reason
        and (int(np.searchsorted(states, snapshot.state(snapshot.cell(reason[0]), app.collected_on_show))), reason[1])
        for reason in reasons
    ]
    write = numbers.notation_for(*snapshot.q_range, _CHARACTERS // len(columns))
    rows = LongList(len(states), _ROW, lambda place: _row(app, int(states[place]), width, write), reveal)
    return Column([header, Scroll("table", rows, grow=1)], padding=(8, 0), grow=1)


@functools.lru_cache(maxsize=1)
def _open_states(level: Level, stage: int, collected: int) -> NDArray[np.intp]:
    rows, cols = np.nonzero(~np.array([tile.wall for tile in level.tiles])[level.maps[stage]])
    return np.asarray(level.space.encode((rows, cols), collected))


def _row(app: App, state: int, width: float, write: Callable[[float], str]) -> Widget:
    snapshot = app.session.snapshot
    row = snapshot.q[state, : None if snapshot.agent.has_q else 1]
    cell, q = snapshot.cell(state), row.tolist()
    update = snapshot.last_step.update if snapshot.last_step and app.session.shows_steps else None
    cells: list[Widget] = []
    for action, fill in enumerate(colours.value_colours(row, app.view.colour_scale, theme_of(app)).tolist()):
        style = SMALL._replace(weight="SemiBold") if q[action] == max(q) > min(q) else SMALL
        label = Label(write(q[action]), style, "ink" if q[action] else "muted", "right")
        border = "estimate" if update and (update.state, update.action) == (state, action) else None
        cells.append(Box(label, f"#{fill:06x}", border, 0, (3, 0), grow=1, height=_ROW - 1))
    if snapshot.world.terminal[state]:
        cells = [Label(_("terminal"), SMALL, "muted", "right", grow=1)]
    content, chosen = Row([Label(str(cell), SMALL, "muted", width=width), *cells], gap=1), cell == app.tools.inspected
    return Pressable(
        f"row:{state}", content, partial(drawing.inspect, app, cell), "selected" if chosen else "flat", padding=(4, 0)
    )
