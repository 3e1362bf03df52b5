"""How far a person has come in each lesson. It is kept beside the preferences."""

import json
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from gridsim.errors import GridsimError
from gridsim.files.disk import read_bytes, replacing, save_json
from gridsim.files.preferences import config_folder
from gridsim.i18n import _
from gridsim.lessons.lesson import Lesson

Outcome = Literal["solved", "shown"]


class Result(Struct, frozen=True):
    """Of one task."""

    outcome: Outcome | None = None
    wrong_tries: int = 0
    words: str = ""
    """What the engine said of it in the end."""


class LessonProgress(Struct, frozen=True):
    scene: Annotated[int, Meta(ge=0)] = 0
    """The one that was last open."""
    results: dict[str, Result] = field(default_factory=dict)
    """By each scene's key."""


class Progress(Struct, frozen=True):
    student: str = ""
    lessons: dict[str, LessonProgress] = field(default_factory=dict)
    """By each lesson's origin."""

    def of(self, lesson: Lesson) -> LessonProgress:
        return self.lessons.get(lesson.origin, LessonProgress())

    def result_of(self, lesson: Lesson, scene: int) -> Result:
        return self.of(lesson).results.get(lesson.scene_keys[scene], Result())

    def tasks_done(self, lesson: Lesson) -> tuple[int, int]:
        """And how many there are."""
        tasks = [number for number, scene in enumerate(lesson.scenes) if scene.task]
        return sum(self.result_of(lesson, number).outcome is not None for number in tasks), len(tasks)

    def with_lesson(self, lesson: Lesson, progress: LessonProgress) -> "Progress":
        return Progress(self.student, self.lessons | {lesson.origin: progress})

    def at_scene(self, lesson: Lesson, scene: int) -> "Progress":
        return self.with_lesson(lesson, LessonProgress(scene, self.of(lesson).results))

    def after_a_try(self, lesson: Lesson, scene: int, outcome: Outcome | None, words: str) -> "Progress":
        """The first outcome stands: a task that has been shown cannot then be solved."""
        result = self.result_of(lesson, scene)
        if not result.outcome:
            result = Result(outcome, result.wrong_tries, words) if outcome else Result(None, result.wrong_tries + 1)
        results = self.of(lesson).results | {lesson.scene_keys[scene]: result}
        return self.with_lesson(lesson, LessonProgress(scene, results))


def load_progress() -> Progress:
    """A file that is damaged is put aside, so that nothing is written over it."""
    if not _file().exists():
        return Progress()
    try:
        return msgspec.convert(json.loads(read_bytes(_file())), Progress)
    except (ValueError, RecursionError, msgspec.MsgspecError):
        with replacing(kept := _file().with_suffix(".damaged")) as file:
            file.write(read_bytes(_file()))
        save_progress(Progress())
        raise GridsimError(
            _("Your progress could not be read. What was there is now {path}.").format(path=kept)
        ) from None


def save_progress(progress: Progress) -> None:
    save_json(msgspec.to_builtins(progress), _file())


def _file() -> Path:
    return config_folder() / "lessons.json"
