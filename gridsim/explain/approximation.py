"""An agent without a table, in words: its features, what an update moved, and how wrong it is."""

from typing import TYPE_CHECKING

import numpy as np

from gridsim.agents.transition import Approximation
from gridsim.explain import numbers
from gridsim.i18n import _, ngettext
from gridsim.runs.snapshot import Snapshot

if TYPE_CHECKING:
    from gridsim.diagnosis.verdict import Verdict

_MOST_LISTED = 4


def size_words(snapshot: Snapshot, model: Approximation) -> str:
    words = _("{weights} weights give its {values} Q-values")
    return words.format(
        weights=f"{model.weights:,}", values=f"{len(snapshot.world.standable) * snapshot.world.actions:,}"
    )


def feature_words(snapshot: Snapshot, model: Approximation, state: int | None) -> str:
    if state is None:
        return _("Point at a cell to see its features")
    x, name = model.features.value[state], f"x{snapshot.cell(state)}"
    if model.kind in ("tiles", "cells"):
        words = _("{name} is 1 for the {count} outlined, of {size}")
        return words.format(name=name, count=len(x), size=f"{model.features.size:,}")
    listed = [numbers.plain(round(value, 2)) for value in x[:_MOST_LISTED].tolist()]
    more = [_("… {count} in all").format(count=len(x))] if len(x) > _MOST_LISTED else []
    return f"{name} = [{', '.join(listed + more)}]"


def moved_words(snapshot: Snapshot, model: Approximation) -> str:
    count = 0 if model.moved is None else int(snapshot.world.space.as_grids(model.moved).any(axis=(0, 3)).sum())
    moved = (
        ngettext("it moved {n} cell, lit in purple", "it moved {n} cells, lit in purple", count)
        if count
        else _("it moved nothing")
    )
    if model.batch is None:
        return moved
    size, remembered = model.batch
    words = _("{size} draws from {remembered} in memory: {moved}") if size > 1 else _("from one move: {moved}")
    return words.format(size=size, remembered=f"{remembered:,}", moved=moved)


def target_words(model: Approximation) -> str:
    if model.target_age is None:
        return "" if model.batch is None else _("There is no target network")
    if model.target_age == 0:
        return _("The target network Q⁻ has just been copied")
    return ngettext("The target network Q⁻ is {n} step old", "The target network Q⁻ is {n} steps old", model.target_age)


def error_words(snapshot: Snapshot, verdict: "Verdict") -> str:
    """Empty where there are no finite values to compare with."""
    states = snapshot.world.standable
    if not (len(states) and np.isfinite(verdict.error)):
        return ""
    learned, true = snapshot.values[states], verdict.truth.values[states]
    worst = int(np.abs(learned - true).argmax())
    words = _("Its values are off by {error} (RMS), and most at {cell}: {learned} in place of {true}")
    error, learned_there, true_there = (numbers.plain(each, 3) for each in (verdict.error, learned[worst], true[worst]))
    return words.format(error=error, cell=snapshot.cell(int(states[worst])), learned=learned_there, true=true_there)
