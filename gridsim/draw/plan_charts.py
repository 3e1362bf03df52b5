"""The charts of a plan, and of a schedule."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gridsim.draw.chart import Chart, Flag, Line
from gridsim.draw.theme import Theme
from gridsim.world.transitions import Floats

if TYPE_CHECKING:
    from gridsim.planning.plan import Entry

_MOST_POINTS, _MOST_FLAGS = 400, 40


def changes_chart(entries: Sequence["Entry"], now: int, theta: float, theme: Theme) -> Chart:
    """The logarithm of each sweep's largest change, pale after iterate `now`, with a line at each improvement."""
    numbers = np.array(sorted({*range(0, len(entries), len(entries) // _MOST_POINTS + 1), now, len(entries) - 1}))
    changes = np.array([entries[number].delta for number in numbers.tolist()])
    swept, floor = np.isfinite(changes), math.log10(theta) - 0.5
    x, y = numbers[swept], np.log10(np.maximum(changes[swept], 10**floor))
    improvements = numbers[~swept][1:].tolist()
    flags = [Flag(number, "", theme.estimate) for number in improvements] if len(improvements) <= _MOST_FLAGS else []
    lines = [Line(x, y, theme.accent, 1.5, 0.35), Line(x[x <= now], y[x <= now], theme.accent)]
    return Chart(lines, (0, max(len(entries) - 1, 1)), (floor, y.max(initial=floor) + 0.5), flags=flags, bare=True)


def schedule_chart(rates: Floats, theme: Theme) -> Chart:
    x = np.arange(0, len(rates), len(rates) // _MOST_POINTS + 1)
    return Chart([Line(x + 1, rates[x], theme.accent)], (0, len(rates)), (0, float(rates.max()) or 1))
