"""The words for each hint and its remedy."""

from typing import TYPE_CHECKING

from gridsim.explain import numbers
from gridsim.i18n import N_, _
from gridsim.runs.grades import Outcome

if TYPE_CHECKING:
    from gridsim.diagnosis.context import Hint

HINTS = {
    "no-goal": (N_("There is no goal"), N_("The agent can run, but it has nothing to aim for.")),
    "walled-off": (
        N_("No goal can be reached"),
        N_("No moves lead from the start to a goal, so no learning will find one."),
    ),
    "key-out-of-reach": (
        N_("A key cannot be reached"),
        N_("No moves lead to the key called {key}, so its door never opens."),
    ),
    "no-key": (N_("A door has no key"), N_("No cell holds the key called {key}, so its door is just a wall.")),
    "missed-item": (
        N_("It has settled without something worth having"),
        N_("Collecting the one at {cell} pays more in the end, but it seldom tries that."),
    ),
    "unbounded-gain": (
        N_("The values grow without bound"),
        N_("A reward can be collected for ever, and at γ = 1 the sum has no limit."),
    ),
    "unbounded-loss": (
        N_("The values fall without bound"),
        N_("The costs can go on for ever, and at γ = 1 the sum has no limit."),
    ),
    "undefined": (
        N_("The values are undefined"),
        N_("Gains and losses both go on for ever, and at γ = 1 their sum never settles."),
    ),
    "short-sighted": (
        N_("γ is too small for so long a path"),
        N_("The goal is {moves} steps away. Discounted that often, its reward is next to nothing."),
    ),
    "old-maze": (
        N_("It still believes the old maze"),
        N_("It kept what it learned, and only finds a change by running into it."),
    ),
    "jump": (
        N_("The best plan is to jump into a pit"),
        N_("With these rewards, giving up costs less than the walk to the goal."),
    ),
    "circle": (
        N_("The best plan is to circle for ever"),
        N_("The reward at {cell} pays on every visit, which adds up to more than the goal."),
    ),
    "paid-to-wander": (
        N_("The best plan is never to arrive"),
        N_("Every step pays, and reaching the goal would put an end to that."),
    ),
    "no-exploring": (
        N_("It is stuck, and never explores"),
        N_("With ε at 0 it repeats what it knows, and there is a better way."),
    ),
    "circling": (N_("It circles, but the goal is better"), N_("The reward at {cell} keeps it from finding that out.")),
    "not-found": (
        N_("It has not found a goal yet"),
        N_("One is {moves} steps away. Until it gets there, no value can spread back."),
    ),
    "alpha": (
        N_("α is too high for a world of chance"),
        N_("Each lucky or unlucky step overturns what it learned before."),
    ),
    "model-ignores-chance": (
        N_("Dyna's model leaves out chance"),
        N_("It remembers only how each move turned out last, and plans as if that were certain."),
    ),
    "too-curious": (
        N_("κ is too high for these rewards"),
        N_("The bonus for moves not tried lately outweighs the goal, so its arrows never settle."),
    ),
    "noisy-returns": (
        N_("Whole episodes mislead it"),
        N_("Monte Carlo blames each move for all that follows, so bad luck can lock it in a loop."),
    ),
    "unsettled": (
        N_("α is too high for this algorithm"),
        N_("It learns from its own random moves, and at this α each of them can turn an arrow."),
    ),
    "alpha-spent": (N_("It has stopped learning"), N_("α has decayed to almost 0, and its route is not the best.")),
    "smaller-prize": (
        N_("It has settled for a smaller prize"),
        N_("The one at {cell} is worth more, but it seldom gets that far."),
    ),
    "longer-way": (
        N_("It has settled for a longer way"),
        N_("Its way takes {moves} steps. There is one of {best} that it seldom tries."),
    ),
    "worse-way": (N_("It has settled for a worse way"), N_("Another way pays more, but it seldom tries that one.")),
    "rarely-there": (
        N_("Ringed arrows are not the best move"),
        N_("The agent rarely goes there, so it learns little about those cells."),
    ),
    "blew-up": (
        N_("Its weights have blown up"),
        N_("Shared weights fed errors back until its values ran away. It stopped at step {steps}."),
    ),
    "coarse-features": (
        N_("Its features may be too coarse"),
        N_("Cells that need different moves share weights, and its arrows still do not lead the best way."),
    ),
    "exploring-costs": (
        N_("It has learned the best route"),
        N_("It earns {mean} an episode and not {best}, only because it still explores."),
    ),
}

REMEDIES = {
    "add-a-goal": N_("Add a goal"),
    "open-a-way": N_("Open a way"),
    "remove-the-door": N_("Remove the door"),
    "discount": N_("Set γ to 0.99"),
    "raise-gamma": N_("Raise γ to suit"),
    "relearn": N_("Relearn from scratch"),
    "explore": N_("Explore a while"),
    "dearer-pits": N_("Make the pits cost more"),
    "pay-once": N_("Make it end the episode"),
    "stop-paying": N_("Stop paying for steps"),
    "explore-more": N_("Let it explore"),
    "random-starts": N_("Start from random cells"),
    "longer-episodes": N_("Allow longer episodes"),
    "step-cost": N_("Make each step cost a little"),
    "lower-alpha": N_("Lower α, let it decay, and raise ε"),
    "no-model": N_("Use Q-learning, with a falling α"),
    "lower-kappa": N_("Lower κ"),
    "explore-first": N_("Set α to 0.1, and let ε fall from 1"),
    "small-alpha": N_("Set α to 0.1"),
    "restore-alpha": N_("Bring α back"),
    "use-tiles": N_("Use tiles"),
    "use-cells": N_("Use one feature a cell"),
    "steadier-network": N_("Start again, more gently"),
    "stop-exploring": N_("Set ε to 0"),
}
BUILT_IN_ONLY = ("explore", "explore-more", "lower-alpha", "restore-alpha", "stop-exploring")
"""The remedies that cannot be applied to a person's own class."""


def hint_words(hint: "Hint") -> tuple[str, str]:
    title, text = HINTS[hint.name]
    facts = {
        key: value if isinstance(value, tuple | str) else numbers.plain(value) for key, value in hint.facts.items()
    }
    return _(title), _(text).format(**facts)


def outcome_words(outcome: Outcome, steps: int) -> str:
    return {
        "learned": _("Learned: at step {steps} its arrows from the start were the best, and they have stayed so."),
        "unsteady": _("Stopped at step {steps}. Its arrows are the best at times, but they do not stay so."),
        "indifferent": _(
            "Stopped at step {steps}. With these settings no route beats wandering, so there is none to learn."
        ),
        "no-aim": _("No route here leads to a goal or a reward that others miss, so there is none to learn."),
        "no-reward": _("Stopped at step {steps}, and it has come to no reward."),
        "no-goal": _("Stopped at step {steps}, and it has not reached a goal."),
        "not-learned": _("Stopped at step {steps}, and it has not learned the best route."),
        "no-arrow": _("Stopped at step {steps}, and no arrow has changed."),
    }[outcome].format(steps=f"{steps:,}")
