"""The figures that the commands and the Python interface make of a run, a plan or an experiment."""

from typing import TYPE_CHECKING

from gridsim.diagnosis.grading import grade_checkpoints
from gridsim.draw import experiment_charts, panels, plan_charts, run_charts
from gridsim.draw.figures import Figure, Finish, board_figure, chart_figure
from gridsim.draw.overlays import Overlays
from gridsim.draw.panels import Panel
from gridsim.draw.scene import scene_from
from gridsim.explain import captions
from gridsim.i18n import _
from gridsim.runs.experiment import Experiment
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Timeline
from gridsim.world.schema import Measure

if TYPE_CHECKING:
    from gridsim.planning.plan import Plan
    from gridsim.planning.solution import Solution


def run_board(now: Snapshot, overlays: Overlays, finish: Finish, key: "Solution | None" = None) -> Figure:
    return board_figure([Panel(scene_from(now, overlays, solution=key), captions.run_facts(now))], finish)


def run_strip(
    timeline: Timeline, episodes: list[int], overlays: Overlays, finish: Finish, key: "Solution | None" = None
) -> Figure:
    return board_figure(panels.episode_panels(timeline, episodes, overlays, key), finish)


def exact_board(now: Snapshot, solution: "Solution", overlays: Overlays, finish: Finish) -> Figure:
    """With the exact values in place of those that were learned."""
    facts = captions.exact_facts(now.level, optimal=solution.followed is None)
    return board_figure([Panel(scene_from(now, overlays).with_truth(solution), facts)], finish)


def run_chart(
    timeline: Timeline, kind: run_charts.Kind, solution: "Solution", truth: "Solution", finish: Finish
) -> Figure:
    """`truth` has the values that the agent is trying to learn."""
    from gridsim.diagnosis.context import WorldFacts

    now = timeline.run.snapshot(frozen=False)
    grades = now.grades
    if not grades and kind in ("right", "error"):
        grades = grade_checkpoints(timeline, solution, truth)
    best_return = WorldFacts(solution).best_return(now.settings.random_starts)
    chart = run_charts.run_chart(timeline.span, grades, kind, finish.theme, best_return)
    return chart_figure(chart, _(run_charts.TITLES[kind]), [now.level.words("name"), *captions.run_facts(now)], finish)


def plan_board(plan: "Plan", overlays: Overlays, finish: Finish) -> Figure:
    """As far as it has come."""
    return board_figure([panels.plan_panel(plan, overlays)], finish)


def plan_strip(plan: "Plan", sweeps: list[int], overlays: Overlays, finish: Finish) -> Figure:
    return board_figure(panels.sweep_panels(plan, sweeps, overlays), finish)


def plan_chart(plan: "Plan", finish: Finish) -> Figure:
    chart = plan_charts.changes_chart(plan.entries, len(plan.entries) - 1, plan.how.theta, finish.theme, bare=False)
    facts = [plan.level.words("name"), *captions.method_facts(plan.level, plan.how)]
    return chart_figure(chart, _(plan_charts.CHANGES_TITLE), facts, finish)


def experiment_chart(experiment: Experiment, measure: Measure, finish: Finish) -> Figure:
    chart = experiment_charts.curves_chart(experiment, measure, finish.theme)
    title = experiment_charts.title_of(experiment, measure)
    return chart_figure(chart, title, captions.experiment_facts(experiment.levels), finish)
