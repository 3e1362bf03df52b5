"""Hints that compare what the agent has learned with the answer key."""

import itertools
import math

import numpy as np
from msgspec.structs import replace

from gridsim.learning.hints.case import Case, Hint
from gridsim.learning.tables import RARE, best_of, total_of
from gridsim.world.schema import Settings
from gridsim.world.transitions import ENDS


def believes_the_old_maze(case: Case) -> Hint | None:
    snapshot = case.snapshot
    changed_at = max((mark.steps for mark in snapshot.marks if mark.kind == "map"), default=0)
    if not changed_at:
        return None
    states = snapshot.outdated.not_relearned(snapshot.visits).moves // snapshot.q.shape[1]
    learned_at = [grade.steps for grade in case.grades if grade.optimal]
    lost_its_way = not case.optimal and bool(learned_at) and learned_at[-1] <= changed_at
    # Once it has found the best route again, what it believes about the rest no longer matters.
    found_again = case.optimal and bool(learned_at) and learned_at[-1] > changed_at
    if lost_its_way or (case.solution.reachable[states].any() and not found_again):
        return Hint("old-maze", "relearn")
    return None


def goal_not_found(case: Case) -> Hint | None:
    snapshot, level = case.snapshot, case.level
    if case.solution.path.outcome != "goal" or case.steps_since_change < max(300, 30 * len(snapshot.world.standable)):
        return None
    if snapshot.endings[snapshot.world.next_state[case.finding.goal_moves]].any():
        return None
    moves = case.finding.moves_to_goal or 0
    facts = {"steps": snapshot.progress.steps, "moves": moves}
    if level.settings.max_steps and level.settings.max_steps < 10 * moves:
        return Hint("not-found", "longer-episodes", case.retuned(max_steps=None), facts)
    if level.rules.step_reward == 0:
        return Hint("not-found", "step-cost", lambda: level.but(rules=replace(level.rules, step_reward=-0.01)), facts)
    return _see_more(case, "not-found")._replace(facts=facts)


def stuck_without_exploring(case: Case) -> Hint | None:
    if case.snapshot.progress.epsilon > 1e-4 or not _settled(case):
        return None
    epsilon = 0.1 if case.level.settings.epsilon != 0.1 else 0.2  # a new value also undoes its decay
    return Hint("no-exploring", "explore-more", case.retuned(epsilon=epsilon, epsilon_decay=1.0))


def circles_a_reward(case: Case) -> Hint | None:
    cell = case.paying_cell_in(case.snapshot.path)
    if cell and case.solution.path.outcome == "goal" and _settled(case):
        return _see_more(case, "circling")._replace(facts={"cell": cell})
    return None


def settled_for_less(case: Case) -> Hint | None:
    learned, best = case.snapshot.path, case.solution.path
    if case.finding.random or (learned.outcome, best.outcome) != ("goal", "goal") or not _settled(case):
        return None
    if learned.states[-1] != best.states[-1]:
        return _see_more(case, "smaller-prize")._replace(facts={"cell": case.snapshot.cell(best.states[-1])})
    facts = {"moves": len(learned.landings), "best": len(best.landings)}
    return _see_more(case, "longer-way" if facts["moves"] > facts["best"] else "worse-way")._replace(facts=facts)


def alpha_too_high(case: Case) -> Hint | None:
    if not case.finding.random or case.snapshot.progress.alpha < 0.2 or not _often_wrong_lately(case, 0.25):
        return None
    return Hint("alpha", "lower-alpha", case.retuned(alpha=0.1, alpha_decay=0.9997, epsilon=0.5))


def model_ignores_chance(case: Case) -> Hint | None:
    settings = case.level.settings
    plans = settings.algorithm in ("dyna-q", "dyna-q-plus") and settings.planning_steps
    if not (plans and case.finding.random and _often_wrong_lately(case, 0.25)):
        return None
    # A new value also undoes its decay.
    rates = {"alpha": 0.1 if settings.alpha != 0.1 else 0.2, "alpha_decay": 0.9997, "epsilon": 0.5}
    return Hint("model-ignores-chance", "no-model", case.retuned(algorithm="q-learning", **rates))


def too_curious(case: Case) -> Hint | None:
    settings, kappa = case.level.settings, Settings().kappa
    bonus = settings.algorithm == "dyna-q-plus" and settings.planning_steps and settings.kappa > kappa
    if not (bonus and _keeps_losing_its_way(case)):
        return None
    return Hint("too-curious", "lower-kappa", case.retuned(kappa=kappa))


