"""`gridsim solve`"""

from enum import StrEnum
from typing import Annotated

import numpy as np
import typer

from gridsim.cli import output
from gridsim.cli.options import AsJson, LevelName
from gridsim.files.opening import open_any
from gridsim.planning.paths import describe_path
from gridsim.runs.run import Run
from gridsim.world.transitions import ACTION_NAMES, build_world

_WIDEST_TABLE = 16


class Policy(StrEnum):
    OPTIMAL = "optimal"
    RANDOM = "random"


def solve(
    name: LevelName,
    gamma: Annotated[float | None, typer.Option(help="Discount, if not the level's own.")] = None,
    policy: Annotated[Policy, typer.Option(case_sensitive=False, help="Whose values to give.")] = Policy.OPTIMAL,
    as_json: AsJson = False,
) -> None:
    """Work out the exact value of every cell."""
    from gridsim.planning.solution import solve_for

    level, recognised, _run = open_any(name)
    level = level if gamma is None else level.with_settings(gamma=gamma)
    world = build_world(level)
    solution = solve_for(policy, world, level.settings.gamma)
    first_map = level.replace(maps=level.maps[:1], change_steps=())
    hints = output.hints_on(Run(first_map).snapshot(frozen=False), solution, False) if policy is Policy.OPTIMAL else []
    if as_json:
        output.print_json(
            {
                "actions": ACTION_NAMES[: solution.q.shape[1]],
                "values": output.as_grid(world, solution.values),
                "q": output.as_grid(world, solution.q),
                "start_value": solution.start_value,
                "path": output.as_cells(world, solution.path),
                "hints": hints,
                **output.bounds(solution.start_value),
            }
        )
        return
    print(f"{output.heading(level, recognised)}: the {policy} policy at γ = {level.settings.gamma:g}\n")
    if level.shape[1] <= _WIDEST_TABLE:
        cells = world.space.as_grid(np.where(world.wall, "#", np.char.mod("%.4g", solution.values + 0.0)))
        print("\n".join(map(" ".join, np.char.rjust(cells, np.char.str_len(cells).max() + 1).tolist())) + "\n")
    print(output.policy_picture(level, 0, solution.arrows))
    print(f"\n{describe_path(solution.path)}" if policy is Policy.OPTIMAL else "")
    start = "The start's value" if len(world.starts) == 1 else "The mean value of the cells that it can start on"
    print(f"{start} is {output.worth(solution.start_value)}.")
    output.print_hints(hints)
