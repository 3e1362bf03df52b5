"""A plan in words."""

from typing import TYPE_CHECKING

from gridsim.explain import numbers
from gridsim.explain.narration import start_words
from gridsim.i18n import N_, _, ngettext
from gridsim.world.schema import Method

if TYPE_CHECKING:
    from gridsim.planning.frames import Frame
    from gridsim.planning.plan import Plan

METHOD_TITLES: dict[Method, str] = {
    "value-iteration": N_("Value iteration"),
    "policy-iteration": N_("Policy iteration"),
    "evaluation": N_("Policy evaluation"),
}


def ending_words(plan: "Plan") -> str:
    """Why a plan that is over has ended."""
    latest = next((each.delta for each in reversed(plan.entries) if each.delta < float("inf")), 0)
    if plan.ending == "converged" and plan.last.stable:
        rounds = ngettext("{n} round", "{n} rounds", plan.last.improvements)
        words = _("Settled after {sweeps} in {rounds}: improving the policy turns no arrow.")
        return words.format(sweeps=sweep_count(plan.last.sweeps), rounds=rounds)
    sentence = {
        "converged": _("Settled after {sweeps}: no value moved by as much as {theta}."),
        "stopped": _("Stopped after {sweeps}, before the values had settled."),
        "too-slow": _("Gave up after {sweeps}: values still move by {change} a sweep. A lower γ settles sooner."),
        "never-settles": _(
            "Gave up after {sweeps}: at γ = 1, rewards that go on for ever never settle. Lower γ, or end the loop."
        ),
    }[plan.ending or "stopped"]
    return sentence.format(
        sweeps=sweep_count(plan.last.sweeps), theta=numbers.plain(plan.how.theta), change=numbers.plain(latest, 3)
    )


def frame_words(frame: "Frame") -> str:
    """What the board shows, at any moment but the last."""
    now, how, states = frame.now, frame.plan.how, len(frame.plan.mdp.states)
    facts = {"sweeps": sweep_count(now.sweeps), "sweep": f"{now.sweeps:,}", "round": now.improvements + 1}
    if frame.exact:
        return " ".join([_("The exact values of this policy."), start_words(frame.plan.world, frame.start_value)])
    if not now.sweeps:
        return _("Every value starts at 0. A sweep updates each cell from the cells that it leads to.")
    if frame.position.cells is not None:
        return _("Sweep {sweep}: {done} of {all} states are updated.").format(
            done=f"{frame.position.cells:,}", all=f"{states:,}", **facts
        )
    if frame.is_improvement:
        turned = len(frame.turned)
        ringed = ngettext(
            "Improvement {round}: the ringed cell's arrows turned.",
            "Improvement {round}: the arrows of the {n} ringed cells turned.",
            turned,
        )
        return (
            ringed if turned else _("Improvement {round}: no arrow turned, but the values have not settled.")
        ).format(round=now.improvements)
    if how.method == "policy-iteration":
        return _("Round {round}: evaluating its policy, after {sweeps}.").format_map(
            facts | {"sweeps": sweep_count(now.sweeps_this_round)}
        )
    if how.in_place:
        return _("After {sweeps} in place: each cell read the newest values.").format_map(facts)
    if how.method == "evaluation":
        return _("After {sweeps}: what following the policy earns in {moves}.").format(
            moves=ngettext("{n} move", "{n} moves", now.sweeps), **facts
        )
    return _("After {sweeps}: what each cell is worth with {moves} left.").format(
        moves=ngettext("{n} move", "{n} moves", now.sweeps), **facts
    )


def sweep_count(sweeps: int) -> str:
    return ngettext("{n} sweep", "{n} sweeps", sweeps)
