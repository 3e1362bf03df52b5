"""What the window shows, as a scene for a lesson."""

import contextlib
from dataclasses import replace
from pathlib import Path

from gridsim.app.actions import viewing
from gridsim.app.actions.appearance import remember
from gridsim.app.runtime.messages import Call
from gridsim.app.state.app import App
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.lessons.lesson import Scene, Words
from gridsim.lessons.lesson_file import TASKS
from gridsim.lessons.lesson_writer import add_scene
from gridsim.lessons.setup import MOST_STEPS, Setup
from gridsim.runs.timeline import Timeline

_CONTROLS = {
    "learn": ("run", "back", "step", "reset", "speed"),
    "plan": ("run", "back", "step", "reset"),
    "compare": ("run", "reset", "speed"),
}


def setup_on_show(app: App) -> Setup:
    """A run that neither its seed nor a list of moves would give again is left out."""
    session, plan = app.session, app.planning
    if session.student:
        raise GridsimError(_("A lesson holds no code, so choose a built-in algorithm first."))
    level, pinned = session.level.replace(view=viewing.view_on_show(app)), app.view.pinned
    holding = None if pinned is None else tuple(bit for bit, item in enumerate(level.items) if item in pinned)
    if app.comparing:
        return Setup(level.replace(comparison=app.comparing.plan), "compare")
    setup = Setup(level, app.workspace, cell=app.tools.inspected, holding=holding)
    if plan:
        done = plan.frame.position.iterate if plan.frame else 0
        return replace(setup, how=plan.how, sweeps="all" if plan.is_at_the_end else done)
    steps = session.snapshot.progress.steps
    driven, changed = session.runner.send(Call(_changes_so_far)).result()
    first = min(driven, default=steps)
    if changed or first > MOST_STEPS or len(driven) != steps - first:
        return setup
    return replace(setup, steps=first, moves=tuple(driven[step] for step in sorted(driven)))


def _changes_so_far(timeline: Timeline) -> tuple[dict[int, int], bool]:
    """The moves that were driven, and whether anything else was changed on the way."""
    driven = {step: action for step, action in timeline.driven.items() if step < timeline.run.steps}
    return driven, bool(timeline.changes_made or timeline.checkpoints[0].steps or timeline.replays_from)


def tasks_for(setup: Setup) -> list[str]:
    """The kinds that fit it, of those that need no solution."""
    questions = {name: task for name, kind in TASKS.items() if (task := kind()).is_a_question}
    fitting = []
    for name, task in questions.items():
        with contextlib.suppress(GridsimError):
            task.validate(setup, ())
            fitting += [name] if setup.workspace in task.workspaces else []
    return fitting


def add_to_a_lesson(app: App, setup: Setup, title: str, text: str, task: str | None, path: Path) -> None:
    controls = (*_CONTROLS[setup.workspace], *("equation",) * (task in ("update", "backup")))
    scene = Scene(
        Words({"title": title, "text": text.replace("\n", "\n\n")}, {}),
        setup,
        controls,
        task=TASKS[task]() if task else None,
    )
    origin = app.session.document.origin
    lesson = add_scene(scene, origin if isinstance(origin, str) else None, path)
    app.lesson_file = path
    remember(app, path)
    message = _("That is scene {number} of {path}. Open the file to play it.")
    app.layers.say(message.format(number=len(lesson.scenes), path=path))
