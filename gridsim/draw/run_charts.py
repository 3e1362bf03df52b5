"""The charts of one run."""

import math
from typing import Literal

import numpy as np

from gridsim.draw import numbers
from gridsim.draw.chart import Chart, Flag, Guide, Line, fitted_range, smoothed
from gridsim.draw.theme import Theme
from gridsim.i18n import N_, _
from gridsim.learning.snapshot import Snapshot

Kind = Literal["reward", "steps", "right"]
TITLES = {"reward": N_("Reward per episode"), "steps": N_("Steps per episode"), "right": N_("Arrows that are right")}

_POINTS = 300
# On an even axis, a run longer than this would squeeze all of its learning into the first pixel.
_LOGARITHMIC_FROM = 5000
_MOST_FLAGS = 40
_MARK_NAMES = {"map": N_("maze changed"), "settings": N_("settings changed")}


def run_chart(snapshot: Snapshot, kind: Kind, theme: Theme, best_return: float = math.nan) -> Chart:
    episodes = snapshot.history.episodes
    log_x, flags = episodes > _LOGARITHMIC_FROM, _flags(snapshot, theme, labelled=kind != "right")
    x_range = (1 if log_x else 0, max(episodes, 10))
    if kind == "right":
        grades = np.array([(grade.episodes, grade.share_right) for grade in snapshot.grades]).reshape(-1, 2)
        line = Line(grades[:, 0], grades[:, 1], theme.future)
        return Chart([line], x_range, (0, 1), flags=flags, log_x=log_x, percent=True)
    curve = snapshot.history.widening_curve() if log_x else snapshot.history.curve(_POINTS)
    raw = curve.mean_return if kind == "reward" else curve.mean_steps
    lines = [Line(curve.episodes, raw, theme.accent, 1, 0.35), Line(curve.episodes, smoothed(raw), theme.accent)]
    guides = []
    if kind == "reward" and math.isfinite(best_return):
        guides.append(
            Guide(best_return, _("best policy: {value}").format(value=numbers.plain(best_return, 3)), theme.future)
        )
    y_range = fitted_range([raw], [guide.y for guide in guides] if kind == "reward" else [0])
    return Chart(lines, x_range, y_range, guides, flags, log_x)


def _flags(snapshot: Snapshot, theme: Theme, *, labelled: bool) -> list[Flag]:
    """What was changed, and the first time that the best route was found in each maze."""
    marks = snapshot.marks[-_MOST_FLAGS:]
    flags = [
        Flag(mark.episodes, _(_MARK_NAMES[mark.kind]) if labelled else "", theme.note_ink) for mark in reversed(marks)
    ]
    optimal = [grade for grade in snapshot.grades if grade.optimal]
    mazes_began = [0, *(mark.steps for mark in marks if mark.kind == "map")]
    firsts = {next((grade for grade in optimal if grade.steps > began), None) for began in mazes_began}
    return flags + [
        Flag(grade.episodes, "" if labelled else _("best route found"), theme.future) for grade in firsts if grade
    ]
