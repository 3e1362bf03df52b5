"""Which α and γ, if any, make a formula give every one of a learner's updates. Mathematics alone."""

import itertools
import statistics
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from gridsim.world.transitions import Counts, Floats, Mask

Formula = Callable[[Any, Any, Any, Any], tuple[Any, Any]]
"""From (old, r, future, gamma) to (base, direction), where new = base + α × direction."""

_GAMMAS = np.append(np.linspace(0, 1, 1001), [0.9995, 0.9999])
_FEWEST_COMPARISONS = 30


def td_update(old: Any, r: Any, future: Any, gamma: Any) -> tuple[Any, Any]:
    return old, r + gamma * future - old


class Samples(NamedTuple):
    """The updates, as arrays with an entry for each."""

    old: Floats
    reward: Floats
    new: Floats
    terminated: Mask
    tables: Floats
    """[update, state, action], before it."""
    state: Counts
    action: Counts
    next_state: Counts
    next_action: Counts
    episode: Counts
    epsilon: Floats
    precision: Floats

    def where(self, chosen: Any) -> "Samples":
        return Samples._make(each[chosen] for each in self)

    def rows(self, states: Counts) -> Floats:
        return self.tables[np.arange(len(states)), states]

    @property
    def next_rows(self) -> Floats:
        return self.rows(self.next_state)

    def next_values(self, actions: Any) -> Floats:
        return np.asarray(self.next_rows[np.arange(len(self.old)), actions])

    def tolerance(self, future: Any = 0.0) -> Floats:
        return np.asarray(self.precision * (abs(self.old) + abs(self.new) + abs(self.reward) + abs(future)))


class Fit(NamedTuple):
    alpha: float | None
    """None if it follows a schedule."""
    gamma: float


def precision_of(values: Floats) -> float:
    with np.errstate(over="ignore"):
        return 4e-7 if (values.astype(np.float32) == values).all() else 1e-9


def coefficients(samples: Samples, *futures: Floats) -> list[float]:
    """The weights of the old value, the reward and each future in the new value, by least squares."""
    terms, weights = np.column_stack([samples.old, samples.reward, *futures]), 1 / samples.tolerance(futures[0])
    return [float(each) for each in np.linalg.lstsq(terms * weights[:, None], samples.new * weights)[0]]


def fit_constant(samples: Samples, future: Floats, formula: Formula = td_update, most: float = 1.0) -> Fit | None:
    if not np.isfinite(future).all():
        return None
    of_old, of_reward, of_future = coefficients(samples, future)
    for alpha in (abs(of_reward), 1 - of_old):
        for gamma in (abs(of_future / alpha), abs(of_future)) if 1e-9 < alpha <= most + 1e-5 else ():
            base, direction = formula(samples.old, samples.reward, future, gamma)
            if (
                gamma <= most + 1e-4
                and (abs(base + alpha * direction - samples.new) <= samples.tolerance(future)).all()
            ):
                digits = 4 if samples.precision[0] > 1e-8 else 8
                return Fit(float(f"{alpha:.{digits}g}"), round(gamma, digits))
    return None


def fit_schedule(
    samples: Samples, future: Floats, formula: Formula = td_update, declared: Iterable[float] = ()
) -> Fit | None:
    """Fits γ with an α that changes: one that never rises for an entry, or is constant within each episode."""
    if not np.isfinite(future).all():
        return None
    declared = list(declared)
    gammas = np.append(declared, _GAMMAS)

    def alphas(gammas: Floats, part: slice) -> tuple[Floats, Floats]:
        base, direction = formula(samples.old[part], samples.reward[part], future[part], gammas[:, None])
        direction = np.broadcast_to(direction, (len(gammas), len(future[part])))
        with np.errstate(all="ignore"):
            return (samples.new[part] - base) / direction, samples.tolerance(future)[part] / abs(direction)

    for part in (slice(-40, None), slice(None)):
        alpha, error = alphas(gammas, part)
        possible = ((alpha >= -error) & (alpha <= 1 + error)).all(axis=1) & ((alpha > error).mean(axis=1) > 0.9)
        gammas, alpha, error = gammas[possible], alpha[possible], error[possible]

    def holds(groups: Counts, compare: Callable[[Floats], Floats]) -> Mask:
        order = np.argsort(groups, kind="stable")
        pairs = np.array([pair for pair in itertools.pairwise(order) if groups[pair[0]] == groups[pair[1]]], int)
        if len(pairs) < _FEWEST_COMPARISONS:
            return np.zeros(len(gammas), bool)
        first, second = pairs.T
        return np.asarray(
            (compare(alpha[:, second] - alpha[:, first]) <= error[:, first] + error[:, second]).all(axis=1)
        )

    entries = samples.state * samples.tables.shape[2] + samples.action
    fitting = np.flatnonzero(holds(entries, np.positive) | holds(samples.episode, np.abs))
    if not len(fitting):
        return None
    # A schedule with large steps leaves room for several γ. The true one gives the fewest and the smoothest α.

    def roughness(each: int) -> tuple[int, bool, float]:
        return len(np.unique(alpha[each].round(6))), gammas[each] not in declared, abs(np.diff(alpha[each], 2)).sum()

    best = min(fitting.tolist(), key=roughness)
    return Fit(None, round(float(gammas[best]), 6))


def commonest_rates(samples: Samples, future: Floats) -> tuple[float, float]:
    """The α and γ that most triples of updates give, for a rule that reads that future only most of the time."""
    triples = (slice(first, first + 3) for first in range(len(future) - 2))
    solved = (coefficients(samples.where(each), future[each]) for each in triples)
    rates = [
        (round(alpha, 6), round(product / alpha, 6)) for _old, alpha, product in solved if 0 < product <= alpha + 1e-9
    ]
    return statistics.mode(rates) if rates else (0.0, 0.0)


def implied_future(samples: Samples, alpha: float, gamma: float) -> tuple[Floats, Floats]:
    """The value that each update must have read, and how nearly that is known."""
    future = ((samples.new - samples.old) / alpha + samples.old - samples.reward) / gamma
    return future, samples.tolerance(future) / (alpha * gamma)
