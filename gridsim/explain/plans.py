"""A plan in words."""

from gridsim.explain import numbers
from gridsim.i18n import N_, _, ngettext
from gridsim.planning.plan import Plan
from gridsim.world.schema import Method

METHOD_TITLES: dict[Method, str] = {
    "value-iteration": N_("Value iteration"),
    "policy-iteration": N_("Policy iteration"),
    "evaluation": N_("Policy evaluation"),
}


def ending_words(plan: Plan) -> str:
    """Why a plan that is over has ended."""
    latest = next((each.delta for each in reversed(plan.entries) if each.delta < float("inf")), 0)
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


def sweep_count(sweeps: int) -> str:
    return ngettext("{n} sweep", "{n} sweeps", sweeps)
