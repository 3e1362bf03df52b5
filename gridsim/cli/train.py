"""`gridsim train`"""

import contextlib
from dataclasses import replace
from typing import Annotated, Any

import typer

from gridsim.cli import output
from gridsim.cli.options import AgentPath, AsJson, LevelName, with_settings
from gridsim.errors import GridsimError
from gridsim.files.opening import load_level
from gridsim.learning.greedy import describe_path
from gridsim.learning.run import Run
from gridsim.learning.tables import greedy_sets
from gridsim.learning.training import Training
from gridsim.own_agent.advice import Advice
from gridsim.own_agent.own_run import RATES, AgentFile, OwnRun
from gridsim.world.level import Level
from gridsim.world.schema import updated
from gridsim.world.transitions import ACTION_NAMES


@with_settings
def train(
    name: LevelName,
    episodes: Annotated[
        int | None, typer.Option(min=0, help="Episodes to learn for: 500, if there is no other limit.")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=0, help="Steps to learn for.")] = None,
    until_optimal: Annotated[bool, typer.Option("--until-optimal", help="Stop once the policy is optimal.")] = False,
    agent: AgentPath = None,
    check: Annotated[bool, typer.Option(help="With --agent: compare each update with Q-learning's.")] = True,
    as_json: AsJson = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Learn a level without a window, and compare the policy with the best one."""
    level = load_level(name)
    level = level.but(settings=updated(level.settings, settings, typed=True))
    run = Run(level) if agent is None else _own_run(level, AgentFile(agent, checking=check), settings)
    training = Training(run, episodes, steps, until_optimal=until_optimal)
    with contextlib.closing(run), output.progress_bar("Learning") as show:

        def go_on(share: float) -> bool:
            show(share)
            return not (isinstance(run, OwnRun) and run.failed)

        training.carry_out(go_on)
    _report(training, _advice(run), as_json)


def _own_run(level: Level, file: AgentFile, given: dict[str, Any]) -> OwnRun:
    if unusable := given.keys() - {*RATES, "seed", "random_starts", "max_steps"}:
        raise GridsimError(f"--{min(unusable).replace('_', '-')} has no effect on your own agent.")
    chosen = {key: getattr(level.settings, key) for key in RATES if key in given}
    run = OwnRun.with_its_own_rates(level, replace(file, chosen=chosen))
    _advice(run)
    if unusable := chosen.keys() - run.built.arguments.keys():
        run.close()
        raise GridsimError(
            f"{run.built.name} has no argument for --{min(unusable)}. docs/your-agent.md lists the names."
        )
    return run


def _advice(run: Run) -> list[Advice] | None:
    if not isinstance(run, OwnRun):
        return None
    if run.failed:
        raise GridsimError(str(run.all_advice()[0]))
    return run.all_advice()


def _report(training: Training, advice: list[Advice] | None, as_json: bool) -> None:
    run, solution = training.run, training.solution
    snapshot, arrows = run.snapshot(frozen=False), greedy_sets(run.table)
    policy_value, optimal = solution.value_of(arrows), solution.is_optimal(arrows)
    if as_json:
        output.print_json(
            {
                "steps": run.steps,
                "episodes": run.episodes,
                "seconds": training.seconds,
                "actions": ACTION_NAMES[: run.table.shape[1]],
                "q": output.as_grid(run.world, run.table),
                "path": output.as_cells(run.world, snapshot.path),
                "policy_value": policy_value,
                "optimal_value": solution.start_value,
                "optimal": optimal,
                **output.bounds(solution.start_value),
                **({} if advice is None else {"advice": [each._asdict() for each in advice]}),
            }
        )
        return
    print(f"{output.printable(run.level.name)}: {run.algorithm.title}")
    print(f"Episodes: {run.episodes:,}   Steps: {run.steps:,}   Seconds: {training.seconds:.3f}\n")
    print(output.policy_picture(run.level, snapshot.stage, arrows))
    print(f"\n{describe_path(snapshot.path)}")
    print(f"The policy is {'optimal' if optimal else 'not optimal'}.")
    print(f"Its value is {output.worth(policy_value)}, and the best possible is {output.worth(solution.start_value)}.")
    if len(latest := run.history.returns[-100:]) > 1 and run.episodes == len(run.history.returns):
        print(f"Mean reward of the last {len(latest)} episodes, exploring included: {latest.mean():.4g}")
    for each in advice or []:
        print(f"\n{each}")
