"""Pictures, tables and commands, out of the window."""

import shlex
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from gridsim.app.actions.documents import suggested_name
from gridsim.app.charts import exportable_charts
from gridsim.app.dialogs.file_browser import FileBrowser
from gridsim.app.dialogs.menu import Item
from gridsim.app.dialogs.size import SizeDialog
from gridsim.app.model.bench import Bench
from gridsim.app.model.jobs import Progress
from gridsim.app.scenes import scene_of
from gridsim.draw import pictures
from gridsim.draw.chart import Chart
from gridsim.draw.scene import Scene
from gridsim.errors import GridsimError
from gridsim.files import tables
from gridsim.files.disk import check_not_the_same, check_writable
from gridsim.i18n import N_, _
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Timeline
from gridsim.world.settings import Settings

_Q_TABLES = {
    "learned": N_("The Q-table, as CSV"),
    "optimal": N_("The optimal Q-table, as CSV"),
    "planning": N_("The planner's Q-table, as CSV"),
}


def export_items(bench: Bench) -> list[Item | str]:
    began, experiment = bench.transport.report.span.last_step > 0, bench.contest and bench.contest.experiment
    charts = [
        Item(key, title, partial(_export_chart, bench, key, title, make), "chart-line")
        for key, title, make in exportable_charts(bench)
    ]
    command = Item("command", _("The command that repeats this"), partial(_copy_command, bench), "terminal")
    if bench.comparing and experiment:
        table = partial(_export, bench, "compare.csv", partial(tables.save_experiment, experiment))
        return [
            _("Pictures"),
            *charts,
            _("Tables"),
            Item("curves", _("The curves, as CSV"), table, "table"),
            _("Copy"),
            command,
        ]
    why_not = _("This is off for your own agent: gridsim cannot copy your object") if bench.own else ""
    episodes = partial(
        _export_table, bench, "episodes.csv", lambda snapshot, path: tables.save_episodes(snapshot.history, path)
    )
    return [
        _("Pictures"),
        Item("board", _("The board"), partial(_export_board, bench), "image"),
        Item(
            "gif",
            _("The learning so far, as a GIF"),
            partial(_export_gif, bench) if began and not bench.own else None,
            "film",
            tip=why_not,
        ),
        *charts,
        _("Tables"),
        Item("q-table", _(_Q_TABLES[bench.source]), partial(_export_q_table, bench), "table"),
        Item("episodes", _("Each episode, as CSV"), episodes if began else None, "table"),
        _("Copy"),
        command,
    ]


def _export(bench: Bench, name: str, write: Callable[[Path], object], progress: Progress | None = None) -> None:
    def begin(path: Path) -> None:
        def say(result: object) -> None:
            bench.say(_("Cancelled.") if progress and progress.cancelled else _("Saved {path}").format(path=path))

        check_writable(path)
        check_not_the_same(bench.editor.imported_from, path)
        bench.start_job(_("Saving…"), lambda: write(path), say, progress)

    stem, suffix = name.split(".")
    bench.open_dialog(FileBrowser(bench, _("Export"), begin, f"{suggested_name(bench)}-{stem}", f".{suffix}"))


def _export_table(bench: Bench, name: str, write: Callable[[Snapshot, Path], None]) -> None:
    snapshot = bench.transport.worker.call(lambda timeline: timeline.run.snapshot(), changes_it=False)
    _export(bench, name, lambda path: write(snapshot.result(), path))


def _export_q_table(bench: Bench) -> None:
    """The values that the board shows."""
    if bench.source == "learned":
        _export_table(bench, "q-table.csv", tables.save_q_table)
        return
    shown = replace(bench.snapshot, q=_finished_scene(bench).q)
    _export(bench, f"{bench.source}-q-table.csv", partial(tables.save_q_table, shown))


def _finished_scene(bench: Bench) -> Scene:
    if bench.source == "optimal" and not bench.solution:
        raise GridsimError(_("The true values are still being worked out. Try again in a moment."))
    return scene_of(bench, bench.snapshot.path)


def _export_picture(
    bench: Bench, name: str, size: pictures.Size, draw: Callable[[pictures.Size], pygame.Surface]
) -> None:
    def accept(width: int, height: int) -> None:
        pictures.check_size((width, height))
        _export(bench, f"{name}.png", lambda path: pictures.save_png(draw((width, height)), path))

    labels = _("Width"), _("Height")
    bench.open_dialog(
        SizeDialog(_("Size in pixels"), _("Export"), size, accept, labels=labels, most=pictures.LONGEST_SIDE)
    )


def _export_board(bench: Bench) -> None:
    scene, snapshot = _finished_scene(bench), bench.snapshot
    agent = (
        snapshot.cell(snapshot.progress.state) if snapshot.progress.state >= 0 and bench.source == "learned" else None
    )
    width, height = pictures.natural_size(scene.level.shape)
    _export_picture(
        bench, "board", (2 * width, 2 * height), partial(pictures.board_picture, scene, theme=bench.theme, agent=agent)
    )


def _export_chart(bench: Bench, key: str, title: str, make: Callable[[], Chart]) -> None:
    _export_picture(bench, key, pictures.SLIDE, partial(pictures.chart_picture, make(), title, theme=bench.theme))


def _export_gif(bench: Bench) -> None:
    from gridsim.draw.animation import save_gif

    progress, timeline = Progress(), bench.transport.worker.call(Timeline.copy, changes_it=False)
    best, overlays, theme = bench.solution.key if bench.solution else None, bench.overlays, bench.theme
    _export(
        bench,
        "learning.gif",
        lambda path: save_gif(timeline.result(), path, overlays, theme=theme, go_on=progress.go_on, best=best),
        progress,
    )


def _copy_command(bench: Bench) -> None:
    editor, steps = bench.editor, bench.snapshot.progress.steps
    if editor.origin is None or not editor.original.same_world(bench.level):
        raise GridsimError(_("Save the level first, so that the command has a file to name."))

    def command(verb: str, settings: Settings, *more: object) -> str:
        options = tables.as_options(settings, editor.original.settings)
        words = ["gridsim", verb, str(editor.origin), *options, *map(str, more)]
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)

    if bench.comparing and bench.contest and (experiment := bench.contest.experiment):
        length = ("--steps", experiment.plan.steps) if experiment.by_step else ("--episodes", experiment.plan.episodes)
        lines = [
            command("compare", settings, "--runs", experiment.plan.runs, *length) for settings in experiment.agents
        ]
        bench.copy(
            "\n".join(lines)
            .replace("--random-starts", "--random-starts=true")
            .replace("--no-random-starts", "--random-starts=false")
        )
    elif editor.path and editor.path.suffix.lower() == ".run" and not bench.own:
        if bench.unsaved or bench.transport.in_the_past or editor.run_was_replaced:
            raise GridsimError(
                _("This run was changed on the way. Save the run at its end, and the command will name that file.")
            )
        bench.copy(command("train", bench.level.settings, "--steps", 0))
    elif any(mark.kind != "map" or mark.steps not in bench.level.change_steps for mark in bench.snapshot.marks):
        raise GridsimError(
            _("This run was changed on the way. Save the run at its end, and the command will name that file.")
        )
    elif own := bench.own:
        chosen = (tables.as_option(key, value) for key, value in own.file.chosen.items())
        settings = editor.original.with_settings(
            **{key: getattr(bench.level.settings, key) for key in ("seed", "random_starts", "max_steps")}
        ).settings
        bench.copy(command("train", settings, "--agent", own.file.path, *chosen, "--steps", steps))
    else:
        bench.copy(command("train", bench.level.settings, "--steps", steps))
