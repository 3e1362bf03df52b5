"""Hints that compare what the agent has learned with the answer key."""

import itertools
import math

import numpy as np
from msgspec.structs import replace

from gridsim.diagnosis.context import Hint, HintContext
from gridsim.world.items import held
from gridsim.world.settings import Settings
from gridsim.world.tables import RARE, best_of, total_of
from gridsim.world.transitions import ENDS


def believes_the_old_maze(context: HintContext) -> Hint | None:
    snapshot = context.snapshot
    changed_at = max((mark.steps for mark in snapshot.marks if mark.kind == "map"), default=0)
    if not changed_at or context.optimal:  # on the best route, what it believes about the rest does not matter
        return None
    states = snapshot.outdated.not_relearned(snapshot.visits).moves // snapshot.q.shape[1]
    learned_at = [grade.steps for grade in context.grades if grade.optimal]
    lost_its_way = bool(learned_at) and learned_at[-1] <= changed_at
    if lost_its_way or context.solution.reachable[states].any():
        return Hint("old-maze", "relearn")
    return None


def goal_not_found(context: HintContext) -> Hint | None:
    snapshot, level = context.snapshot, context.level
    too_soon = context.steps_since_change < max(300, 30 * len(snapshot.world.standable))
    if context.solution.path.outcome != "goal" or too_soon or context.reached_a_goal:
        return None
    moves = context.world_facts.moves_to_goal or 0
    facts = {"steps": snapshot.progress.steps, "moves": moves}
    if level.settings.max_steps and level.settings.max_steps < 10 * moves:
        return Hint("not-found", "longer-episodes", context.retuned(max_steps=None), facts)
    if level.rules.step_reward == 0:
        return Hint(
            "not-found", "step-cost", lambda: level.replace(rules=replace(level.rules, step_reward=-0.01)), facts
        )
    return _see_more(context, "not-found")._replace(facts=facts)


def stuck_without_exploring(context: HintContext) -> Hint | None:
    if context.snapshot.progress.epsilon > 1e-4 or not _settled(context):
        return None
    epsilon = _usual_rate(context.level.settings.epsilon)
    return Hint(
        "no-exploring", "explore-more", context.retuned(epsilon=epsilon, epsilon_decay=1.0, epsilon_episodes=None)
    )


def circles_a_reward(context: HintContext) -> Hint | None:
    cell = context.paying_cell_in(context.snapshot.path)
    if cell and context.solution.path.outcome == "goal" and _settled(context):
        return _see_more(context, "circling")._replace(facts={"cell": cell})
    return None


def settled_for_less(context: HintContext) -> Hint | None:
    learned, best = context.snapshot.path, context.solution.path
    if context.world_facts.random or (learned.outcome, best.outcome) != ("goal", "goal") or not _settled(context):
        return None
    space = context.snapshot.world.space
    if missed := held(context.level.items, space.collected(best.states[-1]) & ~space.collected(learned.states[-1])):
        return _see_more(context, "missed-item")._replace(facts={"cell": missed[0].cell})
    if space.decode(learned.states[-1]) != space.decode(best.states[-1]):
        return _see_more(context, "smaller-prize")._replace(facts={"cell": context.snapshot.cell(best.states[-1])})
    facts = {"moves": len(learned.landings), "best": len(best.landings)}
    return _see_more(context, "longer-way" if facts["moves"] > facts["best"] else "worse-way")._replace(facts=facts)


def alpha_too_high(context: HintContext) -> Hint | None:
    if not context.world_facts.random or context.snapshot.progress.alpha < 0.2 or not often_wrong_lately(context, 0.25):
        return None
    return Hint("alpha", "lower-alpha", context.retuned(alpha=0.1, alpha_decay=0.9997, epsilon=0.5))


def model_ignores_chance(context: HintContext) -> Hint | None:
    settings = context.level.settings
    plans = settings.algorithm in ("dyna-q", "dyna-q-plus") and settings.planning_steps
    if not (plans and context.world_facts.random and often_wrong_lately(context, 0.25)):
        return None
    rates = {"alpha": _usual_rate(settings.alpha), "alpha_decay": 0.9997, "epsilon": 0.5}
    return Hint("model-ignores-chance", "no-model", context.retuned(algorithm="q-learning", **rates))


def too_curious(context: HintContext) -> Hint | None:
    settings, kappa = context.level.settings, Settings().kappa
    bonus = settings.algorithm == "dyna-q-plus" and settings.planning_steps and settings.kappa > kappa
    if not (bonus and _keeps_losing_its_way(context)):
        return None
    return Hint("too-curious", "lower-kappa", context.retuned(kappa=kappa))


