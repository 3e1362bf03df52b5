"""Line charts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import FRect

from gridsim.draw import fonts, shapes
from gridsim.draw.canvas import Canvas
from gridsim.draw.theme import TINY, Colour
from gridsim.explain import numbers
from gridsim.world.transitions import Floats

Numbers = NDArray[Any]


class Line(NamedTuple):
    x: Numbers
    y: Numbers
    colour: Colour
    thickness: float = 2.0
    opacity: float = 1.0
    margin: Numbers | None = None
    """A band this far above and below."""
    label: str = ""
    dotted: bool = False
    """With a dot at each point."""
    dashes: tuple[float, ...] = ()


class Guide(NamedTuple):
    """A dashed line across, with a name."""

    y: float
    label: str
    colour: Colour


class Flag(NamedTuple):
    """A line down, at the moment that something happened."""

    x: float
    label: str
    colour: Colour


@dataclass(frozen=True)
class Chart:
    lines: Sequence[Line]
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    guides: Sequence[Guide] = ()
    flags: Sequence[Flag] = ()
    log_x: bool = False
    percent: bool = False
    whole_x: bool = True
    x_name: str = ""
    powers: bool = False
    """Each height is a power of ten."""
    bare: bool = False
    """Without axes or names: a sparkline."""

    @property
    def sample_width(self) -> int:
        """Where dashes tell lines apart, each name has a piece of its line before it."""
        return 28 * any(line.dashes for line in self.lines)

    def plot_area(self, rect: FRect) -> FRect:
        """The lines' names go to the right of it."""
        if self.bare:
            return rect.inflate(-12, -8)
        names = max((fonts.width_of(line.label, 12, "Regular") for line in self.lines if line.label), default=0)
        names += self.sample_width
        return FRect(rect.x + 44, rect.y + 6, max(rect.w - 58 - min(names, rect.w * 0.3), 10), max(rect.h - 26, 10))

    def x_at(self, rect: FRect, value: Any) -> Any:
        plot, (low, high) = self.plot_area(rect), self.x_range
        share = (
            np.log(np.maximum(value, low) / low) / math.log(high / low) if self.log_x else (value - low) / (high - low)
        )
        return plot.left + share * plot.w

    def y_at(self, rect: FRect, value: Any) -> Any:
        plot, (low, high) = self.plot_area(rect), self.y_range
        return plot.bottom - (value - low) / (high - low) * plot.h

    def value_at(self, rect: FRect, x: float) -> float:
        plot, (low, high) = self.plot_area(rect), self.x_range
        share = min(max((x - plot.left) / plot.w, 0), 1)
        return float(low * (high / low) ** share) if self.log_x else low + share * (high - low)


def draw_chart(canvas: Canvas, rect: FRect, chart: Chart) -> None:
    plot = chart.plot_area(rect)
    if not chart.bare:
        _draw_axes(canvas, rect, chart)
    for flag in chart.flags:
        canvas.rule(chart.x_at(rect, flag.x), plot.top, height=plot.h, colour=flag.colour)
    frame = canvas.pixels(plot.inflate(6, 6))
    body = "".join(_line_svg(canvas, rect, chart, line) for line in chart.lines if len(line.x))
    canvas.svg(body, frame)
    _draw_labels(canvas, rect, chart)


def _draw_axes(canvas: Canvas, rect: FRect, chart: Chart) -> None:
    theme, plot, (low, high) = canvas.theme, chart.plot_area(rect), chart.x_range
    for tick in _ticks(*chart.y_range, min(plot.h / 24, 6)):
        if chart.powers and tick % 1:
            continue
        y = chart.y_at(rect, tick)
        canvas.rule(plot.left, y, plot.w)
        text = f"{tick:.0%}" if chart.percent else numbers.short(10.0**tick if chart.powers else tick)
        canvas.text(text, plot.left - 7, y, TINY, theme.muted, "right")
    if chart.log_x:
        first, last = math.log10(low), math.log10(high)
        ticks = [10.0**power for power in range(round(first), int(last) + 1, int(last * 36 / plot.w) + 1)]
    else:
        ticks = _ticks(low, high, min(plot.w / 60, 10, high - low if chart.whole_x else math.inf))
    for tick in ticks:
        canvas.text(numbers.short(tick), chart.x_at(rect, tick), plot.bottom + 11, TINY, theme.muted, "center")


