"""Doing each of a lesson's tasks as its solution says."""

from collections.abc import Iterator

from gridsim.errors import GridsimError
from gridsim.lessons.lesson import Lesson, Scene
from gridsim.lessons.lesson_file import in_scene
from gridsim.lessons.task import Attempt

# Where chance is involved. Each is far enough from the last that no seed is used twice.
_SEED_OFFSETS = (0, 100_000, 200_000)


def faults_in(lesson: Lesson) -> Iterator[str]:
    for number, scene in enumerate(lesson.scenes, 1):
        try:
            verify_scene(scene)
        except GridsimError as error:
            yield str(in_scene(number, scene.words["title"], error))


def verify_scene(scene: Scene) -> None:
    """Raises if its task fails after its solution, or passes before it."""
    task = scene.task
    scene.setup.timeline()
    if task is None:
        return
    answer = None
    for offset in _SEED_OFFSETS if task.by_chance else _SEED_OFFSETS[:1]:
        setup = scene.setup.reseeded(offset)
        untouched, where = Attempt(setup.level), f" with seed {setup.level.settings.seed}" * task.by_chance
        solved = task.solve(setup, untouched)
        answer = solved.answer if answer is None else answer
        if not (feedback := task.check(setup, solved._replace(answer=answer))).right:
            raise GridsimError(f"The check fails after the solution{where}. {feedback.words}".strip())
        guesses = [solved._replace(answer=choice) for choice in range(len(task.choices(setup)))]
        if all(task.check(setup, each).right for each in guesses or [untouched]):
            raise GridsimError(
                "Every choice is right." if guesses else f"The check passes before anything is done{where}."
            )
