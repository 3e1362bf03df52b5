"""One note at a time: what is worth knowing about the run now, or else what the level is about."""

from typing import NamedTuple

from pygame import FRect

from gridsim.app.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.draw.theme import SMALL, STRONG
from gridsim.i18n import _


class Note(NamedTuple):
    key: object
    title: str
    text: str
    remedies: tuple[tuple[str, controls.Action], ...] = ()
    urgent: bool = True


def current_note(bench: Bench) -> Note | None:
    snapshot, level = bench.snapshot, bench.level
    notes = []
    if not len(snapshot.world.starts):
        notes.append(
            Note("nowhere", _("Nowhere to stand"), _("Erase a cell, or place a start, and the agent can begin."))
        )
    elif not snapshot.world.terminal.any() and not any(tile.ends and tile.when == "leave" for tile in level.tiles):
        notes.append(
            Note(
                "no-goal",
                _("There is no goal"),
                _("The agent can run, but episodes only end when they run out of steps."),
            )
        )
    if snapshot.world_changed_at:
        text = _("It kept what it learned, and only finds out about a change by running into it.")
        remedy = _("Relearn from scratch"), bench.reset
        notes.append(Note(("old", snapshot.world_changed_at), _("It still believes the old maze"), text, (remedy,)))
    if len(snapshot.world.starts) == len(snapshot.world.standable) > 1:
        notes.append(Note("no-start", _("There is no start"), _("Each episode begins on a random cell.")))
    if level.about:
        notes.append(Note("about", _("About this level"), level.about, urgent=False))
    return next((note for note in notes if note.key not in bench.dismissed), None)


def height_of(ui: Ui, note: Note, width: float) -> float:
    return 42 + min(ui.canvas.height_of(note.text, width - 24, SMALL), 6 * 17) + (22 if note.remedies else 0)


def draw_note(ui: Ui, bench: Bench, note: Note, rect: FRect) -> None:
    canvas, theme = ui.canvas, ui.theme
    canvas.box(rect, theme.note if note.urgent else theme.accent_soft)
    icon, ink = ("lightbulb", theme.note_ink) if note.urgent else ("book-open", theme.accent)
    canvas.icon(icon, rect.x + 20, rect.y + 19, ink)
    canvas.text(note.title, rect.x + 34, rect.y + 19, STRONG, width=rect.w - 62)
    close = FRect(rect.right - 28, rect.y + 6, 24, 24)
    controls.button(
        ui, "dismiss", close, "", lambda: bench.dismissed.add(note.key), icon="x", kind="flat", tip=_("Dismiss")
    )
    y = canvas.paragraph(note.text, rect.x + 12, rect.y + 33, rect.w - 24, SMALL, theme.muted, most=6)
    x = rect.x + 4
    for place, (label, act) in enumerate(note.remedies):
        button = FRect(x, y + 2, controls.button_width(ui, label) - 8, 24)
        controls.button(ui, f"remedy:{place}", button, label, act, kind="link")
        x = button.right
