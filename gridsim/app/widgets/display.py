"""The list of what is to be painted. Only the parts of the window that differ from the last frame are painted again."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from pygame import Rect

from gridsim.draw.canvas import Canvas


class Paint(NamedTuple):
    bounds: Rect
    draw: Callable[[Canvas], object]
    opaque: bool = False
    """It covers all of its bounds, so what lies under it need not be painted."""


class Display:
    def __init__(self) -> None:
        self._paints: list[Paint] = []
        self._looks: set[tuple[tuple[int, ...], Hashable]] = set()
        self._live: dict[str, tuple[Rect, Callable[[], Any]]] = {}
        self._shown_looks, self._shown_live = self._looks, dict[str, tuple[Rect, Any]]()
        self._shown_on: object = None

    def clear(self) -> None:
        self._paints, self._looks, self._live = [], set(), {}

    def add(self, paint: Paint, look: Hashable) -> None:
        """Two paints with the same bounds and `look` give the same pixels."""
        self._paints.append(paint)
        self._looks.add((tuple(paint.bounds), look))

    def add_live(
        self, key: str, bounds: Rect, look: Callable[[], Any], draw: Callable[[Canvas, Any], object], *, opaque: bool
    ) -> None:
        """For what changes between layouts. `look` is asked in every frame, and `draw` is given its answer."""
        self._live[key] = bounds, look
        self._paints.append(Paint(bounds, lambda canvas: draw(canvas, self._shown_live[key][1]), opaque))

    def invalidate(self) -> None:
        self._shown_on = None

    def repaint(self, canvas: Canvas) -> list[Rect]:
        """Returns the parts that it painted."""
        damage = self._damage(canvas)
        all_bounds = [paint.bounds for paint in self._paints] if damage else []
        for area in damage:
            touched = [self._paints[place] for place in area.collidelistall(all_bounds)]
            covers = (place for place, paint in enumerate(touched) if paint.opaque and paint.bounds.contains(area))
            for paint in touched[max(covers, default=0) :]:
                canvas.surface.set_clip(area.clip(paint.bounds))
                paint.draw(canvas)
        canvas.surface.set_clip(None)
        return damage

    def _damage(self, canvas: Canvas) -> list[Rect]:
        live, before = {key: (bounds, look()) for key, (bounds, look) in self._live.items()}, self._shown_live
        changed = [key for key in live.keys() | before.keys() if live.get(key) != before.get(key)]
        damage = [each[key][0] for key in changed for each in (live, before) if key in each]
        if self._looks is not self._shown_looks:
            damage += [Rect(bounds) for bounds, _look in self._looks ^ self._shown_looks]
        self._shown_looks, self._shown_live = self._looks, live
        if (target := (canvas.surface, canvas.surface.size, canvas.theme, canvas.scale)) != self._shown_on:
            self._shown_on, damage = target, [canvas.surface.get_rect()]
        return _merged(damage)


def _merged(rects: list[Rect]) -> list[Rect]:
    """So that none overlaps another."""
    merged: list[Rect] = []
    for rect in filter(None, rects):
        while (place := rect.collidelist(merged)) >= 0:
            rect = rect.union(merged.pop(place))
        merged.append(rect)
    return merged
