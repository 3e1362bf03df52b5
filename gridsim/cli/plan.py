"""`gridsim plan`"""

from typing import Any

from gridsim import api
from gridsim.cli import json_output, options, printing
from gridsim.cli.inputs import open_level
from gridsim.cli.options import AsJson, Epsilon, LevelName, with_gamma_and_rules
from gridsim.i18n import _
from gridsim.world.transitions import ACTION_NAMES


@with_gamma_and_rules
def plan(
    name: LevelName,
    method: options.PlanMethod = None,
    in_place: options.InPlace = False,
    theta: options.Theta = None,
    sweeps: options.Sweeps = None,
    eval_sweeps: options.EvalSweeps = None,
    epsilon: Epsilon = 0.0,
    as_json: AsJson = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Work out values a sweep at a time, by value iteration, policy iteration or policy evaluation."""
    from gridsim.explain.plans import METHOD_TITLES
    from gridsim.planning.model import mean_over

    level, recognised = open_level(name, settings)
    planned = api.plan(level, **options.planning_keys(method, in_place, theta, sweeps, eval_sweeps), epsilon=epsilon)
    world, per_state = planned.plan.world, level.space.per_state
    if as_json:
        json_output.print_json(
            {
                "actions": ACTION_NAMES[: world.actions],
                **{key: json_output.as_grid(world, per_state(getattr(planned, key))) for key in ("values", "policy")},
                **json_output.q_tables(level, world, planned.q_by_items.reshape(-1, world.actions)),
                **{key: getattr(planned, key) for key in ("sweeps", "rounds", "changes", "converged", "reason")},
            }
        )
        return
    title = _(METHOD_TITLES[planned.plan.how.method]).lower()
    print(f"{printing.heading(level, recognised)}: {title} at γ = {level.settings.gamma:g}\n")
    printing.print_values(world, per_state(planned.values))
    print(printing.policy_picture(level, 0, planned.plan.policy))
    print(f"\n{planned.reason}")
    if method is options.Method.POLICY_ITERATION:
        print(f"Sweeps in each round: {', '.join(map(str, planned.rounds[:30]))}{' …' * (len(planned.rounds) > 30)}")
    printing.print_start_value(world, mean_over(planned.plan.last.V, world.starts))
