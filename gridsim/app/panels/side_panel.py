"""The right side: the tabs, "This step" under them, and a note at the bottom."""

from pygame import FRect

from gridsim.app.model.bench import Bench
from gridsim.app.panels import note_card, step_card
from gridsim.app.panels.agent_tab import draw_agent_tab
from gridsim.app.panels.cell_tab import draw_cell_tab
from gridsim.app.panels.table_tab import draw_table_tab
from gridsim.app.panels.world_tab import draw_world_tab
from gridsim.app.ui.controls import bound
from gridsim.app.ui.form import Form
from gridsim.app.ui.scroll import scroll_of, scrolling
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw.theme import LABEL
from gridsim.i18n import N_, _

MARGIN = 18
_TABS_HEIGHT = 42
_LEAST_TAB_HEIGHT = 150
_TABS = {
    "agent": (N_("Agent"), N_("How the agent learns")),
    "world": (N_("World"), N_("The rules, the size and the name")),
    "cell": (N_("Cell"), N_("One cell, close up")),
    "table": (N_("Q-table"), N_("A row for each cell, a column for each move")),
}
_FORMS = {"agent": draw_agent_tab, "world": draw_world_tab, "cell": draw_cell_tab}


def draw_side_panel(ui: Ui, bench: Bench, rect: FRect) -> None:
    canvas = ui.canvas
    canvas.fill(rect, ui.theme.card)
    canvas.rule(rect.x, rect.y, height=rect.h)
    _draw_tabs(ui, bench, FRect(rect.x, rect.y, rect.w, _TABS_HEIGHT))

    width, top = rect.w - 2 * MARGIN, rect.y + _TABS_HEIGHT
    room = rect.bottom - top - step_card.HEIGHT
    note = note_card.current_note(ui, bench)
    needed = note_card.height_of(ui, note, width) + 12 if note else 0
    tab = FRect(rect.x + 1, top, rect.w - 1, max(room - (needed if note and note.urgent else 0), _LEAST_TAB_HEIGHT))
    if bench.tab == "table":
        draw_table_tab(ui, bench, tab)
    else:
        tab.h = min(tab.h, max(scroll_of(ui, bench.tab).content, _LEAST_TAB_HEIGHT))
        with scrolling(ui, bench.tab, tab) as scroll:
            form = Form(ui, rect.x + MARGIN, top + 8 - scroll.offset, width)
            _FORMS[bench.tab](form, bench)
            scroll.content = form.y + scroll.offset - top + 6
    canvas.rule(rect.x, tab.bottom, rect.w)
    step_card.draw_step_card(ui, bench, FRect(rect.x + MARGIN, tab.bottom, width, step_card.HEIGHT))
    if note and (note.urgent or tab.h + needed <= room):
        y = min(tab.bottom + step_card.HEIGHT, rect.bottom - needed)
        note_card.draw_note(ui, bench, note, FRect(rect.x + MARGIN, y, width, needed - 12))


def _draw_tabs(ui: Ui, bench: Bench, rect: FRect) -> None:
    ui.canvas.rule(rect.x, rect.bottom - 1, rect.w)
    x = rect.x + MARGIN - 10
    for name, (label, tip) in _TABS.items():
        tab = FRect(x, rect.y + 4, ui.canvas.measure(_(label), LABEL) + 20, rect.h - 5)
        hovered = ui.add(Spot(f"tab:{name}", tab, bound(lambda name: setattr(bench, "tab", name), name), tip=_(tip)))
        chosen = name == bench.tab
        ui.canvas.text(_(label), *tab.center, LABEL, ui.theme.ink if chosen or hovered else ui.theme.muted, "center")
        if chosen:
            ui.canvas.fill(FRect(tab.x + 10, tab.bottom - 1, tab.w - 20, 2), ui.theme.accent)
        x = tab.right + 8
