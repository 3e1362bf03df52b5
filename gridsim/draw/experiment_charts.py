"""The charts of an experiment."""

from collections.abc import Sequence

import numpy as np

from gridsim.draw.chart import Chart, Flag, Guide, Line, fitted_range
from gridsim.draw.theme import Theme
from gridsim.explain import numbers
from gridsim.explain.settings import names_of
from gridsim.i18n import N_, _
from gridsim.runs.experiment import Experiment
from gridsim.world.schema import Measure

TITLES = {
    "reward": N_("Reward per episode"),
    "steps": N_("Steps per episode"),
    "total": N_("Total reward, by step"),
    "estimate": N_("The start's estimate, by episode"),
    "error": N_("Error against the exact values"),
}


def title_of(experiment: Experiment, measure: Measure) -> str:
    runs, group = min(summary.runs for summary in experiment.summaries), experiment.group
    if runs < 2:
        return _(TITLES[measure])
    title = _(TITLES[measure]) + _(": mean of {n} runs, with its 95% interval").format(n=f"{runs:,}")
    return title + (_(", {count} episodes to a point").format(count=group) if group > 1 else "")


def curves_chart(
    experiment: Experiment, measure: Measure, theme: Theme, truth: float | None = None, agents: range | None = None
) -> Chart:
    """`truth` is the best policy's return, or the start's true value, as the measure requires."""
    shift = len(theme.series) // 2 if agents else 0  # a sweep's curves do not wear the racers' colours
    agents, xs = agents or range(len(experiment.agents)), experiment.grouped(experiment.points)
    lines, edges = [], []
    for place, (agent, name) in enumerate(
        zip(agents, names_of([experiment.levels[agent] for agent in agents]), strict=True)
    ):
        if experiment.summaries[agent].runs and np.isfinite(experiment.curve(agent, measure)[0]).all():
            mean, margin = experiment.curve(agent, measure, grouped=True)
            series = (place + shift) % len(theme.series)
            colour, dashes = theme.series[series], theme.dashes[series]
            lines.append(Line(xs, mean, colour, margin=np.nan_to_num(margin), label=name, dashes=dashes))
            edges += [mean - np.nan_to_num(margin), mean + np.nan_to_num(margin)]
    label = _("true value: {value}") if measure == "estimate" else _("the best policy earns {value}")
    guides = [] if truth is None else [Guide(truth, label.format(value=numbers.plain(truth, 3)), theme.ink)]
    included = [guide.y for guide in guides] + [0] * (measure != "reward")
    if measure == "steps":
        included += [line.y[min(1, len(line.y) - 1) :].max() for line in lines]
    if measure in ("total", "estimate", "error"):
        included += [extreme for line in lines for extreme in (line.y.min(), line.y.max())]
    # Room below the settled curves, to show some of the climb to them.
    low, high = fitted_range([np.maximum(edge, 0) for edge in edges] if measure == "error" else edges, included)
    if measure == "reward" and lines:
        included.append(max(low - (high - low) / 2, min(line.y.min() for line in lines)))
    flags = [
        Flag(step, _("maze changed"), theme.note_ink)
        for step in experiment.level.change_steps
        if experiment.by_step and step < experiment.points[-1]
    ]
    return Chart(
        lines,
        (0, max(int(experiment.points[-1]), 1)),
        fitted_range([], [low, high, *included]),
        guides,
        flags,
        x_name=_("Steps") if experiment.by_step else _("Episodes"),
    )


def sweep_chart(
    experiment: Experiment, measure: Measure, values: Sequence[float], names: Sequence[str], theme: Theme
) -> Chart:
    """Each agent's mean over all episodes, or its final total, against the value. Agents have a run of values each."""
    lines = []
    for place, name in enumerate(names):
        agents = range(place * len(values), (place + 1) * len(values))
        if all(experiment.summaries[agent].runs for agent in agents):
            curves = np.array([experiment.curve(agent, measure)[0] for agent in agents])
            scores = curves[:, -1] if experiment.by_step else curves.mean(axis=1)
            lines.append(
                Line(np.array(values), scores, theme.series[place], label=name, dotted=True, dashes=theme.dashes[place])
            )
    everything = [score for line in lines for score in line.y.tolist() if np.isfinite(score)]
    return Chart(lines, (min(0, *values), max(values)), fitted_range([], everything), whole_x=False)
