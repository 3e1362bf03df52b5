"""One plain answer to "has it learned?"."""

import math
from typing import TYPE_CHECKING

from gridsim.explain import numbers
from gridsim.i18n import _, ngettext
from gridsim.planning.paths import GreedyPath
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import World

if TYPE_CHECKING:
    from gridsim.diagnosis.verdict import Verdict


def narrate(verdict: "Verdict") -> str:
    """Each sentence is one that the verdict proves."""
    path, best = verdict.path, verdict.best_path
    steps = ngettext("{n} step", "{n} steps", len(path.landings))
    one_start = len(verdict.world.starts) == 1  # the path is from the first, and says nothing of the others
    arrives = path.outcome == "goal" and one_start
    if verdict.truth.followed is not None:
        if not math.isfinite(verdict.error):
            return _("Its policy can go on for ever, so at γ = 1 some cells have no finite value to learn.")
        words = _("It keeps to the drawn policy. The RMS error of its values is {error}.")
        return words.format(error=numbers.plain(verdict.error, 2))
    if verdict.optimal is None or not verdict.has_an_aim:
        return describe_path(path)
    if verdict.learned:
        plain = _("Learned: its arrows earn the most that can be earned.")
        return (
            _("Learned: it reaches a goal in {steps}, and no route is better.").format(steps=steps)
            if arrives
            else plain
        )
    if verdict.optimal:
        return _("Nearly: its arrows are the best there are, if they stay so.")
    if verdict.safe:
        words = _("It has a safe route of {steps}. The shortest takes {best}, but random moves cost more there.")
        return words.format(steps=steps, best=len(best.landings))
    if arrives:
        return _("Not yet: it has a route of {steps}, but its arrows could do better.").format(steps=steps)
    if best.outcome != "goal" or (verdict.reached_a_goal and not one_start):
        return _("Not yet: its arrows could earn more.")
    if verdict.reached_a_goal:
        return _("Not yet: it has found a goal, but its arrows do not lead there from the start.")
    return _("Not yet: it is still looking for a goal.")


def describe_route(path: GreedyPath, followed: ActionSets | None) -> str:
    """An agent that has a policy to follow has no use for its greedy path."""
    return describe_path(path) if followed is None else _("It keeps to the drawn policy")


def describe_path(path: GreedyPath) -> str:
    if path.decided is not None:
        return _("Greedy path: none yet")
    moves = len(path.landings)
    return {
        "goal": ngettext("Greedy path: {n} step to a goal", "Greedy path: {n} steps to a goal", moves),
        "pit": ngettext("Greedy path: {n} step into a pit", "Greedy path: {n} steps into a pit", moves),
        "loop": _("Greedy path: it loops, and never arrives"),
        "leans": _("Greedy path: it relies on slipping to move on"),
        "nowhere": _("The agent has nowhere to stand"),
    }[path.outcome]


def start_words(world: World, value: float) -> str:
    words = (
        _("The start is worth {value}.")
        if len(world.starts) == 1
        else _("On average, a cell that it can start on is worth {value}.")
    )
    return words.format(value=numbers.plain(value))
