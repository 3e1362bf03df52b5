"""`gridsim solve`"""

from enum import StrEnum
from typing import Annotated, Any

import typer

from gridsim.cli import json_output, printing
from gridsim.cli.hints import hints_on, print_hints
from gridsim.cli.inputs import open_level
from gridsim.cli.options import AsJson, Epsilon, LevelName, with_gamma_and_rules
from gridsim.explain.narration import describe_path
from gridsim.runs.run import Run
from gridsim.world.schema import Planning, updated
from gridsim.world.transitions import ACTION_NAMES


class Policy(StrEnum):
    OPTIMAL = "optimal"
    RANDOM = "random"
    DRAWN = "drawn"


@with_gamma_and_rules
def solve(
    name: LevelName,
    policy: Annotated[Policy, typer.Option(case_sensitive=False, help="Whose values to give.")] = Policy.OPTIMAL,
    epsilon: Epsilon = 0.0,
    as_json: AsJson = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Work out the exact value of every cell."""
    from gridsim.planning.solution import solve_for

    level, recognised = open_level(name, settings)
    solution = solve_for(policy, level, epsilon=updated(Planning(), {"epsilon": epsilon}).epsilon)
    world, optimal = solution.world, policy is Policy.OPTIMAL and not epsilon
    first_map = level.replace(maps=level.maps[:1], change_steps=())
    hints = hints_on(Run(first_map).snapshot(frozen=False), solution, False) if optimal else []
    if as_json:
        json_output.print_json(
            {
                "actions": ACTION_NAMES[: solution.q.shape[1]],
                "values": json_output.as_grid(world, solution.values),
                **json_output.q_tables(level, world, solution.q),
                "start_value": solution.start_value,
                "path": json_output.as_cells(world, solution.path),
                "hints": hints,
                **json_output.bounds(solution.start_value),
            }
        )
        return
    mixed = f" with ε = {epsilon:g}," if epsilon else ""
    print(f"{printing.heading(level, recognised)}: the {policy} policy{mixed} at γ = {level.settings.gamma:g}\n")
    printing.print_values(world, solution.values)
    print(printing.policy_picture(level, 0, solution.arrows))
    print(f"\n{describe_path(solution.path)}" if optimal else "")
    printing.print_start_value(world, solution.start_value)
    print_hints(hints)
