"""Pictures, tables and worksheets, out of the window."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from gridsim.app.actions.appearance import theme_of
from gridsim.app.actions.documents import suggested_name
from gridsim.app.actions.repeating import copy_command
from gridsim.app.charts import exportable_charts
from gridsim.app.dialogs import file_browser
from gridsim.app.dialogs.figure import FigureDialog, WorksheetDialog
from gridsim.app.dialogs.menu import Item
from gridsim.app.runtime.messages import Call
from gridsim.app.runtime.threads import JobProgress
from gridsim.app.scenes import scene_of
from gridsim.app.state.app import App
from gridsim.app.state.figure import FigureChoices
from gridsim.draw import panels, pictures
from gridsim.draw.chart import Chart
from gridsim.draw.figures import Figure, Finish, board_figure, chart_figure
from gridsim.draw.panels import Panel
from gridsim.draw.scene import Scene
from gridsim.draw.theme import GREY, Theme, theme_for
from gridsim.errors import GridsimError
from gridsim.explain import captions
from gridsim.files import tables
from gridsim.files.disk import check_not_the_same, check_writable
from gridsim.i18n import N_, _
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Timeline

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
    command = Item("command", _("The command that repeats this"), partial(copy_command, app), "terminal")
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
    worksheet = Item("worksheet", _("A worksheet, with answers"), partial(_export_worksheet, app), "graduation-cap")
    if app.planning:
        table_item = Item("q-table", _("The planner's Q-table, as CSV"), partial(_export_q_table, app), "table")
        return [_("Pictures"), board, *charts, worksheet, _("Tables"), table_item, _("Copy"), command]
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
        worksheet,
        _("Tables"),
        Item("q-table", _(_Q_TABLES[app.view.source]), partial(_export_q_table, app), "table"),
        Item("episodes", _("Each episode, as CSV"), episodes if began else None, "table"),
        _("Copy"),
        command,
    ]


def _export(
    app: App, name: str, write: Callable[[Path], object], progress: JobProgress | None = None, also: Sequence[str] = ()
) -> None:
    def begin(path: Path) -> None:
        def say(result: object) -> None:
            app.layers.say(_("Cancelled.") if progress and progress.cancelled else _("Saved {path}").format(path=path))

        check_writable(path)
        check_not_the_same(app.session.document.imported_from, path)
        app.layers.start_job(_("Saving…"), lambda: write(path), say, progress)

    stem, suffix = name.split(".")
    file_browser.browse(app, _("Export"), begin, f"{suggested_name(app)}-{stem}", f".{suffix}", also)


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


def _export_figure(app: App, name: str, choices: FigureChoices, make: Callable[[], Figure]) -> None:
    """`make` runs on the job's thread."""

    def write(path: Path) -> None:
        figure = make()
        pictures.save_figure(figure, path, _size_in_pixels(choices, figure.size))

    app.figure_choices = replace(choices, strip=())  # the next run or plan may not have those episodes
    _export(app, name + choices.suffix, write, also=pictures.SUFFIXES)


def _size_in_pixels(choices: FigureChoices, natural: tuple[int, int]) -> tuple[int, int] | None:
    """A side that is not given follows the other."""
    if choices.suffix != ".png" or not (choices.width or choices.height):
        return None
    times = choices.width / natural[0] if choices.width else (choices.height or 0) / natural[1]
    width, height = (min(max(round(side * times), pictures.SHORTEST_SIDE), pictures.LONGEST_SIDE) for side in natural)
    return choices.width or width, choices.height or height


def _finish_of(app: App, choices: FigureChoices) -> Finish:
    return Finish(GREY if choices.grey else theme_for(dark=app.appearance.dark), choices.decimals, choices.caption)


def _facts(app: App) -> captions.Facts:
    """Of what the board shows."""
    if app.planning and app.planning.frame:
        return captions.frame_facts(app.planning.frame)
    snapshot = app.session.snapshot
    if app.shows_the_agent:
        return captions.run_facts(snapshot)
    return captions.exact_facts(
        snapshot.level.replace(settings=snapshot.agent.settings), optimal=snapshot.followed is None
    )


def _export_board(app: App) -> None:
    scene, snapshot, frame = _finished_scene(app), app.session.snapshot, app.planning and app.planning.frame
    agent = snapshot.cell(snapshot.progress.state) if snapshot.progress.state >= 0 and app.shows_the_agent else None
    now = Panel(scene, _facts(app), agent)

    def strip(moments: Sequence[int]) -> Callable[[], list[Panel]]:
        if frame:
            from gridsim.planning.plan import Plan

            anew = partial(Plan, frame.plan.level, frame.plan.how, frame.plan.stage, rewindable=True)
            return lambda: panels.sweep_panels(anew(), moments, scene.overlays, scene.collected)
        panels.check_episodes(moments, app.session.span.history.episodes)
        timeline, solution = app.session.runner.send(Call(Timeline.copy)), app.session.solution
        return lambda: panels.episode_panels(timeline.result(), moments, scene.overlays, solution)

    def accept(choices: FigureChoices) -> None:
        shown, finish = strip(choices.strip) if choices.strip else lambda: [now], _finish_of(app, choices)
        _export_figure(app, "strip" if choices.strip else "board", choices, lambda: board_figure(shown(), finish))

    label = ""
    if frame:
        label = _("Side by side, after sweeps")
    elif app.shows_the_agent and snapshot.agent.copyable and app.session.span.history.episodes:
        label = _("Side by side, after episodes")
    choices, has_numbers = replace(app.figure_choices), scene.overlays.fill in ("q", "values")
    app.layers.open_dialog(FigureDialog(app.layers, _("The board"), choices, accept, has_numbers, label))


def _export_chart(app: App, key: str, title: str, make: Callable[[Theme], Chart]) -> None:
    def accept(choices: FigureChoices) -> None:
        level, finish = app.session.level, _finish_of(app, choices)
        if app.comparing:
            facts = captions.experiment_facts(app.comparing.experiment.levels)
        elif app.planning:
            facts = [level.words("name"), *captions.method_facts(level, app.planning.how)]
        else:
            facts = [level.words("name"), *captions.run_facts(app.session.snapshot)]
        _export_figure(app, key, choices, partial(chart_figure, make(finish.theme), title, facts, finish))

    app.layers.open_dialog(FigureDialog(app.layers, _("The chart"), replace(app.figure_choices), accept))


def _export_worksheet(app: App) -> None:
    from gridsim.draw.worksheet import save_worksheet
    from gridsim.explain.exercises import check_size, exercises_for

    def accept(seed: int) -> None:
        _export(app, f"worksheet-{seed}.pdf", lambda path: save_worksheet(exercises_for(level, seed), path))

    check_size(level := app.session.level)
    app.layers.open_dialog(WorksheetDialog(app.layers, accept))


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
