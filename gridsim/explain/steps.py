"""A step's record in words and numbers. Every number is the learner's own."""

import math
from typing import Literal, NamedTuple

from gridsim.agents.transition import BEST, EXPLORING, FOLLOWING, FORCED, NO_ACTION, SOFTMAX, TIE, StepRecord, Update
from gridsim.explain import numbers
from gridsim.explain.equations import Explanation, explain
from gridsim.i18n import _
from gridsim.runs.snapshot import Snapshot
from gridsim.world.transitions import ACTION_NAMES, ARROWS, BLOWN, BUMPS, OFFSETS, RESTARTS, TELEPORTS


class Term(NamedTuple):
    """A part of an equation that has the colour of the wedge it comes from."""

    text: str
    role: Literal["estimate", "future", "reward"]


Parts = list[str | Term]


def choice_words(snapshot: Snapshot, record: StepRecord) -> str:
    sentence = {
        BEST: _("{action}, its best move from {cell}"),
        TIE: _("{action}, one of the tied best from {cell}"),
        EXPLORING: _("{action}, at random from {cell}: exploring"),
        FORCED: _("{action} from {cell}, as you told it"),
        SOFTMAX: _("{action} from {cell}, by softmax"),
        FOLLOWING: _("{action} from {cell}, by its policy"),
    }[record.reason]
    return sentence.format(
        action=_(ACTION_NAMES[record.transition.action]), cell=snapshot.cell(record.transition.state)
    )


def chance_words(snapshot: Snapshot, record: StepRecord) -> list[str]:
    """For each action, if the choice was by softmax."""
    chances = snapshot.chances if record.reason == SOFTMAX else ()
    return [f"{arrow} {numbers.percent(chance)}" for arrow, chance in zip(ARROWS, chances, strict=False)]


def move_words(snapshot: Snapshot, record: StepRecord) -> str:
    step, events = record.transition, record.move.events
    clauses = []
    if record.move.direction != step.action:
        meant, made = _(ACTION_NAMES[step.action]), _(ACTION_NAMES[record.move.direction])
        clauses.append(_("meant {meant} but slipped {made}").format(meant=meant, made=made))
    if events & BUMPS:
        where = _("blown into a bump") if events & BLOWN else _("bumped and stayed")
    elif events & RESTARTS:
        where = _("fell, back to {cell}")
    elif events & TELEPORTS:
        where = _("by portal to {cell}")
    elif is_blown_off_course(snapshot, record):
        where = _("blown to {cell}")
    else:
        where = _("out of {cell}") if step.terminated and step.next_state == step.state else _("to {cell}")
    clauses.append(where.format(cell=snapshot.cell(step.next_state)))
    clauses.append(_("reward {value}").format(value=numbers.signed(step.reward)).replace(" ", "\xa0"))
    if step.terminated or step.truncated:
        clauses.append(_("the end") if step.terminated else _("out of steps"))
    return _(", ").join(clauses)


def is_blown_off_course(snapshot: Snapshot, record: StepRecord) -> bool:
    """Against an edge or a wall, wind may make no difference."""
    state, direction = record.transition.state, record.move.direction
    (row, col), (down, across) = snapshot.cell(state), OFFSETS[direction]
    landing = snapshot.cell(snapshot.world.landing.item(state, direction))
    return bool(record.move.events & BLOWN) and landing != (row + down, col + across)


def equation(explanation: Explanation) -> Parts:
    estimate, reward = Term(explanation.estimate, "estimate"), Term(explanation.reward, "reward")
    future: Parts = [f" + {explanation.discount} ", Term(explanation.future, "future")] if explanation.future else []
    start: Parts = [f"{explanation.weights} ["] if explanation.weights else [estimate, " += α ["]
    return [*start, reward, *future, " − ", estimate, f"]{explanation.factor}"]


def update_words(snapshot: Snapshot, record: StepRecord) -> str:
    step, update, remark = record.transition, record.update, explain(snapshot).remark
    if update.action != NO_ACTION and not snapshot.agent.has_q:
        return remark if update.state == step.state else f"{snapshot.cell(update.state)}: {remark}"
    if update.action != NO_ACTION and (update.state, update.action) != (step.state, step.action):
        return f"{snapshot.cell(update.state)} {_(ACTION_NAMES[update.action])}: {remark}"
    return remark


