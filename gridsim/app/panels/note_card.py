"""One note at a time: what is worth knowing about the run now, or else what the level is about."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pygame import FRect

from gridsim.app.model.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.draw.theme import SMALL, STRONG
from gridsim.explain.hints import BUILT_IN_ONLY, REMEDIES, hint_words
from gridsim.i18n import _
from gridsim.student.agent import RATES

if TYPE_CHECKING:
    from gridsim.diagnosis.context import Hint


class Note(NamedTuple):
    key: object
    title: str
    text: str
    remedies: tuple[tuple[str, controls.Action | None], ...] = ()
    urgent: bool = True


@dataclass
class _Lingering:
    """The last note stays for a moment while the next verdict is on its way, so that the panel does not flicker."""

    note: Note | None = None
    until: float = 0.0


def current_note(ui: Ui, bench: Bench) -> Note | None:
    lingering, verdict, now = ui.remember("note", _Lingering), bench.verdict, time.monotonic()
    if verdict is None and now < lingering.until:
        lingering.until = min(lingering.until, now + 0.3)
        ui.wake_in(lingering.until - now)
        return lingering.note and lingering.note._replace(
            remedies=tuple((label, None) for label, _act in lingering.note.remedies)
        )
    notes = _notes(bench, verdict.hints if verdict else [])
    lingering.note = next((note for note in notes if note.key not in bench.dismissed), None)
    lingering.until = math.inf if verdict else 0
    return lingering.note


def _notes(bench: Bench, hints: "list[Hint]") -> Iterator[Note]:
    world, level = bench.snapshot.world, bench.level
    if not len(world.starts):
        yield Note("nowhere", _("Nowhere to stand"), _("Erase a cell, or place a start, and the agent can begin."))
    # A built-in level may be there to show a trap, so its own words come first.
    introduces = level.about and not (bench.snapshot.progress.steps or bench.editor.past)
    for hint in [] if introduces and bench.editor.path is None else hints:
        if bench.own and ((bench.own.advice and bench.own.advice.severity != "fine") or hint.remedy in BUILT_IN_ONLY):
            continue
        if hint.name != "rarely-there" or bench.overlays.key:
            yield Note(hint.name, *hint_words(hint), _remedies(bench, hint))
    if len(world.starts) == len(world.standable) > 1 and (bench.editor.past or not level.about):
        yield Note("no-start", _("There is no start"), _("Each episode begins on a random cell."), urgent=False)
    if level.about:
        yield Note("about", _("About this level"), level.words("about"), urgent=False)


def _remedies(bench: Bench, hint: "Hint") -> tuple[tuple[str, controls.Action | None], ...]:
    def cure() -> None:
        assert hint.cure
        cured = hint.cure()
        if bench.own and cured.settings.gamma != bench.settings.gamma:
            bench.retune("gamma", cured.settings.gamma)
        bench.change(
            cured.with_settings(**{key: getattr(bench.level.settings, key) for key in (*RATES, "algorithm")})
            if bench.own
            else cured
        )
        bench.say(_("Done. Undo takes it back."))

    def explore() -> None:
        bench.explore()
        bench.say(_("It explored at random for a while. Undo takes that back."))

    names = ["relearn", "explore"] if hint.remedy == "relearn" and not bench.own else [hint.remedy]
    return tuple((_(REMEDIES[name]), {"relearn": bench.reset, "explore": explore}.get(name, cure)) for name in names)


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
    x = rect.x + 5
    for place, (label, act) in enumerate(note.remedies):
        button = FRect(x, y + 2, min(controls.button_width(ui, label) - 10, rect.right - x), 24)
        controls.button(ui, f"remedy:{place}", button, label, act, kind="link", tip=_("Undo takes it back"))
        x = button.right
