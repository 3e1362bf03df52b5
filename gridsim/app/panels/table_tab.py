"""The Q-table as tutorials print it: a row for each cell, a column for each action."""

from dataclasses import dataclass

import numpy as np
from pygame import FRect

from gridsim.app.model.bench import Bench
from gridsim.app.ui.controls import bound
from gridsim.app.ui.rationed import rationed
from gridsim.app.ui.scroll import scroll_of, scrolling
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw import colours
from gridsim.draw.theme import SMALL, TINY
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.world.transitions import ACTION_NAMES

_ROW = 22


@dataclass
class _Followed:
    """The table scrolls to a row when it is chosen on the board or updated by a single step, and not again."""

    selected: int | None = None
    updated: object = None


def draw_table_tab(ui: Ui, bench: Bench, rect: FRect) -> None:
    snapshot, world = bench.snapshot, bench.snapshot.world
    states = rationed(ui, "table-rows", None, lambda: (world, np.flatnonzero(~world.wall)), form=id(world))[1]
    label_width = 62 if max(snapshot.level.shape) <= 100 else 84
    column = (rect.w - 26 - label_width) / snapshot.q.shape[1]
    left = rect.x + 12 + label_width
    ui.canvas.text(_("Cell"), rect.x + 17, rect.y + 14, TINY, ui.theme.muted)
    for action in range(snapshot.q.shape[1]):
        ui.canvas.text(
            _(ACTION_NAMES[action]), left + (action + 1) * column - 6, rect.y + 14, TINY, ui.theme.muted, "right"
        )
    body = FRect(rect.x, rect.y + 26, rect.w, rect.h - 26)

    followed = ui.remember("table-followed", _Followed)
    selected = snapshot.state(bench.selected) if bench.selected else None
    record = snapshot.last_step if not bench.transport.running or bench.transport.pace.speed <= 2 else None
    scroll_of(ui, "table").content = len(states) * _ROW
    for state, is_new in (
        (selected, selected != followed.selected),
        (record and record.transition.state, record is not followed.updated),
    ):
        if is_new and state is not None:
            top = int(np.searchsorted(states, state)) * _ROW
            scroll_of(ui, "table").reveal(top - _ROW, top + 2 * _ROW, body.h)
    followed.selected, followed.updated = selected, record

    with scrolling(ui, "table", body) as scroll:
        first = int(scroll.offset // _ROW)
        for place, state in enumerate(states[first : first + int(body.h // _ROW) + 2].tolist(), first):
            row = FRect(rect.x + 10, body.y + (place * _ROW - scroll.offset), rect.w - 24, _ROW)
            _draw_row(ui, bench, row, state, left, column)


def _draw_row(ui: Ui, bench: Bench, row: FRect, state: int, left: float, column: float) -> None:
    canvas, theme, snapshot = ui.canvas, ui.theme, bench.snapshot
    cell, q = snapshot.cell(state), snapshot.q[state].tolist()

    def select(cell: tuple[int, int]) -> None:
        bench.selected = cell if bench.level.contains(cell) else None
        bench.camera.reveal(cell)

    if ui.add(Spot(f"row:{state}", row, bound(select, cell))):
        canvas.fill(row, theme.well)
    canvas.text(str(cell), row.x + 7, row.centery, SMALL, theme.ink if cell == bench.selected else theme.muted)
    update = snapshot.last_step.update if snapshot.last_step and bench.transport.shows_steps else None
    if snapshot.world.terminal[state]:
        canvas.text(_("terminal"), row.right - 6, row.centery, SMALL, theme.muted, "right")
        q = []
    for action, fill in enumerate(colours.value_colours(np.array(q), bench.limit, theme).tolist()):
        box = FRect(left + action * column, row.y, column - 1, _ROW - 1)
        canvas.fill(box, f"#{fill:06x}")
        style = SMALL._replace(weight="SemiBold") if q[action] == max(q) > min(q) else SMALL
        text = numbers.plain(q[action], 3)
        text = text if canvas.measure(text, style) <= column - 12 else numbers.tiny(q[action], 3)
        canvas.text(text, box.right - 5, row.centery, style, align="right")
        if update and (update.state, update.action) == (state, action):
            canvas.box(box, None, theme.estimate, radius=3, thickness=2)
    if cell == bench.selected:
        canvas.box(row, None, theme.ink, radius=4)
