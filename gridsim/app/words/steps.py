"""A step's record in words and numbers. Nothing is worked out here: every number is the learner's own."""

import math

from gridsim.draw.canvas import Span
from gridsim.draw.theme import Theme
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.learning.agent import BEST, EXPLORING, FORCED, NO_ACTION, TIE, Update
from gridsim.learning.algorithm import Telling
from gridsim.learning.loop import StepRecord
from gridsim.learning.snapshot import Snapshot
from gridsim.world.transitions import ACTION_NAMES, BLOWN, BUMPS, RESTARTS, TELEPORTS

Parts = list[str | Span]


def choice_words(snapshot: Snapshot, record: StepRecord) -> str:
    sentence = {
        BEST: _("{action}, its best move from {cell}"),
        TIE: _("{action}, one of the tied best from {cell}"),
        EXPLORING: _("{action}, at random from {cell}: exploring"),
        FORCED: _("{action} from {cell}, as you told it"),
    }[record.why]
    return sentence.format(action=_(ACTION_NAMES[record.step.action]), cell=snapshot.cell(record.step.state))


def move_words(snapshot: Snapshot, record: StepRecord) -> str:
    step, events = record.step, record.move.events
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
    elif events & BLOWN:
        where = _("blown to {cell}")
    else:
        where = _("out of {cell}") if step.ended and step.next_state == step.state else _("to {cell}")
    clauses.append(where.format(cell=snapshot.cell(step.next_state)))
    clauses.append(_("reward {value}").format(value=numbers.signed(step.reward)))
    if step.ended or step.cut:
        clauses.append(_("the end") if step.ended else _("out of steps"))
    return _(", ").join(clauses)


def equation(telling: Telling, theme: Theme) -> Parts:
    estimate, reward = Span(telling.estimate, theme.estimate), Span(telling.reward, theme.reward)
    future: Parts = [f" + {telling.discount} ", Span(telling.future, theme.future)] if telling.future else []
    return [estimate, " += α [", reward, *future, " − ", estimate, f"]{telling.factor}"]


def update_words(snapshot: Snapshot, record: StepRecord) -> str:
    step, update, remark = record.step, record.update, snapshot.telling.remark
    if update.action != NO_ACTION and (update.state, update.action) != (step.state, step.action):
        return f"{snapshot.cell(update.state)} {_(ACTION_NAMES[update.action])}: {remark}"
    return (
        remark.replace("{next}", _(ACTION_NAMES[step.next_action]))
        if step.next_action >= 0 or "{" not in remark
        else ""
    )


def working(record: StepRecord, telling: Telling, theme: Theme) -> list[tuple[str, Parts]]:
    update = record.update
    # One number of decimals for the whole sum, so that it adds up by eye: enough to show the error, unless that
    # is just the last bits of a value that has settled.
    settled = abs(update.error) <= 1e-5 * abs(update.old)
    largest = max(abs(update.old), abs(update.target)) or 1.0
    finest = min(largest / 100, math.inf if settled else abs(update.alpha * update.error) / 3 or math.inf)
    decimals = -math.floor(math.log10(max(finest, largest * 1e-5, 1e-300))) if math.isfinite(largest) else 0

    def number(value: float) -> str:
        return numbers.plain(round(value, max(decimals, 0)), 7)

    reward, discount, alpha = (
        numbers.plain(update.reward, 5),
        numbers.plain(update.discount, 5),
        numbers.plain(update.alpha, 3),
    )
    target, old, error, new = map(number, (update.target, update.old, update.error, update.new))
    target_line: Parts
    if not telling.future:
        target_line = [Span(target, theme.reward), "  " + _("(the return that followed)")]
    elif record.step.ended and not update.future:
        target_line = [Span(target, theme.reward), "  " + _("(nothing follows an ending)")]
    else:
        future = number(update.future)
        sign = numbers.equals_sign(lambda r, gamma, q: r + gamma * q, (reward, discount, future), target)
        target_line = [
            Span(reward, theme.reward),
            f" + {discount} × ",
            Span(_bracketed(future), theme.future),
            f" {sign} {target}",
        ]
    error_sign = numbers.equals_sign(lambda target, q: target - q, (target, old), error)
    new_sign = numbers.equals_sign(lambda q, alpha, error: q + alpha * error, (old, alpha, error), new)
    return [
        (_("target"), target_line),
        (_("error"), [f"{target} − ", Span(_bracketed(old), theme.estimate), f" {error_sign} {error}"]),
        (
            _("new Q"),
            [Span(old, theme.estimate), f" + {alpha} × {_bracketed(error)} {new_sign} ", Span(new, theme.estimate)],
        ),
    ]


def _bracketed(number: str) -> str:
    return f"({number})" if number.startswith("−") else number


def own_working(record: StepRecord, expected: Update | None, telling: Telling, theme: Theme) -> list[tuple[str, Parts]]:
    """Q-learning's working, where it is known, above what the person's code did."""
    old, new = (Span(numbers.plain(value), theme.estimate) for value in (record.update.old, record.update.new))
    yours: tuple[str, Parts] = _("yours"), [old, " → ", new]
    if expected is None:
        return [yours]
    target, _error, result = working(record._replace(update=expected), telling, theme)
    return [target, result, yours]


def question(update: Update, theme: Theme) -> Parts:
    """The update with its numbers filled in, and its result left out."""
    if math.isnan(update.target):
        return [Span(numbers.plain(update.old, 3), theme.estimate), " → ?"]
    old, alpha, reward, discount, future = _as_asked(update)
    return [
        Span(old, theme.estimate),
        f" + {alpha} × [",
        Span(reward, theme.reward),
        f" + {discount} × ",
        Span(_bracketed(future), theme.future),
        " − ",
        Span(_bracketed(old), theme.estimate),
        "] = ?",
    ]


def _as_asked(update: Update) -> list[str]:
    values = update.old, update.alpha, update.reward, update.discount, update.future
    return [numbers.plain(value, digits) for value, digits in zip(values, (3, 3, 3, 4, 3), strict=True)]


def guess_words(guess: float | None, update: Update) -> str:
    """A guess that follows from the question's rounded numbers is right too."""
    if guess is None:
        return ""
    old, alpha, reward, discount, future = (float(numbers.as_printed(text) or 0) for text in _as_asked(update))
    answers = [update.new, *([] if math.isnan(update.target) else [old + alpha * (reward + discount * future - old)])]
    if any(math.isclose(guess, answer, rel_tol=0.02, abs_tol=1e-9) for answer in answers):
        words = _("{guess} is right")
    else:
        words = _("{guess} was too high") if guess > update.new else _("{guess} was too low")
    return words.format(guess=numbers.plain(guess))
