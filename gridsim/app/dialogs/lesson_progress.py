"""How each of a lesson's tasks went, and the page to hand in."""

import re
from functools import partial
from pathlib import Path

from gridsim.app.actions import lessons
from gridsim.app.dialogs import file_browser
from gridsim.app.dialogs.frame import Answer, Dialog, ask
from gridsim.app.state.app import App
from gridsim.app.state.lesson import LessonState
from gridsim.app.widgets.controls import Field, Pressable, button
from gridsim.app.widgets.layout import Column, Row, Widget
from gridsim.app.widgets.regions import Action, Text
from gridsim.app.widgets.scroll import Scroll
from gridsim.app.widgets.text import Icon, Label
from gridsim.draw.theme import BODY, SMALL
from gridsim.files.gallery import LESSON_IDS
from gridsim.i18n import _
from gridsim.lessons.progress import Progress
from gridsim.lessons.report import result_words, save_report, summary_words

_LOOKS = {"solved": ("circle-check", "future"), "shown": ("eye", "muted"), None: ("circle", "disabled")}


def open_progress(app: App, playing: LessonState) -> None:
    app.layers.open_dialog(partial(_dialog, app, playing))


def _dialog(app: App, playing: LessonState) -> Dialog:
    def closing(act: Action) -> Action:
        def close_and_act() -> None:
            app.layers.close_dialog()
            act()

        return close_and_act

    def task_row(number: int) -> Widget:
        result = progress.result_of(lesson, number)
        title = Label(lesson.scenes[number].words["title"], grow=1)
        content = Row([Icon(*_LOOKS[result.outcome]), title, Label(result_words(result), SMALL, "muted")], gap=9)
        go_there = closing(partial(lessons.go_to, app, lesson, number))
        return Pressable(f"task:{number}", content, go_there, padding=(8, 0), height=26)

    def rename(name: str) -> None:
        lessons.update_progress(app, lambda kept: Progress(name.strip(), kept.lessons))

    lesson, progress = playing.lesson, playing.progress
    rows = [task_row(number) for number, scene in enumerate(lesson.scenes) if scene.task]
    name = Field("student", Text(progress.student, rename), placeholder=_("Your name"), grow=1, height=32)
    hand_in = button("hand-in", _("Save a page to hand in"), partial(_hand_in, app, playing), icon="clipboard-check")
    body = [Label(summary_words(lesson, progress), BODY, "muted"), Scroll("tasks", Column(rows), grow=1)]
    answers = [
        Answer("again", _("Start again"), partial(_start_again, app, playing)),
        Answer("leave", _("Leave the lesson"), closing(partial(lessons.leave, app))),
    ]
    if lesson.origin in LESSON_IDS[:-1]:
        following = LESSON_IDS[LESSON_IDS.index(lesson.origin) + 1]
        answers.append(Answer("next", _("Next lesson"), closing(partial(lessons.open_lesson, app, following))))
    content = Column([*body, Row([name, hand_in], gap=8)], gap=10)
    return Dialog(app.layers, lesson.words["name"], content, answers, width=560, height=min(230 + 26 * len(rows), 560))


def _start_again(app: App, playing: LessonState) -> None:
    def forget() -> None:
        app.layers.dialogs.clear()
        lessons.start_again(app, playing.lesson)

    answers = [Answer("cancel", _("Cancel")), Answer("forget", _("Start again"), forget)]
    ask(app.layers, _("Start again"), _("That forgets how this lesson's tasks went."), answers)


def _hand_in(app: App, playing: LessonState) -> None:
    def write(path: Path) -> None:
        save_report(playing.lesson, playing.progress, path)
        app.layers.say(_("Saved {path}").format(path=path))

    name = re.sub(r"\W+", "-", f"{Path(playing.lesson.origin).stem} {playing.progress.student}")[:60].strip("-")
    file_browser.browse(app, _("Save a page to hand in"), write, name or "lesson", ".html")
