"""From the bench to its charts, for the panels and for Export alike."""

import math
from collections.abc import Callable
from functools import partial

from gridsim.app.model.bench import Bench
from gridsim.app.model.contest import Contest
from gridsim.app.words.settings import SETTINGS
from gridsim.draw import experiment_charts, run_charts
from gridsim.draw.chart import Chart
from gridsim.i18n import _
from gridsim.world.schema import Cell


def best_return(bench: Bench) -> float:
    return bench.verdict.best_return if bench.verdict else math.nan


def run_chart(bench: Bench, kind: run_charts.Kind, *, roomy: bool = True) -> Chart:
    span = bench.transport.report.span
    return run_charts.run_chart(span, [*bench.snapshot.grades], kind, bench.theme, best_return(bench), roomy=roomy)


def cell_chart(bench: Bench, cell: Cell, *, labelled: bool = True) -> Chart:
    truth = bench.solution.q[bench.snapshot.state(cell)] if bench.solution else None
    return run_charts.cell_chart(
        bench.transport.report.span, bench.snapshot, cell, truth, bench.theme, labelled=labelled
    )


def curves_chart(bench: Bench, contest: Contest) -> Chart:
    assert contest.experiment
    count = len(contest.swept_values)
    agents = range(contest.featured * count, (contest.featured + 1) * count) if contest.swept else None
    return experiment_charts.curves_chart(
        contest.experiment, contest.plan.measure, bench.theme, truth_of(bench, contest), agents
    )


def sweep_chart(bench: Bench, contest: Contest) -> Chart:
    assert contest.experiment
    names = experiment_charts.names_of(contest.agents)
    return experiment_charts.sweep_chart(
        contest.experiment, contest.plan.measure, contest.swept_values, names, bench.theme
    )


def sweep_title(contest: Contest) -> str:
    assert contest.swept
    words = (
        _("Final total against {setting}")
        if contest.plan.measure == "total"
        else _("{measure}, overall, against {setting}")
    )
    return words.format(
        measure=_(experiment_charts.TITLES[contest.plan.measure]),
        setting=SETTINGS[contest.swept].symbol or _(SETTINGS[contest.swept].name),
    )


def truth_of(bench: Bench, contest: Contest) -> float | None:
    """From Learn's answer key, where that holds for all the agents."""
    solution, settings = bench.solution, bench.level.settings
    alike = all((each.gamma, each.random_starts) == (settings.gamma, settings.random_starts) for each in contest.agents)
    if not (solution and alike) or contest.swept == "gamma" or bench.level.change_steps:
        return None
    truths = {"reward": best_return(bench), "estimate": solution.values[solution.world.starts[0]]}
    truth = truths.get(contest.plan.measure, math.nan)
    return float(truth) if math.isfinite(truth) else None


def exportable_charts(bench: Bench) -> list[tuple[str, str, Callable[[], Chart]]]:
    """A key, a title and a way to make it, for each chart that has something on it."""
    charts: list[tuple[str, str, Callable[[], Chart]]] = []
    if bench.comparing and (contest := bench.contest) and contest.experiment:
        title = experiment_charts.title_of(contest.experiment, contest.plan.measure)
        charts.append(("compare", title, partial(curves_chart, bench, contest)))
        charts += [("sweep", sweep_title(contest), partial(sweep_chart, bench, contest))] if contest.swept else []
    elif bench.transport.report.span.last_step:
        charts += [(kind, _(title), partial(run_chart, bench, kind)) for kind, title in run_charts.TITLES.items()]
        if (cell := bench.selected) and bench.snapshot.level.contains(cell) and not bench.own:
            charts.append(("cell", _("Q-values of {cell}").format(cell=cell), partial(cell_chart, bench, cell)))
    return charts
