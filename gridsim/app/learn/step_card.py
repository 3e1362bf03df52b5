"""“This step”: the choice, the move, and the update with the learner's own numbers."""

from functools import partial

from pygame import FRect

from gridsim.agents.transition import NO_ACTION, StepRecord
from gridsim.app.actions import running
from gridsim.app.state.app import App
from gridsim.app.state.playback import StepMode
from gridsim.app.widgets.controls import Field, Segments, as_typed, button
from gridsim.app.widgets.layout import Box, Children, Column, Row, Widget
from gridsim.app.widgets.pictures import Drawing
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Formula, Label, Paragraph
from gridsim.draw.canvas import Canvas
from gridsim.draw.overlays import CHOOSE, MOVE, UPDATE
from gridsim.draw.theme import SMALL, STRONG, TINY, Style
from gridsim.explain import steps
from gridsim.explain.equations import explain
from gridsim.i18n import N_, _

STEP_MODES: dict[StepMode, tuple[str, str]] = {
    "whole": (N_("Whole"), N_("Step shows the whole step at once")),
    "parts": (N_("In parts"), N_("Step shows the choice, the move and the update one at a time")),
    "ask": (N_("Ask the class"), N_("Step stops before the update, for the class to work out")),
}


def step_card(app: App, corner: Widget | None = None) -> Widget:
    """`corner` goes at the end of its title."""
    snapshot, playback = app.session.snapshot, app.session.playback
    record = snapshot.last_step
    words = [_("its best move, or a random one"), _("and see what it pays"), _("that move's Q-value")]
    if not snapshot.agent.has_q:
        words[::2] = _("a move of the drawn policy"), _("that cell's value")
    elif snapshot.settings.exploration == "softmax":
        words[0] = _("by softmax: better moves more often")
    elif snapshot.approximation:
        words[2] = _("weights that many cells share")
    if record:
        by_batch = explain(snapshot).result is not None
        update = steps.guess_words(playback.guess, record.update, of_the_target=by_batch) or steps.update_words(
            snapshot, record
        )
        words = [steps.choice_words(snapshot, record), steps.move_words(snapshot, record), update or words[2]]
    names, phase = {CHOOSE: _("Choose"), MOVE: _("Move"), UPDATE: _("Update")}, playback.phase if record else 0
    rows: list[Widget | None] = [
        _part(number, name, text, phase) for (number, name), text in zip(names.items(), words, strict=True)
    ]
    if snapshot.agent.has_q and snapshot.settings.exploration == "softmax":
        rows.insert(1, _chances(steps.chance_words(snapshot, record), record.transition.action) if record else None)
    return Column([Row([_title(app), corner], gap=4, height=30), *rows, Widget(height=4), working_box(app)])


def working_box(app: App, padding: float = 8, fill: str = "well") -> Widget:
    """The equation, and the last update in numbers."""
    snapshot = app.session.snapshot
    rows = [Formula(steps.equation(explain(snapshot)), Style(13.5), height=26), *_working(app, snapshot.last_step)]
    return Box(Column(rows), fill, padding=(12, padding), height=100 + 2 * padding)


def _title(app: App) -> Widget:
    mode = app.session.playback.mode
    if mode == "whole" and not app.appearance.presenting:
        return Label(_("This step"), Style(15, "SemiBold"), grow=1)
    labels, tips = ({each: _(words[part]) for each, words in STEP_MODES.items()} for part in (0, 1))
    return Segments("mode", labels, mode, partial(running.set_step_mode, app), tips=tips, grow=1)


def _part(number: int, name: str, words: str, phase: int) -> Widget:
    def draw(canvas: Canvas, rect: FRect) -> None:
        theme, current = canvas.theme, number == phase
        canvas.dot(*rect.center, 20, theme.accent if current else theme.accent_soft)
        canvas.text(
            str(number), *rect.center, Style(11, "SemiBold"), theme.on_accent if current else theme.accent, "center"
        )

    reached = number <= phase or not phase
    badge = Drawing((number, number == phase), draw, width=20, height=20)
    text = Paragraph(words if reached else "", SMALL if len(words) < 48 else TINY, "muted", most_lines=2, grow=1)
    return Row([badge, Label(name, STRONG, "ink" if reached else "muted", width=52), text], gap=6, height=34)


def _chances(words: list[str], chosen: int) -> Widget:
    def chip(action: int, text: str) -> Widget:
        ink, fill = ("accent", "accent_soft") if action == chosen else ("muted", "well")
        return Box(Label(text, TINY, ink, "center"), fill, radius=5, grow=1, height=18)

    return Row([chip(*each) for each in enumerate(words)], gap=3, height=22)


def _working(app: App, record: StepRecord | None) -> Children:
    session, playback, student = app.session, app.session.playback, app.session.student
    if record and record.update.action == NO_ACTION:
        unchanged = (
            _("No Q-value changes on this step.")
            if session.snapshot.agent.has_q
            else _("No value changes on this step.")
        )
        return [Label(unchanged, SMALL, "muted", grow=1)]
    if record and playback.phase == MOVE and playback.mode == "ask":
        reveal = partial(running.step, app)
        guess = Text(as_typed(playback.guess), partial(running.guess, app), reveal)
        by_batch = explain(session.snapshot).result is not None
        tip = _("What is this step's target?") if by_batch else _("What will the new Q-value be?")
        field = Field("guess", guess, tip, _("Your guess, if any"), grow=1, height=30)
        answer = Row(
            [field, button("reveal", _("Reveal"), reveal, "primary", tip=_("Show the update") + " (→)", height=30)],
            gap=8,
        )
        asked = steps.question((student and student.expected) or record.update, of_the_target=by_batch)
        halves = [asked[: asked.index("[")], asked[asked.index("[") :]] if "[" in asked else [asked]
        return [*(Formula(half, others=halves, grow=1) for half in halves), Widget(height=2), answer]
    if record is None or playback.phase < UPDATE:
        return [
            Label(
                _("Press Step to go on.") if record else _("Press Step to see it with real numbers."),
                SMALL,
                "muted",
                grow=1,
            )
        ]
    explanation = explain(session.snapshot)
    lines = steps.own_working(record, student.expected, explanation) if student else steps.working(record, explanation)
    formula = partial(Formula, others=[parts for _name, parts in lines], grow=1)
    return [Row([Label(name, SMALL, "muted", width=46), formula(parts)], height=24) for name, parts in lines]
