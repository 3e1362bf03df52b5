"""Which rule do their updates follow? If none, which known mistake gives every one of their numbers?"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from gridsim.student.fitting import (
    Fit,
    Formula,
    Samples,
    coefficients,
    commonest_rates,
    fit_constant,
    fit_schedule,
    implied_future,
    precision_of,
    td_update,
)
from gridsim.student.recording import Recording, Traced, Write
from gridsim.student.worlds import Step
from gridsim.student.wrong_updates import WRONG_FORMULAS, argmax_future, wrong_futures
from gridsim.world.transitions import Floats

_FEWEST_UPDATES = 20
_LARGEST = 1e9


class Finding(NamedTuple):
    """With neither an algorithm nor a mistake, gridsim cannot tell."""

    algorithm: str | None = None
    mistake: str | None = None
    fit: Fit | None = None
    one_entry: bool = False
    """Each step changes the entry for its state and action, and no other."""


class UpdateCheck:
    def __init__(self, recording: Recording, positions: list[int]) -> None:
        self._recording, self._positions = recording, positions
        self._declared = {key: list(found.values()) for key, found in recording.declared.items()}
        learning = {each.step.episode for each in recording.traced if each.writes}
        traced = [each for each in recording.traced if each.step.episode in learning]
        self._plans = any(len({*(entry for write in each.writes for entry in write.entries)}) > 1 for each in traced)
        self._traced = traced if self._plans else [each._replace(writes=_merged(each.writes)) for each in traced]
        self.initial = _initial_value(recording.traced)
        """What an entry starts as, or NaN if that varies."""
        self.samples = self._samples(math.nan)
        places = Counter((each.writes[0].file, each.writes[0].line) for each in traced if each.writes)
        self.file, self.line = places.most_common(1)[0][0] if places else ("", 0)

    def finding(self) -> Finding:
        known = [each for each in self._traced if not math.isnan(each.table[each.step.state, each.step.action])]
        written = [(each.step, each.writes[0]) for each in known if each.writes]
        if any(write.entries != [(step.state, step.action)] for step, write in written):
            return Finding(mistake=self._wrong_entry(written) if len(written) >= _FEWEST_UPDATES else None)
        found = self._rule(self.samples)
        if not (found.algorithm or found.mistake) and not math.isnan(self.initial):
            guessed = self._rule(self._samples(self.initial))
            found = guessed if guessed.algorithm and not guessed.mistake else found
        if found.algorithm and self._plans:
            plans = found.algorithm == "q-learning" and found.fit and self._planning_is_right(found.fit)
            found = found._replace(algorithm="dyna-q" if plans else None)
        return found._replace(one_entry=not self._plans and len(written) > max(0.95 * len(known), _FEWEST_UPDATES))

    def _samples(self, missing: float) -> Samples:
        listed = []
        for step, table, writes, next_action, epsilon in self._traced:
            table, entry = np.where(np.isnan(table), missing, table), (step.state, step.action)
            new = writes[0].after[entry] if writes else table[entry]
            read = [table[entry], *([] if step.terminated else table[step.next_state])]
            # Many take running out of steps for an ending, which does little harm, so such a step is not judged.
            cut_short = next_action < 0 and not step.terminated
            unseen = math.isnan(self._traced[0].table[entry]) and not writes and table[entry] == missing
            if np.abs([new, *read]).max() < _LARGEST and not cut_short and not unseen:
                numbers = table[entry], step.reward, new, step.terminated, table
                listed.append((*numbers, step.state, step.action, step.next_state, next_action, step.episode, epsilon))
        columns = [np.array(column) for column in zip(*listed, strict=True)] or [np.zeros(0, bool)] * 11
        return Samples._make([*columns, np.full(len(listed), precision_of(columns[2]))])

    def _wrong_entry(self, written: list[tuple[Step, Write]]) -> str | None:
        first_states = {step.episode: step.state for step in reversed(self._recording.steps)}

        def always(test: Callable[[Step, list[tuple[int, int]], Write], bool]) -> bool:
            return all(test(step, write.entries, write) for step, write in written)

        def shared(step: Step, entries: list[tuple[int, int]], write: Write) -> bool:
            return len({(action, write.after[state, action]) for state, action in entries}) == 1 < len(entries)

        if always(shared):
            return "shared-rows"
        if always(lambda step, entries, write: entries == [(step.next_state, step.action)]):
            return "swapped-states"
        if always(lambda step, entries, write: entries == [(first_states[step.episode], step.action)]):
            return "stale-state"
        if always(lambda step, entries, write: {state for state, _action in entries} == {step.state}):
            if always(lambda step, entries, write: len(entries) == len(self._positions)):
                return "whole-row"
            # Columns in another order than the actions are a way of storing them, and no mistake.
            columns = {(step.action, write.entries[0][1]) for step, write in written}
            reordered = len(columns) == len(dict(columns)) == len({column for _action, column in columns})
            return None if reordered or not always(lambda step, entries, write: len(entries) == 1) else "wrong-action"
        return None

    def _rule(self, samples: Samples) -> Finding:
        ongoing = samples.where(~samples.terminated)
        if len(ongoing.old) < _FEWEST_UPDATES:
            return Finding()
        if (ongoing.new % 1 == 0).all():
            return Finding(mistake="integer-table")
        right = list(_right_futures(ongoing))
        wrong = [("argmax", argmax_future(ongoing, self._positions)), *wrong_futures(ongoing, self._recording.space)]
        gammas = self._declared["gamma"]
        fitters: list[Callable[[Floats, Formula], Fit | None]] = [
            lambda future, formula: fit_constant(ongoing, future, formula),
            lambda future, formula: fit_schedule(ongoing, future, formula, gammas),
        ]
        for fitter in fitters:
            for algorithm, future in right:
                if fit := fitter(future, td_update):
                    return self._with_endings(samples, Finding(algorithm, None, fit), future)
            for mistake, future in wrong:
                if fit := fitter(future, td_update):
                    return Finding(None, mistake, fit)
            for mistake, formula in WRONG_FORMULAS:
                for _algorithm, future in right[:2]:
                    if fit := fitter(future, formula):
                        return Finding(None, mistake, fit)
        if fit := fit_constant(ongoing, right[0][1], most=1000):
            return Finding(None, "rate-too-large", fit)
        return self._by_own_policy(samples, ongoing)

    def _by_own_policy(self, samples: Samples, ongoing: Samples) -> Finding:
        """SARSA that draws a′ for itself, or Expected SARSA with any way of exploring."""
        rows = ongoing.next_rows
        declared = itertools.product(self._declared["alpha"], self._declared["gamma"])
        for alpha, gamma in filter(all, [*declared, commonest_rates(ongoing, rows.max(axis=1))]):
            future, error = implied_future(ongoing, alpha, gamma)
            best, mean = rows.max(axis=1), rows.mean(axis=1)
            drawn = (abs(rows - future[:, None]).min(axis=1) <= error).all()
            if drawn and (abs(best - future) <= error).mean() > 0.3 + 1 / rows.shape[1]:
                return self._with_endings(samples, Finding("sarsa", None, Fit(alpha, gamma)), future)
            if ((mean - error <= future) & (future <= best + error)).all() and (future > mean + error).any():
                return self._with_endings(samples, Finding("expected-sarsa", None, Fit(alpha, gamma)), future)
        return Finding()

    def _with_endings(self, samples: Samples, found: Finding, ongoing_future: Floats) -> Finding:
        """Checks what was `found` for the other steps against those that end an episode."""
        unread = samples.terminated & np.isnan(samples.next_rows).any(axis=1)
        if (samples.terminated & ~unread).any():
            samples = samples.where(~unread)
        last, (alpha, gamma) = samples.where(samples.terminated), found.fit or Fit(None, 0)

        def fits(last_future: Floats | float) -> bool:
            future = np.zeros(len(samples.old))
            future[~samples.terminated], future[samples.terminated] = ongoing_future, last_future
            return bool(fit_constant(samples, future) if alpha else fit_schedule(samples, future, declared=[gamma]))

        if not len(last.old) or fits(0.0) or (abs(last.new - last.reward) <= last.tolerance()).all():
            return found
        if len(last.old) > 3 and (last.new == last.old).all():
            return found._replace(mistake="skips-ending")
        rows = np.where(np.isnan(last.next_rows), self.initial, last.next_rows)
        past = fits(rows.max(axis=1))
        if alpha and gamma and not past:
            future, error = implied_future(last, alpha, gamma)
            past = bool(((rows.min(axis=1) - error <= future) & (future <= rows.max(axis=1) + error)).all())
        if past:
            return found._replace(mistake="past-ending")
        # Many put a reward of their own in place of an ending's, such as −1 for a hole.
        targets = last.old + (last.new - last.old) / (alpha or math.nan)
        own = targets[~np.isclose(targets, last.reward, atol=1e-3)]
        if len(own) < 4 or not np.ptp(own) < 1e-3:
            return Finding(fit=found.fit)
        return found._replace(mistake="skips-ending") if len(own) == len(targets) and abs(own[0]) < 1e-3 else found

    def _planning_is_right(self, fit: Fit) -> bool:
        """Each later write of a step is Q-learning's update for a step that was really taken."""
        model: dict[tuple[int, int], list[Step]] = {}
        for step in self._recording.earlier_steps:
            model.setdefault((step.state, step.action), []).append(step)
        checked = 0
        for each in self._recording.traced:
            model.setdefault((each.step.state, each.step.action), []).append(each.step)
            for write in each.writes[1:]:
                if len(entries := write.entries) != 1:
                    return False
                before = np.where(np.isnan(write.before), self.initial, write.before)
                old, new = before[entries[0]], write.after[entries[0]]
                steps = model.get(entries[0], [])
                futures = [(step, before[step.next_state].max()) for step in steps]
                futures += [(step, 0.0) for step in steps if step.terminated]
                errors = np.array([step.reward + fit.gamma * future - old for step, future in futures])
                if not np.isnan(errors).any():
                    near = (
                        np.isclose(old + fit.alpha * errors, new, 1e-4, 1e-4) if fit.alpha else errors * (new - old) > 0
                    )
                    if not near.any():
                        return False
                    checked += 1
        return checked >= _FEWEST_UPDATES


