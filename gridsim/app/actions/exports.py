"""Pictures, tables and commands, out of the window."""

import shlex
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pygame

from gridsim.app.actions.appearance import theme_of
from gridsim.app.actions.documents import suggested_name
from gridsim.app.actions.selecting import copy_text
from gridsim.app.charts import exportable_charts
from gridsim.app.dialogs import file_browser
from gridsim.app.dialogs.menu import Item
from gridsim.app.dialogs.size import SizeDialog
from gridsim.app.runtime.messages import Call
from gridsim.app.runtime.threads import JobProgress
from gridsim.app.scenes import scene_of
from gridsim.app.state.app import App
from gridsim.draw import pictures
from gridsim.draw.chart import Chart
from gridsim.draw.scene import Scene
from gridsim.errors import GridsimError
from gridsim.files import tables
from gridsim.files.disk import check_not_the_same, check_writable
from gridsim.i18n import N_, _
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Timeline
from gridsim.world.settings import OF_THE_RUN, Settings

_Q_TABLES = {
    "learned": N_("The Q-table, as CSV"),
    "optimal": N_("The optimal Q-table, as CSV"),
}


def export_items(app: App) -> list[Item | str]:
    began, experiment = app.session.span.last_step > 0, app.comparing and app.comparing.experiment
    charts = [
        Item(key, title, partial(_export_chart, app, key, title, make), "chart-line")
        for key, title, make in exportable_charts(app)
    ]
    command = Item("command", _("The command that repeats this"), partial(_copy_command, app), "terminal")
    if experiment:
        table = partial(_export, app, "compare.csv", partial(tables.save_experiment, experiment))
        return [
            _("Pictures"),
            *charts,
            _("Tables"),
            Item("curves", _("The curves, as CSV"), table, "table"),
            _("Copy"),
            command,
        ]
    board = Item("board", _("The board"), partial(_export_board, app), "image")
    if app.planning:
        table_item = Item("q-table", _("The planner's Q-table, as CSV"), partial(_export_q_table, app), "table")
        return [_("Pictures"), board, _("Tables"), table_item]
    copyable = app.session.snapshot.agent.copyable
    why_not = "" if copyable else _("This is off for your own agent: gridsim cannot copy your object")
    episodes = partial(
        _export_table, app, "episodes.csv", lambda snapshot, path: tables.save_episodes(snapshot.history, path)
    )
    return [
        _("Pictures"),
        board,
        Item(
            "gif",
            _("The learning so far, as a GIF"),
            partial(_export_gif, app) if began and copyable else None,
            "film",
            tip=why_not,
        ),
        *charts,
        _("Tables"),
        Item("q-table", _(_Q_TABLES[app.view.source]), partial(_export_q_table, app), "table"),
        Item("episodes", _("Each episode, as CSV"), episodes if began else None, "table"),
        _("Copy"),
        command,
    ]


def _export(app: App, name: str, write: Callable[[Path], object], progress: JobProgress | None = None) -> None:
    def begin(path: Path) -> None:
        def say(result: object) -> None:
            app.layers.say(_("Cancelled.") if progress and progress.cancelled else _("Saved {path}").format(path=path))

        check_writable(path)
        check_not_the_same(app.session.document.imported_from, path)
        app.layers.start_job(_("Saving…"), lambda: write(path), say, progress)

    stem, suffix = name.split(".")
    file_browser.browse(app, _("Export"), begin, f"{suggested_name(app)}-{stem}", f".{suffix}")


def _export_table(app: App, name: str, write: Callable[[Snapshot, Path], None]) -> None:
    snapshot = app.session.runner.send(Call(lambda timeline: timeline.run.snapshot()))
    _export(app, name, lambda path: write(snapshot.result(), path))


def _export_q_table(app: App) -> None:
    """The values that the board shows."""
    if app.shows_the_agent:
        _export_table(app, "q-table.csv", tables.save_q_table)
        return
    snapshot, q = app.session.snapshot, np.zeros(app.session.snapshot.q.shape)
    scene, frame = _finished_scene(app), app.planning and app.planning.frame
    q[snapshot.world.standable] = (frame or scene).q[snapshot.world.standable]
    shown = replace(snapshot, q=q, agent=snapshot.agent._replace(has_q=True))
    _export(app, f"{'planning' if frame else 'optimal'}-q-table.csv", partial(tables.save_q_table, shown))