def returns_too_noisy(case: Case) -> Hint | None:
    settings = case.level.settings
    already_cured = settings.alpha <= 0.1 and settings.epsilon == 1
    if settings.algorithm != "monte-carlo" or already_cured or not _keeps_losing_its_way(case):
        return None
    return Hint("noisy-returns", "explore-first", case.retuned(alpha=0.1, epsilon=1.0, epsilon_decay=0.995))


def exploring_unsettles_it(case: Case) -> Hint | None:
    progress = case.snapshot.progress
    on_policy = case.level.settings.algorithm in ("sarsa", "n-step-sarsa", "sarsa-lambda") and progress.epsilon > 0.01
    if not (on_policy and progress.alpha >= 0.2 and _keeps_losing_its_way(case)):
        return None
    return Hint("unsettled", "small-alpha", case.retuned(alpha=0.1))


def alpha_spent(case: Case) -> Hint | None:
    settings = case.level.settings
    if case.optimal or case.snapshot.progress.alpha > 1e-5 or settings.alpha_decay == 1:
        return None
    alpha = 0.1 if settings.alpha != 0.1 else 0.2  # a new value also undoes its decay
    return Hint(
        "alpha-spent", "restore-alpha", case.retuned(alpha=alpha, alpha_decay=max(settings.alpha_decay, 0.9999))
    )


def exploring_costs(case: Case) -> Hint | None:
    progress, history = case.snapshot.progress, case.snapshot.history
    if not (case.learned and progress.epsilon > 0 and history.episodes >= 30 and math.isfinite(case.best_return)):
        return None
    learned = [*itertools.takewhile(lambda grade: grade.optimal, reversed(case.grades))]
    since = max(
        [learned[-1].episodes if learned else history.episodes, *(mark.episodes for mark in case.snapshot.marks)]
    )
    curve = history.curve(256)
    recent = curve.mean_return[1:][curve.episodes[:-1] > max(since, history.episodes // 2)]
    if len(recent) < 15 or recent.mean() + 2 * recent.std() / math.sqrt(len(recent)) + 1e-9 >= case.best_return:
        return None
    facts = {"mean": float(recent.mean()), "best": case.best_return}
    return Hint("exploring-costs", "stop-exploring", case.retuned(epsilon=0.0), facts)


def wrong_where_rare(case: Case) -> Hint | None:
    solution, visits = case.solution, total_of(case.snapshot.visits)
    wrong = solution.matters & (case.arrows & ~solution.best > 0) & (visits > 0)
    if not (case.optimal and wrong.any()) or visits[wrong].max() > RARE * visits.max():
        return None
    if case.snapshot.visits[wrong].min(axis=1).max() >= 100:  # every move there is well tried, so luck is the cause
        return None
    return _see_more(case, "rarely-there")


def _see_more(case: Case, name: str) -> Hint:
    if case.level.settings.random_starts:
        return Hint(name, "explore")
    return Hint(name, "random-starts", case.retuned(random_starts=True))


def _settled(case: Case) -> bool:
    """Its route is not the best, and following it teaches it nothing more."""
    snapshot, world = case.snapshot, case.snapshot.world
    if case.optimal or not math.isfinite(case.solution.start_value):
        return False
    if case.finding.random:
        return _often_wrong_lately(case, 1.0)
    states = snapshot.path.states[: len(snapshot.path.landings)]
    moves = states, snapshot.q[states].argmax(axis=1)
    future = np.where(world.events[moves] & ENDS, 0, best_of(snapshot.q[world.next_state[moves]]))
    target = world.reward[moves] + case.solution.gamma * future
    right_all_the_way = not (case.arrows[states] & ~case.solution.best[states]).any()  # so another start is at fault
    tried = snapshot.visits[moves].min() >= 10 and np.bitwise_count(case.arrows[states]).max() < snapshot.q.shape[1]
    return bool(tried and not right_all_the_way and np.allclose(snapshot.q[moves], target, rtol=1e-3, atol=0))


def _keeps_losing_its_way(case: Case) -> bool:
    """In a world without chance. A longer way round a hazard does not count: that may be the algorithm's point."""
    if case.finding.random or case.solution.path.outcome != "goal" or not _often_wrong_lately(case, 0.25):
        return False
    return not case.finding.has_hazards or case.snapshot.path.outcome != "goal"


def _often_wrong_lately(case: Case, share: float) -> bool:
    """Over the second half of a long stretch without a change."""
    snapshot = case.snapshot
    lately = [
        grade.optimal for grade in case.grades if grade.steps > snapshot.progress.steps - case.steps_since_change // 2
    ]
    if case.steps_since_change < 300 * len(snapshot.world.standable):
        return False
    if not case.grades:  # without a window, only the end of the run is graded
        return not case.optimal
    return len(lately) >= 8 and lately.count(False) >= share * len(lately)
