"""`gridsim plan`"""

from enum import StrEnum
from typing import Annotated, Any

import typer

from gridsim import api
from gridsim.cli import output
from gridsim.cli.options import AsJson, Epsilon, LevelName, with_gamma_and_rules
from gridsim.files.opening import open_any
from gridsim.i18n import _
from gridsim.world.transitions import ACTION_NAMES


class Method(StrEnum):
    VALUE_ITERATION = "value-iteration"
    POLICY_ITERATION = "policy-iteration"
    EVALUATION = "evaluation"


@with_gamma_and_rules
def plan(
    name: LevelName,
    method: Annotated[
        Method, typer.Option(case_sensitive=False, help="The last two begin with the level's policy.")
    ] = Method.VALUE_ITERATION,
    in_place: Annotated[bool, typer.Option("--in-place", help="Read the newest values, not the last sweep's.")] = False,
    theta: Annotated[float, typer.Option(help="Values have settled when none changes by this much.")] = 1e-6,
    sweeps: Annotated[int | None, typer.Option(help="Stop after this many, settled or not.")] = None,
    eval_sweeps: Annotated[int | None, typer.Option(help="The most for a round of policy iteration.")] = None,
    epsilon: Epsilon = 0.0,
    as_json: AsJson = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Work out values a sweep at a time, by value iteration, policy iteration or policy evaluation."""
    from gridsim.explain.plans import METHOD_TITLES
    from gridsim.planning.model import mean_over

    level, recognised, _run = open_any(name)
    level = level.with_keys(settings, typed=True)
    planned = api.plan(
        level, method=method.value, in_place=in_place, theta=theta, sweeps=sweeps, eval_sweeps=eval_sweeps,
        epsilon=epsilon,
    )  # fmt: skip
    world, per_state = planned.plan.world, level.space.per_state
    if as_json:
        output.print_json(
            {
                "actions": ACTION_NAMES[: world.actions],
                **{key: output.as_grid(world, per_state(getattr(planned, key))) for key in ("values", "policy")},
                **output.q_tables(level, world, planned.q_by_items.reshape(-1, world.actions)),
                **{key: getattr(planned, key) for key in ("sweeps", "rounds", "changes", "converged", "reason")},
            }
        )
        return
    title = _(METHOD_TITLES[planned.plan.how.method]).lower()
    print(f"{output.heading(level, recognised)}: {title} at γ = {level.settings.gamma:g}\n")
    output.print_values(world, per_state(planned.values))
    print(output.policy_picture(level, 0, planned.plan.policy))
    print(f"\n{planned.reason}")
    if method is Method.POLICY_ITERATION:
        print(f"Sweeps in each round: {', '.join(map(str, planned.rounds[:30]))}{' …' * (len(planned.rounds) > 30)}")
    output.print_start_value(world, mean_over(planned.plan.last.V, world.starts))
