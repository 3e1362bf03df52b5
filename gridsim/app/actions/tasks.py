"""Answering a scene's task, being shown it, and the clicker."""

import math
import re
from functools import partial

from gridsim.app.actions import editing, lessons, planning, running, viewing
from gridsim.app.dialogs.lesson_progress import open_progress
from gridsim.app.runtime import messages
from gridsim.app.runtime.threads import Job
from gridsim.app.state.app import App
from gridsim.app.state.lesson import LessonState
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.jit import never_wait
from gridsim.lessons.progress import Outcome
from gridsim.lessons.task import Attempt, Feedback, Task
from gridsim.runs.timeline import Timeline
from gridsim.world.schema import typed_number

Checked = tuple[Attempt, Feedback]


def type_an_answer(playing: LessonState, text: str) -> None:
    playing.typed = text


def submit(app: App, playing: LessonState) -> None:
    try:
        answer = _as_a_number(playing.typed)
    except GridsimError as error:
        playing.feedback = Feedback(False, str(error))
    else:
        _check(app, playing, answer)


def choose(app: App, playing: LessonState, choice: int) -> None:
    playing.choice = choice
    _check(app, playing, choice)


def try_it(app: App, playing: LessonState) -> None:
    _check(app, playing)


def show_me(app: App, playing: LessonState) -> None:
    _check(app, playing, shown=True)


def go_on(app: App, playing: LessonState) -> None:
    if playing.going_to + 1 < len(playing.lesson.scenes):
        lessons.go_to(app, playing.lesson, playing.going_to + 1)
    else:
        open_progress(app, playing)


def go_back(app: App, playing: LessonState) -> None:
    if playing.going_to:
        lessons.go_to(app, playing.lesson, playing.going_to - 1)


def click_on(app: App, playing: LessonState) -> None:
    """The next thing that the scene has left: its steps or its run, its solution, and then the next scene."""
    scene = playing.scene
    if playing.going_to != playing.number:
        go_on(app, playing)
    elif playing.clicks < scene.clicks and not playing.is_asking:
        playing.clicks += 1
        running.step(app)
    elif not (scene.clicks or playing.clicks) and _is_ready_to_run(app, playing):
        playing.clicks += 1
        running.run_or_pause(app)
    elif playing.has_an_open_task:
        show_me(app, playing)
    elif app.appearance.presenting and playing.number + 1 == len(playing.lesson.scenes):
        app.layers.say(_("That was the last scene."))  # a clicker could not work the dialog
    else:
        go_on(app, playing)


def click_back(app: App, playing: LessonState) -> None:
    if playing.clicks and playing.scene.clicks and not app.comparing:
        playing.clicks -= 1
        running.back(app)
    else:
        go_back(app, playing)


def poll(app: App, playing: LessonState) -> bool:
    """Takes in a check that is done, and starts one for a task that has no button. Returns whether there is news."""
    session, task, check = app.session, playing.scene.task, playing.check
    if app.comparing:
        app.comparing.follow(session.level)
    if check and check.done:
        playing.check = None
        check.finish()
        return True
    if task and task.answered_by in ("change", "run") and playing.has_an_open_task and not check:
        version = session.level if task.answered_by == "change" else session.snapshot.progress.episodes
        if version not in (playing.checked, playing.scene.setup.level, 0):
            playing.checked = version
            _check(app, playing)
    return False


def _is_ready_to_run(app: App, playing: LessonState) -> bool:
    """A task that is met by a change is shown first, or the run would be of the world as it was."""
    task = playing.scene.task
    waits = task and playing.has_an_open_task and task.answered_by != "run"
    return playing.offers("run") and not (waits or app.is_running)


def _as_a_number(typed: str) -> float | None:
    """5/6 and 0.9^4 are numbers too."""
    if not (found := re.fullmatch(r"([^/^]+)([/^])([^/^]+)", typed)):
        return typed_number(typed)
    first, second = (typed_number(found[part].strip() or typed) or 0 for part in (1, 3))
    try:
        return first / second if found[2] == "/" else math.pow(first, second)
    except (ArithmeticError, ValueError):
        raise GridsimError(_("{text} is not a number.").format(text=f"{typed!r:.40}")) from None


def _check(app: App, playing: LessonState, answer: float | None = None, *, shown: bool = False) -> None:
    """On another thread. A later check takes the place of one that is under way."""
    setup, task = playing.scene.setup, playing.scene.task
    assert task
    attempt = Attempt(app.session.level, answer, experiment=app.comparison.experiment if app.comparison else None)
    timeline = app.session.runner.send(messages.Call(Timeline.copy)) if task.answered_by == "run" else None

    def work() -> Checked:
        never_wait()
        made = (
            task.solve(setup, attempt) if shown else attempt._replace(timeline=timeline.result() if timeline else None)
        )
        try:
            return made, task.check(setup, made)
        except GridsimError as error:
            return made, Feedback(False, str(error))

    playing.check = Job(_("Checking…"), work, partial(_take, app, playing, shown))


def _take(app: App, playing: LessonState, shown: bool, checked: Checked) -> None:
    (attempt, feedback), task, was_open = checked, playing.scene.task, playing.has_an_open_task
    assert task
    if timeline := feedback.timeline or (attempt.timeline if shown else None):
        app.session.commit(messages.Replace(timeline.span.last_level, timeline))
    elif shown:
        editing.change(app, attempt.level)
    if not was_open:
        return
    playing.feedback = feedback
    if shown and task.answered_by == "choice" and attempt.answer is not None:
        playing.choice = int(attempt.answer)
    if feedback.right or attempt.answer is not None or task.answered_by == "trial":
        outcome: Outcome | None = None if not feedback.right else "shown" if shown else "solved"
        lessons.update_progress(
            app, lambda progress: progress.after_a_try(playing.lesson, playing.number, outcome, feedback.words)
        )
    if feedback.right and task.is_a_question:
        _reveal(app, playing, task)
    elif feedback.right and task.answered_by == "run":  # what is said next is about this moment
        app.runner.send(messages.Pause())


def _reveal(app: App, playing: LessonState, task: Task) -> None:
    if app.session.playback.mode == "ask":
        running.set_step_mode(app, "whole")
    if task.reveals == "next-sweep" and app.planning:
        planning.step(app.planning)
    if task.reveals == "arrows" and not (app.planning or app.view.overlays.arrows):
        viewing.toggle_overlay(app, "arrows")
    if task.reveals == "true-values" and not (app.planning or playing.offers("run")):
        app.view.show("optimal")
    lessons.offer_the_controls(app)
