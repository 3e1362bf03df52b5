"""The built-in lessons, with how far the person has come in each, and their own recent ones."""

from functools import partial
from pathlib import Path

from gridsim.app.actions import documents, lessons
from gridsim.app.dialogs.frame import Dialog
from gridsim.app.dialogs.level_picker import level_picture
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Kind, Pressable, button
from gridsim.app.widgets.layout import Column, Responsive, Row, Widget, spacer
from gridsim.app.widgets.scroll import Scroll
from gridsim.app.widgets.text import Icon, Label, Paragraph
from gridsim.draw.theme import HEADING, SMALL
from gridsim.files.disk import readable_name
from gridsim.files.gallery import LESSON_IDS
from gridsim.i18n import _
from gridsim.lessons.lesson_file import load_lesson
from gridsim.lessons.progress import Progress

_CARD_WIDTH, _CARD_HEIGHT = 300, 108


def pick_a_lesson(app: App) -> None:
    def from_a_file() -> None:
        app.layers.close_dialog()
        documents.browse(app)

    def cards(width: float) -> Widget:
        columns, each = max(int(width // _CARD_WIDTH), 1), [_card(app, progress, name) for name in LESSON_IDS]
        each += [spacer() for _place in range(-len(each) % columns)]
        rows = [Row(each[first : first + columns], gap=10) for first in range(0, len(each), columns)]
        return Scroll(
            "lessons", Column([*rows, Row([*map(partial(_file, app), own)], gap=10) if own else None], gap=10)
        )

    def dialog() -> Dialog:
        other = button("lesson-file", _("Open a lesson file"), from_a_file, icon="folder-open")
        body = Responsive(lambda rect: cards(rect.w))
        return Dialog(
            app.layers,
            _("Lessons"),
            body,
            beside_the_title=other,
            width=1080,
            height=3 * _CARD_HEIGHT + 106 + 42 * bool(own),
        )

    app.layers.open_dialog(dialog)
    progress = lessons.progress_so_far(app)
    own = [Path(each) for each in app.preferences.recent if each in progress.lessons or Path(each) == app.lesson_file][
        :4
    ]


def _file(app: App, path: Path) -> Widget:
    def choose() -> None:
        app.layers.close_dialog()
        lessons.open_lesson(app, path)

    content = Row([Icon("file-text"), Label(readable_name(path.name))], gap=6)
    return Pressable(
        f"lesson:{path}", content, choose, "outlined", readable_name(str(path)), (10, 0), may_shrink=True, height=32
    )


def _card(app: App, progress: Progress, lesson_id: str) -> Widget:
    def choose() -> None:
        app.layers.close_dialog()
        lessons.begin(app, lesson)

    lesson = load_lesson(lesson_id)
    (done, tasks), begun = progress.tasks_done(lesson), lesson_id in progress.lessons
    standing = _("{done} of {tasks} tasks done") if begun else _("{scenes} scenes, {tasks} tasks")
    words = [
        Label(lesson.words["name"], HEADING),
        Paragraph(lesson.words["about"], SMALL, "muted", most_lines=3, grow=1),
        Row(
            [
                Icon("circle-check", "future", 14) if done == tasks else None,
                Label(
                    standing.format(done=done, tasks=tasks, scenes=len(lesson.scenes)),
                    SMALL,
                    "accent" if begun else "muted",
                ),
            ],
            gap=5,
        ),
    ]
    content = Row([level_picture(lesson.scenes[-1].setup.level), Column(words, gap=2, grow=1)], gap=12, align="stretch")
    kind: Kind = "selected" if lesson_id == LESSON_IDS[0] and not progress.lessons else "outlined"
    return Pressable(f"lesson:{lesson_id}", content, choose, kind, padding=(10, 8), grow=1, height=_CARD_HEIGHT)
