"""The card called "This step": the choice, the move, and the update with the learner's own numbers."""

from pygame import FRect

from gridsim.agents.transition import NO_ACTION, Update
from gridsim.app.model.bench import Bench
from gridsim.app.model.planning import Planning
from gridsim.app.model.transport import StepMode
from gridsim.app.ui import controls
from gridsim.app.ui.form import as_typed
from gridsim.app.ui.spots import Ui
from gridsim.app.ui.typing_box import Text
from gridsim.draw.theme import BODY, HEADING, LABEL, SMALL, TINY, Style
from gridsim.draw.walker import CHOOSE, MOVE, UPDATE
from gridsim.explain import numbers
from gridsim.explain.steps import (
    choice_words,
    equation,
    guess_words,
    move_words,
    own_working,
    question,
    update_words,
    working,
)
from gridsim.i18n import _
from gridsim.world.schema import typed_number

HEIGHT = 250
_ROW = 32


def draw_step_card(ui: Ui, bench: Bench, rect: FRect) -> None:
    canvas, theme, transport, snapshot = ui.canvas, ui.theme, bench.transport, bench.snapshot
    if bench.planning:
        _draw_planning(ui, bench.planning, rect)
        return
    canvas.text(_("This step"), rect.x, rect.y + 21, HEADING)
    modes: dict[StepMode, str] = {"whole": _("Whole"), "parts": _("In parts"), "ask": _("Ask the class")}
    switch = FRect(
        0, rect.y + 9, min(sum(canvas.measure(label, SMALL) + 15 for label in modes.values()), rect.w - 72), 24
    )
    switch.right = rect.right
    controls.segments(
        ui, "mode", switch, modes, transport.mode, transport.set_mode, _("Step shows the whole step at once")
    )
    ui.spots["mode:parts"].tip = _("Step shows the choice, the move and the update one at a time")
    ui.spots["mode:ask"].tip = _("Step stops before the update, for the class to work out")

    record = snapshot.last_step
    phase = transport.phase if record else 0
    rows = {
        CHOOSE: (_("Choose"), choice_words(snapshot, record) if record else _("its best move, or a random one")),
        MOVE: (_("Move"), move_words(snapshot, record) if record else _("and see what it pays")),
        UPDATE: (
            _("Update"),
            guess_words(transport.guess, record.update) or update_words(snapshot, record)
            if record
            else _("that move's Q-value"),
        ),
    }
    for number, (name, words) in rows.items():
        y = rect.y + 20 + number * _ROW
        current = number == phase
        canvas.dot(rect.x + 9, y, 18, theme.accent if current else theme.accent_soft)
        canvas.text(
            str(number), rect.x + 9, y, Style(11, "SemiBold"), theme.on_accent if current else theme.accent, "center"
        )
        canvas.text(name, rect.x + 25, y, LABEL, theme.ink if number <= phase or not record else theme.muted)
        if number <= phase or not record:
            style = SMALL if canvas.measure(words, SMALL) <= rect.w - 80 else TINY
            lines = canvas.lines(words, rect.w - 80, style)
            lines = (lines[0], " ".join(lines[1:])) if len(lines) > 1 else lines
            for place, line in enumerate(lines):
                canvas.text(
                    line, rect.x + 80, y + 13 * place - 6.5 * (len(lines) - 1), style, theme.muted, width=rect.w - 80
                )

    box = FRect(rect.x, rect.y + 132, rect.w, 108)
    canvas.box(box, theme.well)
    canvas.spans(equation(snapshot.telling, theme), box.x + 12, box.y + 18, Style(14), box.w - 24)
    if record and record.update.action == NO_ACTION:
        canvas.text(_("No Q-value changes on this step."), box.x + 12, box.y + 66, SMALL, theme.muted, width=box.w - 24)
        return
    if record and phase == MOVE and transport.mode == "ask":
        _draw_question(ui, bench, bench.own.expected or record.update if bench.own else record.update, box)
        return
    if record is None or phase < UPDATE:
        prompt = _("Press Step to go on.") if record else _("Press Step to see it with real numbers.")
        canvas.text(prompt, box.x + 12, box.y + 66, SMALL, theme.muted, width=box.w - 24)
        return
    for place, (name, parts) in enumerate(
        own_working(record, bench.own.expected, snapshot.telling, theme)
        if bench.own
        else working(record, snapshot.telling, theme)
    ):
        y = box.y + 44 + place * 23
        canvas.text(name, box.x + 12, y, SMALL, theme.muted)
        canvas.spans(parts, box.x + 60, y, BODY, box.w - 68)


def _draw_question(ui: Ui, bench: Bench, update: Update, box: FRect) -> None:
    def take_guess(typed: str) -> None:
        transport.guess = typed_number(typed)

    transport = bench.transport
    ui.canvas.spans(question(update, ui.theme), box.x + 12, box.y + 47, BODY, box.w - 24)
    reveal = FRect(box.right - 100, box.y + 68, 88, 30)
    guess = Text(as_typed(transport.guess), take_guess, transport.step)
    field = FRect(box.x + 12, reveal.y, reveal.left - box.x - 20, 30)
    controls.entry(ui, "guess", field, guess, empty=_("Your guess, if any"), tip=_("What will the new Q-value be?"))
    controls.button(
        ui, "reveal", reveal, _("Reveal"), transport.step, kind="primary", tip=_("Show the update") + " (→)"
    )


def _draw_planning(ui: Ui, planning: Planning, rect: FRect) -> None:
    canvas, theme = ui.canvas, ui.theme
    canvas.text(_("Planning by value iteration"), rect.x, rect.y + 21, HEADING)
    text = _(
        "A planner is told the rules, so it never has to move. Each sweep updates every Q-value at once. "
        "The learner must find all this out by trying."
    )
    canvas.paragraph(text, rect.x, rect.y + 42, rect.w, SMALL, theme.muted)
    box = FRect(rect.x, rect.y + 132, rect.w, 108)
    canvas.box(box, theme.well)
    canvas.spans(["Q(s,a) = Σ p [r + γ max Q(s′,a′)]"], box.x + 12, box.y + 18, Style(14), box.w - 24)
    for place, (name, value) in enumerate(
        [(_("Sweeps"), f"{planning.sweeps:,}"), (_("Largest change"), numbers.plain(planning.change, 3))]
    ):
        canvas.text(name, box.x + 12, box.y + 52 + place * 26, SMALL, theme.muted)
        canvas.text(value, box.right - 12, box.y + 52 + place * 26, LABEL, align="right")
