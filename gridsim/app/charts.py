"""From the window's state to its charts, for the panels and for Export alike."""

import math
from collections.abc import Callable
from functools import partial

from gridsim.app.actions.appearance import theme_of
from gridsim.app.state.app import App
from gridsim.app.state.comparison import Comparison
from gridsim.draw import experiment_charts, plan_charts, run_charts
from gridsim.draw.chart import Chart
from gridsim.draw.theme import Theme
from gridsim.explain.settings import names_of
from gridsim.i18n import _
from gridsim.world.schema import Cell
from gridsim.world.settings import PARAMETERS


def best_return(app: App) -> float:
    verdict = app.session.lingering.verdict
    return verdict.best_return if verdict else math.nan


def run_chart(app: App, kind: run_charts.Kind, theme: Theme | None = None, *, roomy: bool = True) -> Chart:
    span = app.session.span
    return run_charts.run_chart(
        span, [*app.session.snapshot.grades], kind, theme or theme_of(app), best_return(app), roomy=roomy
    )


def cell_chart(app: App, cell: Cell, theme: Theme | None = None, *, labelled: bool = True) -> Chart:
    snapshot, verdict = app.session.snapshot, app.session.verdict
    solution = app.session.solution if snapshot.followed is None else verdict and verdict.truth
    state = snapshot.state(cell, app.collected_on_show)
    truth = solution.table[state, : None if snapshot.agent.has_q else 1] if solution else None
    return run_charts.cell_chart(
        app.session.span, app.session.snapshot, state, truth, theme or theme_of(app), labelled=labelled
    )


def curves_chart(app: App, comparison: Comparison, theme: Theme | None = None) -> Chart:
    count = len(comparison.swept_values)
    agents = range(comparison.featured * count, (comparison.featured + 1) * count) if comparison.swept else None
    return experiment_charts.curves_chart(
        comparison.experiment, comparison.plan.measure, theme or theme_of(app), truth_of(app, comparison), agents
    )


def sweep_chart(app: App, comparison: Comparison, theme: Theme | None = None) -> Chart:
    names = names_of(comparison.levels)
    return experiment_charts.sweep_chart(
        comparison.experiment, comparison.plan.measure, comparison.swept_values, names, theme or theme_of(app)
    )


def sweep_title(comparison: Comparison) -> str:
    assert comparison.swept
    words = (
        _("Final total against {setting}")
        if comparison.plan.measure == "total"
        else _("{measure}, overall, against {setting}")
    )
    return words.format(
        measure=_(experiment_charts.TITLES[comparison.plan.measure]),
        setting=PARAMETERS[comparison.swept].symbol or _(PARAMETERS[comparison.swept].title),
    )


def truth_of(app: App, comparison: Comparison) -> float | None:
    """From Learn's answer key, where that holds for all the agents."""
    solution, settings = app.session.solution, app.session.level.settings
    alike = all(
        (each.gamma, each.random_starts) == (settings.gamma, settings.random_starts) for each in comparison.agents
    )
    seek_the_best = all(run.snapshot.followed is None for run in comparison.report.runs)
    if not (solution and alike and seek_the_best) or comparison.swept == "gamma" or app.session.level.change_steps:
        return None
    truths = {"reward": best_return(app), "estimate": solution.values[solution.world.starts[0]]}
    truth = truths.get(comparison.plan.measure, math.nan)
    return float(truth) if math.isfinite(truth) else None


def exportable_charts(app: App) -> list[tuple[str, str, Callable[[Theme], Chart]]]:
    """A key, a title and a way to make it, for each chart that has something on it."""
    charts: list[tuple[str, str, Callable[[Theme], Chart]]] = []
    if comparison := app.comparing:
        title = experiment_charts.title_of(comparison.experiment, comparison.plan.measure)
        charts.append(("compare", title, partial(curves_chart, app, comparison)))
        charts += (
            [("sweep", sweep_title(comparison), partial(sweep_chart, app, comparison))] if comparison.swept else []
        )
    elif plan := app.planning:
        if plan.frame and len(entries := plan.report.entries) > 1:
            make = partial(plan_charts.changes_chart, entries, len(entries) - 1, plan.how.theta, bare=False)
            charts.append(("changes", _(plan_charts.CHANGES_TITLE), make))
    elif app.session.span.last_step:
        charts += [(kind, _(title), partial(run_chart, app, kind)) for kind, title in run_charts.TITLES.items()]
        if (
            (cell := app.tools.inspected)
            and app.session.snapshot.level.contains(cell)
            and app.session.snapshot.agent.copyable
        ):
            charts.append(("cell", _("Q-values of {cell}").format(cell=cell), partial(cell_chart, app, cell)))
    return charts
