"""The charts of a plan, and of a schedule."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gridsim.draw.chart import Chart, Flag, Line
from gridsim.draw.theme import Theme
from gridsim.i18n import N_, _
from gridsim.world.transitions import Floats

if TYPE_CHECKING:
    from gridsim.planning.plan import Entry

CHANGES_TITLE = N_("Largest change in each sweep")
_MOST_POINTS, _MOST_FLAGS = 400, 40


def changes_chart(entries: Sequence["Entry"], now: int, theta: float, theme: Theme, *, bare: bool = True) -> Chart:
    """The logarithm of each sweep's largest change, pale after iterate `now`, with a line at each improvement.

    A `bare` one is a timeline, on which an improvement takes a step as a sweep does.
    """
    numbers = np.array(sorted({*range(0, len(entries), len(entries) // _MOST_POINTS + 1), now, len(entries) - 1}))
    changes = np.array([entries[number].delta for number in numbers.tolist()])
    swept, floor = np.isfinite(changes), math.log10(theta) - 0.5
    places = numbers if bare else np.array([entries[number].sweeps for number in numbers.tolist()])
    x, y = places[swept], np.log10(np.maximum(changes[swept], 10**floor))
    improvements, past = places[~swept][1:].tolist(), numbers[swept] <= now
    label = "" if bare else _("improvement")
    flags = [Flag(number, label, theme.estimate) for number in improvements] if len(improvements) <= _MOST_FLAGS else []
    lines = [Line(x, y, theme.accent, 1.5, 0.35), Line(x[past], y[past], theme.accent)]
    ranges = (0, max(int(places.max()), 1)), (floor, y.max(initial=floor) + 0.5)
    return Chart(lines, *ranges, flags=flags, x_name=_("Sweeps"), powers=True, bare=bare)


def schedule_chart(rates: Floats, theme: Theme) -> Chart:
    x = np.arange(0, len(rates), len(rates) // _MOST_POINTS + 1)
    return Chart([Line(x + 1, rates[x], theme.accent)], (0, len(rates)), (0, float(rates.max()) or 1))
