"""Each algorithm's equation, and a remark on its last update."""

from typing import NamedTuple

from gridsim.agents.transition import NO_ACTION, NO_UPDATE, Approximation, Update
from gridsim.explain.approximation import moved_words
from gridsim.i18n import _, ngettext
from gridsim.runs.snapshot import Snapshot
from gridsim.world.transitions import ACTION_NAMES

_BEST, _NEXT = "max Q(s′,a′)", "Q(s′,a′)"


class Explanation(NamedTuple):
    """`estimate` += α [`reward` + `discount` `future` − `estimate`] `factor`"""

    future: str
    remark: str = ""
    reward: str = "r"
    discount: str = "γ"
    estimate: str = "Q(s,a)"
    factor: str = ""
    badge: str = ""
    """Goes on the updated cell."""
    future_actions: tuple[int, ...] | None = None
    """The moves of the next cell that the future came from, unless that is just a′ or the best."""
    weights: str = ""
    """What the equation begins with, if it changes weights and not the estimate itself."""
    result: float | None = None
    """The new estimate, where a whole batch decides that and this step's sum does not."""


def explain(snapshot: Snapshot) -> Explanation:
    """An algorithm that is not named here gets an equation that fits any rule."""
    record = snapshot.last_step
    update, next_action = (record.update, record.transition.next_action) if record else (NO_UPDATE, NO_ACTION)
    match snapshot.settings.algorithm:
        case "q-learning":
            return Explanation(_BEST)
        case "sarsa":
            remark = _("from its next move, a′ = {next}").format(next=_(ACTION_NAMES[next_action]))
            return Explanation(_NEXT, "" if next_action == NO_ACTION else remark)
        case "expected-sarsa":
            every = tuple(range(snapshot.world.actions))
            return Explanation("Σ π Q(s′,a′)", _("from all next moves, by their chances"), future_actions=every)
        case "dyna-q":
            return Explanation(_BEST, _("then the marked moves, from memory"))
        case "dyna-q-plus":
            return Explanation(_BEST, _("then the marked moves, with r + κ√τ"))
        case "n-step-sarsa":
            remark = ngettext("from its one reward", "from the {n} rewards since", update.moves)
            waiting = update.action == NO_ACTION
            return Explanation(_NEXT, _("none yet: it waits for n steps") if waiting else remark, "Σ γⁱr", "γⁿ")
        case "sarsa-lambda" | "q-lambda" as name:
            remark = _("with e = 1. Marked moves, i steps back, have e = (γλ)ⁱ")
            return Explanation(_BEST if name == "q-lambda" else _NEXT, remark, factor=" e")
        case "monte-carlo":
            return _monte_carlo(update, ngettext("its one move", "the first of {n} different moves", update.moves))
        case "td-0":
            return Explanation("V(s′)", estimate="V(s)", future_actions=(0,))
        case "td-lambda":
            remark = _("with e = 1. Marked cells, i steps back, have e = (γλ)ⁱ")
            return Explanation("V(s′)", remark, estimate="V(s)", factor=" e", future_actions=(0,))
        case "mc-prediction":
            remark = ngettext("its one visit", "the first of {n} visits", update.moves)
            return _monte_carlo(update, remark)._replace(estimate="V(s)")
        case "double-q":
            return _double_q(update)
        case "linear-q" | "dqn" if snapshot.approximation:
            return _by_weights(snapshot, snapshot.approximation, update)
        case _:
            return Explanation("V(s′)", future_actions=())


def _by_weights(snapshot: Snapshot, model: Approximation, update: Update) -> Explanation:
    remark = moved_words(snapshot, model)
    if model.batch is None:
        return Explanation(_BEST, remark, factor=" x/|x|²", weights="w += α")
    # The future is the target network's, which is not on the board.
    future = "max Q⁻(s′,a′)" if snapshot.settings.target_every > 1 else _BEST
    result = snapshot.q.item(update.state, update.action)
    return Explanation(future, remark, factor=" ∇Q", future_actions=(), weights="θ += Adam", result=result)


def _monte_carlo(update: Update, remark: str) -> Explanation:
    waiting = update.action == NO_ACTION
    return Explanation("", _("none until the episode is over") if waiting else remark, "G", future_actions=())


def _double_q(update: Update) -> Explanation:
    own, other = "AB"[update.table], "BA"[update.table]
    return Explanation(
        f"{other}(s′,argmax {own})",
        _("table {own}. The board shows the mean").format(own=own),
        estimate=f"{own}(s,a)",
        badge=own,
        future_actions=(update.next_action,),
    )
