"""The tour's card, and the ring around what it is speaking of."""

from functools import partial

import numpy as np
from pygame import FRect, Vector2

from gridsim.app.actions.tour import STOPS, go_to
from gridsim.app.model.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.draw.theme import HEADING, SMALL
from gridsim.i18n import _
from gridsim.world.transitions import OFFSETS


def height_of(ui: Ui, stop: int, width: float) -> float:
    return 76 + ui.canvas.height_of(_(STOPS[stop].text), width - 32)


def draw_tour(ui: Ui, bench: Bench, stop: int, rect: FRect) -> None:
    canvas, theme, (target, title, text) = ui.canvas, ui.theme, STOPS[stop]
    canvas.box(rect, theme.accent_soft, theme.accent, radius=10, thickness=2)
    canvas.text(_(title), rect.x + 16, rect.y + 21, HEADING, width=rect.w - 32)
    canvas.paragraph(_(text), rect.x + 16, rect.y + 35, rect.w - 32)
    last, y = stop == len(STOPS) - 1, rect.bottom - 38
    canvas.text(f"{stop + 1} / {len(STOPS)}", rect.x + 16, y + 14, SMALL, theme.muted)
    onward = FRect(rect.right - 96, y, 84, 28)
    controls.button(
        ui,
        "tour-next",
        onward,
        _("Done") if last else _("Next"),
        partial(go_to, bench, stop + 1),
        kind="primary",
        tip=_("Go on with the tour"),
    )
    if not last:
        skip = FRect(0, y, controls.button_width(ui, _("Skip the tour")), 28)
        skip.right = onward.left - 6
        controls.button(
            ui,
            "tour-skip",
            skip,
            _("Skip the tour"),
            partial(go_to, bench, None),
            kind="link",
            tip=_("It stays in the View menu"),
        )
    if ring := _place_of(ui, bench, target):
        for grown, colour, thickness in ((12, theme.card, 5), (10, theme.portal, 3)):
            canvas.box(ring.inflate(grown, grown), None, colour, radius=14, thickness=thickness)


def _place_of(ui: Ui, bench: Bench, target: str) -> FRect | None:
    if target in ui.spots:
        rect = ui.spots[target].reach
        return rect.union(ui.spots["epsilon-entry"].reach) if target == "epsilon" else rect
    snapshot, view = bench.snapshot, bench.camera.view
    state, action = map(int, np.unravel_index(snapshot.q.argmax(), snapshot.q.shape))
    cell = Vector2(snapshot.cell(max(snapshot.progress.state, 0) if target == "agent" else state))
    cell += Vector2(OFFSETS[action]) * (0.35 if target == "wedge" else 0)
    ring = FRect((0, 0), (view.size * 0.32,) * 2)
    ring.center = view.middle((cell.x, cell.y))
    return ui.canvas.points(ring) if view.frame.collidepoint(ring.center) else None