def working(record: StepRecord, explanation: Explanation) -> list[tuple[str, Parts]]:
    update = record.update
    change = update.alpha * update.error if explanation.result is None else explanation.result - update.old
    # One number of decimals for the whole sum, so that it adds up by eye: enough to show the error, unless that
    # is just the last bits of a value that has settled.
    settled = abs(update.error) <= 1e-5 * abs(update.old)
    largest = max(abs(update.old), abs(update.target)) or 1.0
    finest = min(largest / 100, math.inf if settled else abs(change) / 3 or math.inf)
    decimals = -math.floor(math.log10(max(finest, largest * 1e-5, 1e-300))) if math.isfinite(largest) else 0

    def number(value: float) -> str:
        return numbers.plain(round(value, max(decimals, 0)), 7)

    reward, discount, alpha = (
        numbers.plain(update.reward, 5),
        numbers.plain(update.discount, 5),
        numbers.plain(update.alpha, 3),
    )
    target, old, error, new = map(number, (update.target, update.old, update.error, update.old + change))
    target_line: Parts
    if not explanation.future:
        target_line = [Term(target, "reward"), "  " + _("(the return that followed)")]
    elif record.transition.terminated and not update.future:
        target_line = [Term(target, "reward"), "  " + _("(nothing follows an ending)")]
    elif not update.discount:
        target_line = [Term(target, "reward"), "  " + _("(at γ = 0 nothing later counts)")]
    else:
        future = number(update.future)
        sign = numbers.equals_sign(lambda r, gamma, q: r + gamma * q, (reward, discount, future), target)
        target_line = [
            Term(reward, "reward"),
            f" + {discount} × ",
            Term(bracketed(future), "future"),
            f" {sign} {target}",
        ]
    error_sign = numbers.equals_sign(lambda target, q: target - q, (target, old), error)
    new_sign = numbers.equals_sign(lambda q, alpha, error: q + alpha * error, (old, alpha, error), new)
    how = f" + {alpha} × {bracketed(error)} {new_sign} " if explanation.result is None else " → "
    aside = [] if explanation.result is None else ["  " + _("(by the batch)")]
    return [
        (_("target"), target_line),
        (_("error"), [f"{target} − ", Term(bracketed(old), "estimate"), f" {error_sign} {error}"]),
        (
            _("new V") if explanation.estimate == "V(s)" else _("new Q"),
            [Term(old, "estimate"), how, Term(new, "estimate"), *aside],
        ),
    ]


def bracketed(number: str) -> str:
    return f"({number})" if number.startswith("−") else number


def own_working(record: StepRecord, expected: Update | None, explanation: Explanation) -> list[tuple[str, Parts]]:
    """Q-learning's working, where it is known, above what the person's code did."""
    old, new = (Term(numbers.plain(value), "estimate") for value in (record.update.old, record.update.new))
    yours: tuple[str, Parts] = _("yours"), [old, " → ", new]
    if expected is None:
        return [yours]
    target, _error, result = working(record._replace(update=expected), explanation)
    return [target, result, yours]


def question(update: Update, *, of_the_target: bool = False) -> Parts:
    """The update, or just its target, with its numbers filled in and its result left out."""
    if math.isnan(update.reward):
        return [Term(numbers.plain(update.old, 3), "estimate"), " → ?"]
    old, alpha, reward, discount, future = _as_asked(update)
    later: Parts = [f" + {discount} × ", Term(bracketed(future), "future")] if update.discount else []
    target: Parts = [Term(reward, "reward"), *later]
    if of_the_target:
        return [*target, " = ?"]
    return [
        Term(old, "estimate"),
        f" + {alpha} × ",
        "[",
        *target,
        " − ",
        Term(bracketed(old), "estimate"),
        "] = ?",
    ]


def _as_asked(update: Update) -> list[str]:
    values = update.old, update.alpha, update.reward, update.discount, update.future
    return [numbers.plain(value, digits) for value, digits in zip(values, (3, 3, 3, 4, 3), strict=True)]


def guess_words(guess: float | None, update: Update, *, of_the_target: bool = False) -> str:
    """A guess that follows from the question's rounded numbers is right too."""
    if guess is None:
        return ""
    update = update._replace(old=0.0, alpha=1.0) if of_the_target else update
    old, alpha, reward, discount, future = (float(numbers.as_printed(text) or 0) for text in _as_asked(update))
    answers = [update.new, *([] if math.isnan(update.reward) else [old + alpha * (reward + discount * future - old)])]
    if any(math.isclose(guess, answer, rel_tol=0.02, abs_tol=1e-9) for answer in answers):
        words = _("{guess} is right")
    else:
        words = _("{guess} was too high") if guess > update.new else _("{guess} was too low")
    return words.format(guess=numbers.plain(guess))
