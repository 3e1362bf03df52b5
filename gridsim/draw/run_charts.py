"""The charts of one run."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Literal

import numpy as np

from gridsim.draw.chart import Chart, Flag, Guide, Line, fitted_range, smoothed
from gridsim.draw.theme import Theme
from gridsim.explain import numbers
from gridsim.i18n import N_, _
from gridsim.runs.grades import Grade
from gridsim.runs.history import EVEN_AXIS_UP_TO
from gridsim.runs.snapshot import Mark, Snapshot
from gridsim.runs.timeline import Span
from gridsim.world.transitions import ACTION_NAMES, Floats

Kind = Literal["reward", "steps", "right", "error"]
TITLES: dict[Kind, str] = {
    "reward": N_("Reward per episode"),
    "steps": N_("Steps per episode"),
    "right": N_("Arrows that are right"),
    "error": N_("Error against the exact values"),
}

_MOST_FLAGS = 40
_MARK_NAMES = {"map": N_("maze changed"), "settings": N_("settings changed"), "hand": N_("by hand")}


def run_chart(
    span: Span,
    grades: Sequence[Grade],
    kind: Kind,
    theme: Theme,
    best_return: float = math.nan,
    *,
    roomy: bool = True,
) -> Chart:
    """Of the whole timeline, with the ghosts of earlier runs behind it."""
    history, ghosts = span.history, [ghost for ghost in span.ghosts if len(ghost.episodes)]
    episodes = max([history.episodes + 1, *(int(ghost.episodes[-1]) for ghost in ghosts)])
    log_x = episodes > EVEN_AXIS_UP_TO + 1
    flags = _flags(span.marks, grades, theme, labelled=kind != "right", all_labels=roomy)
    chart = partial(Chart, x_range=(int(log_x), max(episodes, 10)), flags=flags, log_x=log_x, x_name=_("Episodes"))
    if kind == "right":
        x, shares = np.array([(grade.episodes, grade.share_right) for grade in grades]).reshape(-1, 2).T
        return chart([Line(x, shares, theme.future)], y_range=(0, 1), percent=True)
    if kind == "error":
        measured = [(grade.episodes, grade.error) for grade in grades if grade.error is not None]
        x, errors = np.array(measured).reshape(-1, 2).T
        return chart([Line(x, errors, theme.accent)], y_range=fitted_range([], [0, errors.max(initial=0)]))
    curves = [*ghosts, history.fitting_curve()]
    *faded, raw = (curve.mean_return if kind == "reward" else curve.mean_steps for curve in curves)
    lines = [
        Line(ghost.episodes, smoothed(values), theme.muted, 1.5, 0.5)
        for ghost, values in zip(ghosts, faded, strict=True)
    ]
    lines += [
        Line(curves[-1].episodes, raw, theme.accent, 1, 0.35),
        Line(curves[-1].episodes, smoothed(raw), theme.accent, label=_("running mean") * roomy),
    ]
    guides = []
    if kind == "reward" and math.isfinite(best_return):
        label = _("the best policy earns {value}").format(value=numbers.plain(best_return, 3))
        guides.append(Guide(best_return, label * roomy, theme.future))
    included = [guide.y for guide in guides] if kind == "reward" else [0]
    return chart(lines, y_range=fitted_range([raw, *(line.y for line in lines[:-2])], included), guides=guides)


def cell_chart(
    span: Span, snapshot: Snapshot, state: int, truth: Floats | None, theme: Theme, *, labelled: bool
) -> Chart:
    """A cell's Q-values at the checkpoints, by step, with their true values dashed."""
    actions = snapshot.q.shape[1] if snapshot.agent.has_q else 1
    cell, collected = snapshot.cell(state), snapshot.world.space.collected(state)
    moments = {
        each.steps: each for each in (*span.checkpoints[:: len(span.checkpoints) // 150 + 1], span.checkpoints[-1])
    }
    rows = {
        steps: each.arrays["q"][each.level.space.encode(cell, collected)]
        for steps, each in moments.items()
        if each.arrays
        and each.level.contains(cell)
        and each.level.items == snapshot.level.items
        and each.arrays["q"].shape[1] == actions
    }
    rows[snapshot.progress.steps] = snapshot.q[state, :actions]
    if 0 in moments and not isinstance(first := moments[0].level.settings.initial_q, str):
        rows.setdefault(0, np.full(actions, first))
    steps = np.array(sorted(rows))
    values = np.array([rows[step] for step in steps])
    lines = [
        Line(
            steps,
            values[:, action],
            theme.series[action],
            1.6,
            label=_(ACTION_NAMES[action]) * (labelled and actions > 1),
            dashes=theme.dashes[action],
        )
        for action in range(actions)
    ]
    true_values = enumerate([] if truth is None else truth.tolist())
    guides = [Guide(value, "", theme.series[action]) for action, value in true_values if math.isfinite(value)]
    log_x = span.last_step > 100_000
    y_range = fitted_range([], [values.min(), values.max(), *(guide.y for guide in guides)])
    return Chart(lines, (10 if log_x else 0, max(span.last_step, 10)), y_range, guides, log_x=log_x, x_name=_("Steps"))


def _flags(
    marks: Sequence[Mark], grades: Sequence[Grade], theme: Theme, *, labelled: bool, all_labels: bool
) -> list[Flag]:
    """What was changed, and the first time that the best route was found in each maze."""
    marks = marks[-_MOST_FLAGS:]
    flags = [
        Flag(mark.episodes, _(_MARK_NAMES[mark.kind]) if labelled else "", theme.note_ink) for mark in reversed(marks)
    ]
    optimal = [grade for grade in grades if grade.optimal]
    mazes_began = [0, *(mark.steps for mark in marks if mark.kind == "map")]
    firsts = dict.fromkeys(next((grade for grade in optimal if grade.steps > began), None) for began in mazes_began)
    return flags + [
        Flag(grade.episodes, "" if labelled and not all_labels else _("best route first found"), theme.future)
        for grade in firsts
        if grade
    ]
