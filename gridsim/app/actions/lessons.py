"""Opening a lesson, going through its scenes, and leaving it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from gridsim.app.actions import drawing, planning, running, viewing, workspaces
from gridsim.app.actions.appearance import remember
from gridsim.app.runtime import messages
from gridsim.app.runtime.planner import THE_END
from gridsim.app.state.app import App
from gridsim.app.state.document import Document
from gridsim.app.state.lesson import LessonState, Work
from gridsim.app.state.playback import Playback, Speed
from gridsim.app.state.session import Session
from gridsim.app.state.tools import Tools
from gridsim.app.state.view import View
from gridsim.errors import GridsimError
from gridsim.files.preferences import Preferences
from gridsim.i18n import _
from gridsim.jit import never_wait
from gridsim.lessons.controls import BRUSHES
from gridsim.lessons.lesson import Lesson, Scene
from gridsim.lessons.lesson_file import in_scene, load_lesson
from gridsim.lessons.progress import LessonProgress, Progress, load_progress, save_progress
from gridsim.runs.timeline import Timeline


def open_lesson(app: App, name: str | Path) -> None:
    app.layers.start_job(_("Opening…"), partial(load_lesson, name), partial(begin, app))


def begin(app: App, lesson: Lesson) -> None:
    """Where the person left off, unless that was the end."""
    number = progress_so_far(app).of(lesson).scene
    remember(app, path if (path := Path(lesson.origin)).is_absolute() else None, toured=True)
    go_to(app, lesson, number if number < len(lesson.scenes) - 1 else 0)


def go_to(app: App, lesson: Lesson, number: int) -> None:
    def prepare() -> Timeline:
        never_wait()
        try:
            timeline = scene.setup.timeline()
        except GridsimError as error:
            raise in_scene(number + 1, scene.words["title"], error) from None
        if scene.task and scene.task.retakes_the_last_step:
            timeline.seek(timeline.last_step - 1)
        timeline.run.last_step = None  # nobody saw it, so it is not marked on the board
        return timeline

    def enter(timeline: Timeline) -> None:
        if not before or (app.lesson and app.lesson.going_to == number):
            _enter(app, lesson, number, timeline)

    scene, before = lesson.scenes[number], app.lesson
    if before:
        before.going_to = number
    app.layers.start_job(_("Opening…"), prepare, enter)


def start_again(app: App, lesson: Lesson) -> None:
    update_progress(app, lambda progress: progress.with_lesson(lesson, LessonProgress()))
    go_to(app, lesson, 0)


def leave(app: App) -> None:
    """Gives back the work that was open."""
    if playing := app.lesson:
        app.work.close()
        app.work, app.lesson = playing.put_aside, None
        app.tools.armed, app.layers.popover, app.layers.message = False, None, None


def progress_so_far(app: App) -> Progress:
    try:
        return load_progress()
    except GridsimError as error:
        app.layers.say(str(error), problem=True)
        return app.lesson.progress if app.lesson else Progress()


def update_progress(app: App, change: Callable[[Progress], Progress]) -> None:
    """It is read afresh first, so that one window does not undo another's. If it cannot be kept, the lesson goes on."""
    if app.lesson:  # a name that was being typed can come just after the lesson has been left
        app.lesson.progress = change(app.lesson.progress)
    try:
        save_progress(change(load_progress()))
    except GridsimError as error:
        app.layers.say(str(error), problem=True)


def _enter(app: App, lesson: Lesson, number: int, timeline: Timeline) -> None:
    scene, before = lesson.scenes[number], app.lesson
    if before:
        app.work.close()
        put_aside, progress = before.put_aside, before.progress
    else:
        _pause(app)
        put_aside, progress = app.work, progress_so_far(app)
    document = Document(scene.setup.level, chosen=False)
    app.work = Work(Session(document, timeline, None, Playback()), View(), Speed(), Tools())
    app.lesson, app.layers.popover = LessonState(lesson, number, progress, put_aside, number), None
    _set_the_stage(app, scene)
    update_progress(app, lambda progress: progress.at_scene(lesson, number))


def _pause(app: App) -> None:
    app.runner.send(messages.Pause())
    app.tools.put_down()
    if app.planning:
        planning.pause(app.planning)


def _set_the_stage(app: App, scene: Scene) -> None:
    setup, view = scene.setup, scene.setup.level.view
    workspaces.switch_to(app, setup.workspace)
    viewing.take_from_the_level(app, Preferences(fill="values" if app.planning else "q"))
    if setup.holding is not None:
        app.view.pinned = frozenset(setup.level.items[item] for item in setup.holding)
    if plan := app.planning:
        plan.how, plan.overlays = setup.how, replace(app.view.overlays, key=False, path=False)
        plan.go_to(THE_END if setup.sweeps == "all" else setup.sweeps)
        app.tools.inspected = setup.cell
    if view.speed is not None and setup.workspace != "learn":
        running.set_speed(app, app.speed.chosen)
    if scene.task and scene.task.retakes_the_last_step:
        app.session.playback.mode = "ask"
        app.session.runner.send(messages.Step())
    offer_the_controls(app)


def offer_the_controls(app: App) -> None:
    """Those that work without a button: the arrow keys for driving, and the first brush."""
    playing = app.lesson
    assert playing
    app.session.playback.driving = playing.offers("drive") and app.workspace == "learn"
    if brush := next((name for name in playing.scene.controls if name in BRUSHES and playing.offers(name)), None):
        drawing.arm(app, brush)
