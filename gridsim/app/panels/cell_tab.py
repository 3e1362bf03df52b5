"""The inspected cell: what the agent thinks of it, and what it does."""

from functools import partial

from pygame import FRect

from gridsim.app.bench import Bench
from gridsim.app.ui.form import Form, as_typed
from gridsim.app.ui.typing_box import Text
from gridsim.draw import colours, numbers, shapes
from gridsim.draw.theme import BODY, HEADING, SMALL, STRONG, TINY
from gridsim.draw.tiles import look_of
from gridsim.i18n import _, ngettext
from gridsim.world import edits
from gridsim.world.schema import Cell, updated
from gridsim.world.transitions import ACTION_NAMES


def draw_cell_tab(form: Form, bench: Bench) -> None:
    cell, snapshot, ui = bench.selected, bench.snapshot, form.ui
    if cell is None or not snapshot.level.contains(cell):
        form.note(_("Choose Inspect, then click a cell to see its Q-values and to edit it."))
        return
    tile, state = bench.level.tile_at(cell, bench.stage), snapshot.state(cell)
    title = form.take(28)
    ui.canvas.text(f"{_(look_of(tile, ui.theme).name)} {cell}", title.x, title.centery, HEADING)
    if tile.wall:
        form.note(_("The agent is never here, so a wall has no Q-values."))
        return
    terminal = snapshot.world.terminal[state]
    visits = int(snapshot.endings[state] if terminal else snapshot.visits[state].sum())
    ui.canvas.text(
        ngettext("{n} visit", "{n} visits", visits), title.right, title.centery, SMALL, ui.theme.muted, "right"
    )
    if terminal:
        form.note(_("The episode ends on entering, so nothing follows and its Q-values stay 0."))
    else:
        _draw_values(form, bench, state)

    change = partial(_set_key, bench, cell)
    tip = _("Paid in place of the step reward. Empty for none")
    form.entry("cell-reward", _("Reward"), Text(as_typed(tile.reward), partial(change, "reward")), tip, _("none"))
    tip = _("If it does not, its reward is paid on every visit")
    form.switch("cell-ends", _("Ends the episode"), tile.ends, lambda on: change("then", "end" if on else None), tip)


def _set_key(bench: Bench, cell: Cell, key: str, value: object) -> None:
    tile = updated(bench.level.tile_at(cell, bench.stage), {key: value}, typed=True)
    bench.change(edits.paint(bench.level, [cell], tile))


def _draw_values(form: Form, bench: Bench, state: int) -> None:
    canvas, theme, snapshot = form.ui.canvas, form.ui.theme, bench.snapshot
    q = snapshot.q[state].copy()
    digits, fills = numbers.digits_to_tell_apart(q.tolist(), 4), colours.value_colours(q, bench.limit, theme)
    head = form.take(18)
    canvas.text(_("Q-value"), head.right - 68, head.centery, TINY, theme.muted, "right")
    canvas.text(_("Tried"), head.right, head.centery, TINY, theme.muted, "right")
    for action, value in enumerate(q.tolist()):
        row, best = form.take(24), value == q.max() > q.min()
        canvas.place(
            shapes.arrows(1 << action, canvas.px(12), theme.ink if best else theme.muted), row.x + 7, row.centery
        )
        canvas.text(_(ACTION_NAMES[action]), row.x + 20, row.centery, STRONG if best else BODY)
        canvas.box(FRect(row.x + 66, row.y + 1, row.w - 126, 22), f"#{fills[action]:06x}", radius=4)
        canvas.text(numbers.plain(value, digits), row.right - 68, row.centery, STRONG if best else BODY, align="right")
        canvas.text(numbers.short(snapshot.visits[state, action]), row.right, row.centery, BODY, theme.muted, "right")
    form.take(6)
