"""Why isn't it learning? Each hint is given only when the solver or the run's own figures prove it."""

from collections.abc import Callable

from gridsim.diagnosis import about_the_model as model
from gridsim.diagnosis import about_the_run as run
from gridsim.diagnosis import about_the_world as world
from gridsim.diagnosis.context import Hint, HintContext
from gridsim.world.settings import ALPHA

# A cause comes before its symptoms.
_ABOUT_THE_WORLD = (
    world.key_out_of_reach,
    world.no_way_to_a_goal,
    world.without_bound,
    world.short_sighted,
    world.best_to_jump,
    world.best_to_circle,
)
_ABOUT_THE_RUN = (
    run.alpha_spent,
    run.believes_the_old_maze,
    run.model_ignores_chance,
    run.too_curious,
    run.returns_too_noisy,
    run.exploring_unsettles_it,
    run.stuck_without_exploring,
    run.circles_a_reward,
    model.features_too_coarse,
    run.goal_not_found,
    run.alpha_too_high,
    run.settled_for_less,
    run.wrong_where_rare,
    run.exploring_costs,
)
_ABOUT_EPSILON = (run.stuck_without_exploring, run.returns_too_noisy, run.exploring_unsettles_it, run.exploring_costs)
_ABOUT_ALPHA = (run.alpha_spent, run.alpha_too_high)
_ABOUT_A_CONSTANT_ALPHA = (run.alpha_too_high, run.exploring_unsettles_it)


def hints_for(context: HintContext) -> list[Hint]:
    """The most telling first."""
    if hint := model.blew_up(context):
        return [hint]
    if context.snapshot.followed is not None:  # they are all about finding the best policy
        return []
    if not (len(context.snapshot.world.starts) and context.solution.quick_to_evaluate):
        return []
    about_the_run = _ABOUT_THE_RUN if context.snapshot.progress.steps and context.solution.has_an_aim else ()
    passed_over = _not_for_this_agent(context)
    checks = (check for check in (*_ABOUT_THE_WORLD, *about_the_run) if check not in passed_over)
    return [hint for check in checks if (hint := check(context))]


def _not_for_this_agent(context: HintContext) -> list[Callable[[HintContext], Hint | None]]:
    settings, snapshot = context.level.settings, context.snapshot
    checks: list[Callable[[HintContext], Hint | None]] = []
    if settings.exploration == "softmax":
        checks += _ABOUT_EPSILON
    if settings.alpha_power:
        checks += _ABOUT_A_CONSTANT_ALPHA
    if snapshot.approximation:
        checks.append(run.wrong_where_rare)  # with shared weights, a cell can be wrong however often the agent is there
        if ALPHA not in snapshot.agent.parameters:
            checks += _ABOUT_ALPHA
    return checks
