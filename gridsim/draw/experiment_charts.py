"""The charts of an experiment."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gridsim.agents import algorithm_named
from gridsim.agents.kinds import applies, value_in_force
from gridsim.draw.chart import Chart, Flag, Guide, Line, fitted_range
from gridsim.draw.theme import Theme
from gridsim.explain import captions, numbers
from gridsim.files.tables import keys_that_differ
from gridsim.i18n import N_, _
from gridsim.runs.experiment import Experiment
from gridsim.world.level import Level
from gridsim.world.schema import Measure
from gridsim.world.settings import PARAMETERS, RULES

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


def facts_of(experiment: Experiment) -> captions.Facts:
    """What holds for every agent."""

    def facts(level: Level) -> captions.Facts:
        keys = [key for key in ("algorithm", "alpha", "epsilon") if key == "algorithm" or applies(key, level.settings)]
        return [
            level.words("name"),
            *(setting_words(level.keys, key, " = ") for key in keys),
            *captions.world_facts(level),
        ]

    return captions.shared([facts(level) for level in experiment.levels])


def setting_words(keys: Mapping[str, Any], key: str, between: str = " ") -> str:
    value, parameter = value_in_force(keys, key), PARAMETERS.get(key) or RULES[key]
    if key == "algorithm":
        return _(algorithm_named(value).title)
    if key == "features":
        return _(dict(parameter.choices)[value]).lower()
    name = parameter.symbol or _(parameter.title).lower()
    return f"{name}{between}{numbers.plain(value) if isinstance(value, float) else value}"


def names_of(agents: Sequence[Level]) -> list[str]:
    """By what tells them apart."""
    keys = keys_that_differ([each.keys for each in agents])
    return [
        ", ".join(
            setting_words(each.keys, key)
            for key in [key for key in keys if applies(key, each.settings)] or ["algorithm"]
        )
        for each in agents
    ]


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
    low, high = fitted_range(edges, included)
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
