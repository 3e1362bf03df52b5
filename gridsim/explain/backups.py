"""A cell's Bellman backup in words and numbers."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from gridsim.explain import numbers
from gridsim.explain.steps import Parts, Term, bracketed
from gridsim.i18n import _
from gridsim.world.schema import Planning
from gridsim.world.tables import near_best_sets
from gridsim.world.transitions import ACTION_NAMES, BUMPS, ENDS, RESTARTS, STAY, TELEPORTS

if TYPE_CHECKING:
    from gridsim.planning.frames import Frame

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Outcome(NamedTuple):
    direction: int
    chance: float
    reward: float
    future: float
    """V(s′), which is 0 after an ending."""
    events: int


class Choice(NamedTuple):
    action: int
    q: float
    chance: float
    """π(a|s), or for a backup that takes the maximum, its share among the best."""
    outcomes: list[Outcome]


class Backup(NamedTuple):
    choices: list[Choice]
    value: float
    takes_the_best: bool
    gamma: float

    @property
    def likeliest(self) -> int:
        return max(self.choices, key=lambda choice: choice.chance).action


def backup_of(frame: "Frame", state: int) -> Backup | None:
    """The one in the sweep on show. None for a state that has no value of its own, and before any sweep."""
    plan, mdp = frame.plan, frame.plan.mdp
    if mdp.model.inert[state] or not (frame.exact or frame.now.sweeps):
        return None
    V, model = frame.values_read_by(state), mdp.model
    takes_the_best = frame.is_improvement or (plan.how.method == "value-iteration" and not frame.exact)
    policy = near_best_sets(frame.q[[state]])[0] if takes_the_best else frame.now.policy[state]
    choices = []
    for action, chances in enumerate(model.direction_chances[model.slip_kind[state]].tolist()):
        outcomes = [
            Outcome(
                way,
                chance,
                model.reward.item(state, way),
                V.item(model.leads_to[state, way]),
                plan.world.events.item(state, way),
            )
            for way, chance in sorted(enumerate(chances), key=lambda each: each[0] != action)
            if chance
        ]
        choices.append(Choice(action, frame.q.item(state, action), mdp.pi.item(policy, action), outcomes))
    return Backup(choices, frame.V.item(state), takes_the_best, mdp.gamma)


def backup_equation(frame: "Frame | None", how: Planning) -> Parts:
    """In place, and for exact values, there is only the one V."""
    sweeps, improving = (frame.now.sweeps, frame.is_improvement) if frame else (0, False)
    numbered = bool(sweeps) and not (how.in_place or improving)
    new, old = ("V" + subscript(sweeps - back) * numbered for back in (0, 1))
    left = Term("π(s)" if improving else f"{new}(s)", "estimate")
    over_actions = "argmax" if improving else "max" if how.method == "value-iteration" else "Σ π(a|s)"
    return [left, f" = {over_actions} Σ p(s′|s,a) [", Term("r", "reward"), " + γ ", Term(f"{old}(s′)", "future"), "]"]


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def outcome_words(choice: Choice, outcome: Outcome) -> str:
    if outcome.events & BUMPS:
        return _("bumps")
    if outcome.direction != choice.action:
        return _("slips {way}").format(way=_(ACTION_NAMES[outcome.direction]))
    happenings = {ENDS: _("ends"), RESTARTS: _("falls"), TELEPORTS: _("by portal")}
    went = _("goes {way}").format(way=_(ACTION_NAMES[outcome.direction])) if choice.action != STAY else _("stays")
    return next((words for event, words in happenings.items() if outcome.events & event), went)


def outcome_sum(backup: Backup, choice: Choice) -> tuple[list[Parts], Parts]:
    """A line for each outcome, and their total."""
    gamma, total = numbers.plain(backup.gamma, 5), printed(choice.q)
    rows = [[printed(number) for number in (each.chance, each.reward, each.future)] for each in choice.outcomes]
    lines: list[Parts] = [
        [f"{chance} × (", Term(reward, "reward"), f" + {gamma} × ", Term(bracketed(future), "future"), ")"]
        for chance, reward, future in rows
    ]

    sign = numbers.equals_sign(expected_return, [gamma, *(number for row in rows for number in row)], total)
    return lines, [f"{sign} ", Term(total, "estimate")]


def expected_return(gamma: Fraction, *terms: Fraction) -> Fraction:
    """Σ p (r + γ v), given p, r and v for each outcome in turn."""
    return sum((p * (r + gamma * v) for p, r, v in zip(terms[::3], terms[1::3], terms[2::3], strict=True)), Fraction())


def policy_sum(backup: Backup) -> Parts:
    """The actions' values, weighted by their chances."""
    terms = [printed(number) for each in backup.choices if each.chance for number in (each.chance, each.q)]

    def formula(*terms: Fraction) -> Fraction:
        return sum((chance * q for chance, q in zip(terms[::2], terms[1::2], strict=True)), Fraction())

    value = printed(backup.value)
    return [f"{numbers.equals_sign(formula, terms, value)} ", Term(value, "estimate")]


def printed(number: float) -> str:
    return numbers.plain(number, 4 if abs(number) >= 1 else 3)
