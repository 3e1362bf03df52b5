"""Where a task is answered, and what is said of the answer."""

from functools import partial

from gridsim.app.actions import tasks
from gridsim.app.state.app import App
from gridsim.app.state.lesson import LessonState
from gridsim.app.widgets.controls import Field, button
from gridsim.app.widgets.layout import Column, Row, Widget, Wrap
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Icon, Paragraph
from gridsim.draw.theme import BODY, STRONG
from gridsim.i18n import _
from gridsim.lessons.challenges import TRIALS
from gridsim.lessons.task import Task

_HEIGHT = 38


def task_card(app: App, playing: LessonState, task: Task) -> Widget:
    feedback, words = playing.feedback, playing.scene.words
    if feedback and feedback.right:
        verdict = Row(
            [Icon("circle-check", "future", 18), Paragraph(feedback.words or _("Done"), STRONG, "future", grow=1)],
            7,
            align="top",
        )
        return Column([verdict, Paragraph(words["after"], BODY)], gap=4)
    waiting = playing.check and (task.answered_by == "trial" or app.comparing)
    note = _("Checking…") if waiting else feedback.words if feedback else ""
    ink = "muted" if waiting or task.answered_by == "run" else "note_ink"
    return Column([_input(app, playing, task), Paragraph(note, BODY, ink)], gap=8)


def _input(app: App, playing: LessonState, task: Task) -> Widget | None:
    if task.answered_by == "number":
        submit = partial(tasks.submit, app, playing)
        text = Text(playing.typed, partial(tasks.type_an_answer, playing), submit)
        field = Field("guess", text, placeholder=_("Your answer"), grow=1, height=_HEIGHT)
        return Row([field, button("check", _("Check"), submit, "primary", width=90, height=_HEIGHT)], gap=8)
    if task.answered_by == "trial":
        label, act = _("Try it on {count} agents").format(count=TRIALS), partial(tasks.try_it, app, playing)
        return Row([button("check", label, None if playing.check else act, "primary", height=_HEIGHT)])
    choices = [
        button(
            f"choice:{number}",
            label,
            partial(tasks.choose, app, playing, number),
            "selected" if number == playing.choice else "outlined",
            height=_HEIGHT,
            width=56 if len(label) == 1 else None,
        )
        for number, label in enumerate(task.choices(playing.scene.setup))
    ]
    return Wrap(choices, gap=6) if choices else None