def _right_futures(samples: Samples) -> Iterator[tuple[str, Floats]]:
    best, mean = samples.next_rows.max(axis=1), samples.next_rows.mean(axis=1)
    yield "q-learning", best
    yield "sarsa", samples.next_values(samples.next_action)
    *_others, of_best, of_mean = coefficients(samples, best, mean)
    epsilon = of_mean / (of_best + of_mean) if of_best + of_mean else 0.0
    for chance in ([epsilon] if 0 < epsilon < 0.9999 else []) + [samples.epsilon, 1 - samples.epsilon]:
        yield "expected-sarsa", (1 - chance) * best + chance * mean


def _merged(writes: list[Write]) -> list[Write]:
    """A step's writes as one, since an update may take several statements."""
    return [writes[-1]._replace(before=writes[0].before)] if writes else []


def _initial_value(traced: list[Traced]) -> float:
    """What entries start as, judged by those that no step has changed: 0 if there are none, NaN if they vary."""
    if not traced:
        return math.nan
    untried, seen = np.ones(traced[0].table.shape, bool), set()
    for each in traced[:30]:
        seen |= set(each.table[untried & ~np.isnan(each.table)].tolist())
        untried[each.step.state, each.step.action] = False
    return math.nan if len(seen) > 1 else next(iter(seen), 0.0)