def _finished_scene(app: App) -> Scene:
    planned = not app.planning or (app.planning.is_up_to_date and app.planning.frame and app.session.is_up_to_date)
    if not planned or (app.view.source == "optimal" and not app.session.solution):
        raise GridsimError(_("The true values are still being worked out. Try again in a moment."))
    return scene_of(app)


def _export_picture(app: App, name: str, size: pictures.Size, draw: Callable[[pictures.Size], pygame.Surface]) -> None:
    def accept(width: int, height: int) -> None:
        pictures.check_size((width, height))
        _export(app, f"{name}.png", lambda path: pictures.save_png(draw((width, height)), path))

    labels = _("Width"), _("Height")
    app.layers.open_dialog(
        SizeDialog(
            app.layers, _("Size in pixels"), _("Export"), size, accept, labels=labels, most=pictures.LONGEST_SIDE
        )
    )


def _export_board(app: App) -> None:
    scene, snapshot = _finished_scene(app), app.session.snapshot
    agent = snapshot.cell(snapshot.progress.state) if snapshot.progress.state >= 0 and app.shows_the_agent else None
    width, height = pictures.natural_size(scene.level.shape)
    _export_picture(
        app, "board", (2 * width, 2 * height), partial(pictures.board_picture, scene, theme=theme_of(app), agent=agent)
    )


def _export_chart(app: App, key: str, title: str, make: Callable[[], Chart]) -> None:
    _export_picture(app, key, pictures.SLIDE, partial(pictures.chart_picture, make(), title, theme=theme_of(app)))


def _export_gif(app: App) -> None:
    from gridsim.draw.animation import save_gif

    progress, timeline = JobProgress(), app.session.runner.send(Call(Timeline.copy))
    solution, overlays, theme = app.session.solution, app.view.overlays, theme_of(app)
    _export(
        app,
        "learning.gif",
        lambda path: save_gif(timeline.result(), path, overlays, theme=theme, go_on=progress.go_on, solution=solution),
        progress,
    )


def _copy_command(app: App) -> None:
    document, steps = app.session.document, app.session.snapshot.progress.steps
    original, level = document.original, app.session.level
    if document.origin is None or not (original.same_world(level) and original.same_policy(level)):
        raise GridsimError(_("Save the level first, so that the command has a file to name."))

    def command(verb: str, settings: Settings, *more: object) -> str:
        options = tables.as_options(settings, document.original.settings)
        words = ["gridsim", verb, str(document.origin), *options, *map(str, more)]
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)

    if app.comparing:
        experiment = app.comparing.experiment
        length = ("--steps", experiment.plan.steps) if experiment.by_step else ("--episodes", experiment.plan.episodes)
        measure = ("--measure", "error") * (experiment.plan.measure == "error")
        lines = [
            command("compare", settings, "--runs", experiment.plan.runs, *length, *measure)
            for settings in experiment.agents
        ]
        copy_text(
            app,
            "\n".join(lines)
            .replace("--random-starts", "--random-starts=true")
            .replace("--no-random-starts", "--random-starts=false"),
        )
    elif document.path and document.path.suffix.lower() == ".run" and not app.session.student:
        if app.session.unsaved or app.session.in_the_past or app.session.run_was_replaced:
            raise GridsimError(
                _("This run was changed on the way. Save the run at its end, and the command will name that file.")
            )
        copy_text(app, command("train", app.session.level.settings, "--steps", 0))
    elif any(
        mark.kind != "map" or mark.steps not in app.session.level.change_steps for mark in app.session.snapshot.marks
    ):
        raise GridsimError(
            _("This run was changed on the way. Save the run at its end, and the command will name that file.")
        )
    elif own := app.session.student:
        chosen = (tables.as_option(key, value) for key, value in own.file.chosen.items())
        settings = document.original.with_settings(
            **{each.name: app.session.level.settings[each.name] for each in OF_THE_RUN}
        ).settings
        copy_text(app, command("train", settings, "--agent", own.file, *chosen, "--steps", steps))
    else:
        copy_text(app, command("train", app.session.level.settings, "--steps", steps))