def returns_too_noisy(context: HintContext) -> Hint | None:
    settings = context.level.settings
    already_cured = settings.alpha <= 0.1 and settings.epsilon == 1
    if settings.algorithm != "monte-carlo" or already_cured or not _keeps_losing_its_way(context):
        return None
    return Hint("noisy-returns", "explore-first", context.retuned(alpha=0.1, epsilon=1.0, epsilon_decay=0.995))


def exploring_unsettles_it(context: HintContext) -> Hint | None:
    progress = context.snapshot.progress
    on_policy = (
        context.level.settings.algorithm in ("sarsa", "n-step-sarsa", "sarsa-lambda") and progress.epsilon > 0.01
    )
    if not (on_policy and progress.alpha >= 0.2 and _keeps_losing_its_way(context)):
        return None
    return Hint("unsettled", "small-alpha", context.retuned(alpha=0.1))


def alpha_spent(context: HintContext) -> Hint | None:
    settings = context.level.settings
    if context.optimal or context.snapshot.progress.alpha > 1e-5 or settings.alpha_decay == 1:
        return None
    alpha = _usual_rate(settings.alpha)
    return Hint(
        "alpha-spent", "restore-alpha", context.retuned(alpha=alpha, alpha_decay=max(settings.alpha_decay, 0.9999))
    )


def exploring_costs(context: HintContext) -> Hint | None:
    progress, history = context.snapshot.progress, context.snapshot.history
    if not (context.learned and progress.epsilon > 0 and history.episodes >= 30 and math.isfinite(context.best_return)):
        return None
    learned = [*itertools.takewhile(lambda grade: grade.optimal, reversed(context.grades))]
    since = max(
        [learned[-1].episodes if learned else history.episodes, *(mark.episodes for mark in context.snapshot.marks)]
    )
    curve = history.curve(256)
    recent = curve.mean_return[1:][curve.episodes[:-1] > max(since, history.episodes // 2)]
    if len(recent) < 15 or recent.mean() + 2 * recent.std() / math.sqrt(len(recent)) + 1e-9 >= context.best_return:
        return None
    facts = {"mean": float(recent.mean()), "best": context.best_return}
    return Hint("exploring-costs", "stop-exploring", context.retuned(epsilon=0.0), facts)


def wrong_where_rare(context: HintContext) -> Hint | None:
    solution, visits = context.solution, total_of(context.snapshot.visits)
    wrong = solution.matters & (context.arrows & ~solution.best > 0) & (visits > 0)
    if not (context.optimal and wrong.any()) or visits[wrong].max() > RARE * visits.max():
        return None
    if context.snapshot.visits[wrong].min(axis=1).max() >= 100:  # every move there is well tried, so luck is the cause
        return None
    return _see_more(context, "rarely-there")


def _usual_rate(present: float) -> float:
    """For α or ε. It differs from the present setting, as only a new value undoes a decay."""
    return 0.2 if present == 0.1 else 0.1


def _see_more(context: HintContext, name: str) -> Hint:
    if context.level.settings.random_starts:
        return Hint(name, "explore")
    return Hint(name, "random-starts", context.retuned(random_starts=True))


def _settled(context: HintContext) -> bool:
    """Its route is not the best, and following it teaches it nothing more."""
    snapshot, world = context.snapshot, context.snapshot.world
    if context.optimal or not math.isfinite(context.solution.start_value):
        return False
    if context.world_facts.random:
        return often_wrong_lately(context, 1.0)
    states = snapshot.path.states[: len(snapshot.path.landings)]
    moves = states, snapshot.q[states].argmax(axis=1)
    future = np.where(world.events[moves] & ENDS, 0, best_of(snapshot.q[world.next_state[moves]]))
    target = world.reward[moves] + context.solution.gamma * future
    goes_wrong = (context.arrows[states] & ~context.solution.best[states]).any()  # if not, another start is at fault
    tried = snapshot.visits[moves].min() >= 10 and np.bitwise_count(context.arrows[states]).max() < snapshot.q.shape[1]
    return bool(tried and goes_wrong and np.allclose(snapshot.q[moves], target, rtol=1e-3, atol=0))


def _keeps_losing_its_way(context: HintContext) -> bool:
    """In a world without chance. A longer way round a hazard does not count: that may be the algorithm's point."""
    if context.world_facts.random or context.solution.path.outcome != "goal" or not often_wrong_lately(context, 0.25):
        return False
    return not context.world_facts.has_hazards or context.snapshot.path.outcome != "goal"


def often_wrong_lately(context: HintContext, share: float) -> bool:
    """Over the second half of a long stretch without a change."""
    snapshot = context.snapshot
    lately = [
        grade.optimal
        for grade in context.grades
        if grade.steps > snapshot.progress.steps - context.steps_since_change // 2
    ]
    if context.steps_since_change < 300 * len(snapshot.world.standable):
        return False
    if not context.grades:  # without a window, only the end of the run is graded
        return not context.optimal
    return len(lately) >= 8 and lately.count(False) >= share * len(lately)
