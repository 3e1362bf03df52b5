"""What a figure shows, as a few short facts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gridsim.agents.kinds import applies
from gridsim.explain import numbers
from gridsim.explain.plans import METHOD_TITLES, sweep_count
from gridsim.explain.settings import setting_words
from gridsim.i18n import _, ngettext
from gridsim.runs.snapshot import Snapshot
from gridsim.world.level import Level
from gridsim.world.schema import Planning

if TYPE_CHECKING:
    from gridsim.planning.frames import Frame

Facts = Sequence[str]


def joined(facts: Facts) -> str:
    return " · ".join(fact for fact in facts if fact)


def shared(lists: Sequence[Facts]) -> Facts:
    return [fact for fact in lists[0] if all(fact in other for other in lists)]


def world_facts(level: Level) -> Facts:
    rules, slips = level.rules, {tile.slip for tile in level.tiles_in_use()} - {None}
    slip = _("slip {chance}").format(chance=numbers.plain(rules.slip)) if rules.slip else _("no slip")
    return [
        f"γ = {numbers.plain(level.settings.gamma, 12)}",
        slip if slips <= {rules.slip} else _("slip varies by cell"),
        _("step reward {value}").format(value=numbers.signed(rules.step_reward)),
    ]


def run_facts(snapshot: Snapshot) -> Facts:
    """The agent, how far it has come, and the rates now in force."""
    agent, now = snapshot.agent, snapshot.progress
    episodes, steps = (
        ngettext("{n} episode", "{n} episodes", now.episodes),
        ngettext("{n} step", "{n} steps", now.steps),
    )
    rates = {"alpha": now.alpha, "epsilon": now.epsilon}
    retuned = max((mark.steps for mark in snapshot.marks if mark.kind == "settings"), default=0)
    return [
        _(agent.title),
        _("after {episodes}, {steps}").format(episodes=episodes, steps=steps) if now.steps else _("before learning"),
        *([_("with other settings until step {step}").format(step=f"{retuned:,}")] if retuned else []),
        *(f"{each.symbol} = {numbers.plain(rates[each.name], 3)}" for each in agent.parameters if each.name in rates),
        *world_facts(snapshot.level.replace(settings=agent.settings)),
    ]


def exact_facts(level: Level, *, optimal: bool) -> Facts:
    return [
        _("The optimal policy, solved exactly") if optimal else _("The level's policy, solved exactly"),
        *world_facts(level),
    ]


def method_facts(level: Level, how: Planning) -> Facts:
    return [_(METHOD_TITLES[how.method]), _("in place") * how.in_place, *_chance(how), *world_facts(level)]


def frame_facts(frame: "Frame") -> Facts:
    plan, now = frame.plan, frame.now
    if frame.exact:
        return [*exact_facts(plan.level, optimal=False), *_chance(plan.how)]
    if frame.position.cells is None:
        moment = _("after {sweeps}").format(sweeps=sweep_count(now.sweeps))
    else:
        moment = _("{done} of {all} states into sweep {sweep}").format(
            done=f"{frame.position.cells:,}", all=f"{len(plan.mdp.states):,}", sweep=f"{now.sweeps:,}"
        )
    improvements = ngettext("{n} improvement", "{n} improvements", now.improvements)
    method, *rest = method_facts(plan.level, plan.how)
    return [method, moment, improvements * (plan.how.method == "policy-iteration"), *rest]


def experiment_facts(levels: Sequence[Level]) -> Facts:
    """What holds for every agent."""

    def facts(level: Level) -> Facts:
        keys = ["algorithm", *(key for key in ("alpha", "epsilon") if applies(key, level.settings))]
        return [level.words("name"), *(setting_words(level.keys, key, " = ") for key in keys), *world_facts(level)]

    return shared([facts(level) for level in levels])


def _chance(how: Planning) -> Facts:
    return [f"ε = {numbers.plain(how.epsilon)}"] if how.epsilon else []