def _draw_labels(canvas: Canvas, rect: FRect, chart: Chart) -> None:
    plot = chart.plot_area(rect)
    taken: list[FRect] = []

    def label(text: str, colour: Colour, x: float, y: float, limit: float = plot.right) -> bool:
        """Unless it would cover another."""
        box = FRect(x, y - 6, canvas.measure(text, TINY) + 6, 12)
        if limit == plot.right:
            box.right = box.right if box.right <= limit else x - 4
        box.w = min(box.w, limit - box.x)
        if fits := bool(text) and not chart.bare and box.inflate(8, 0).collidelist(taken) < 0:
            taken.append(box)
            canvas.box(box, canvas.theme.card, radius=3)
            canvas.text(text, box.x + 3, y, TINY, colour, width=box.w - 2)
        return fits

    # Each line's name goes at its end, moved up or down as far as it takes to be clear of the others, and in order.
    named = sorted((line for line in chart.lines if line.label and len(line.y)), key=lambda line: -line.y[-1])
    lowest = plot.top + 7
    for place, line in enumerate(named):
        room_below = plot.bottom - 7 - 13 * (len(named) - 1 - place)
        y = max(min(float(np.nan_to_num(chart.y_at(rect, line.y[-1]))), room_below), lowest)
        lowest = y + 13
        if y < rect.bottom - 6:
            label(line.label, line.colour, plot.right + 5 + chart.sample_width, y, rect.right)
            if chart.sample_width:
                piece = canvas.pixels(FRect(plot.right + 8, y - 3, chart.sample_width - 4, 6))
                canvas.svg(_polyline([piece.midleft, piece.midright], line, canvas.scale), piece)
    for guide in chart.guides:
        y = chart.y_at(rect, guide.y)
        for x in range(int(plot.left), int(plot.right) - 4, 10):
            canvas.fill(FRect(x, y - 0.75, 6, 1.5), guide.colour)
        label(guide.label, guide.colour, plot.left + 2, max(y - 9, rect.top + 7))
    for flag in chart.flags:
        label(flag.label, flag.colour, chart.x_at(rect, flag.x) + 2, plot.bottom - 8)


def smoothed(values: Floats) -> Floats:
    """The mean of each value and those just before it."""
    span = min(max(len(values) // 10, 3), 12)
    sums = np.cumsum(values)
    sums[span:] -= sums[:-span].copy()
    return sums / np.minimum(np.arange(1, len(values) + 1), span)


def fitted_range(curves: Sequence[Numbers], include: Sequence[float] = ()) -> tuple[float, float]:
    """A round range for the curves. The wild first episodes may fall outside it, or they would flatten the rest."""
    values = [*include]
    for curve in curves:
        settled = curve[len(curve) // 12 :]
        settled = settled[np.isfinite(settled)]
        values += np.percentile(settled, [2, 98], method="nearest").tolist() if len(settled) else []
    low, high = min(values, default=0.0), max(values, default=1.0)
    least = max(abs(low), abs(high)) * 0.1 or 1.0
    if high - low < least:
        low, high = low - least / 2, high + least / 2
    step = numbers.round_up((high - low) / 4)
    return math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step


def _ticks(low: float, high: float, most: float) -> list[float]:
    step = numbers.round_up((high - low) / max(most, 2.5))
    return [place * step for place in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _polyline(points: Iterable[shapes.Point], line: Line, scale: float) -> str:
    thickness = line.thickness * scale
    paint = f'stroke="{line.colour}" stroke-width="{thickness}" stroke-opacity="{line.opacity}"'
    if line.dashes:
        lengths = " ".join(f"{length * thickness:g}" for length in line.dashes)
        paint += f' stroke-dasharray="{lengths}"'
    return f'<polyline points="{shapes.svg_points(points)}" fill="none" {paint} stroke-linejoin="bevel"/>'


def _line_svg(canvas: Canvas, rect: FRect, chart: Chart, line: Line) -> str:
    def heights(values: Numbers) -> Any:
        return np.nan_to_num(chart.y_at(rect, values)).clip(rect.top - 1000, rect.bottom + 1000) * canvas.scale

    xs, ys = chart.x_at(rect, line.x) * canvas.scale, heights(line.y)
    thickness = line.thickness * canvas.scale
    if len(xs) == 1:
        return f'<circle cx="{xs[0]}" cy="{ys[0]}" r="{thickness * 1.3}" fill="{line.colour}"/>'
    body = _polyline(zip(xs.tolist(), ys.tolist(), strict=True), line, canvas.scale)
    if line.margin is not None:
        above, below = (heights(line.y + side * line.margin) for side in (1, -1))
        band = shapes.svg_points(zip([*xs, *xs[::-1]], [*above, *below[::-1]], strict=True))
        body = f'<polygon points="{band}" fill="{line.colour}" fill-opacity=".16"/>{body}'
    dots = zip(xs, ys, strict=True) if line.dotted else ()
    return body + "".join(f'<circle cx="{x}" cy="{y}" r="{thickness * 1.7}" fill="{line.colour}"/>' for x, y in dots)
