"""`gridsim train`"""

import contextlib
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from gridsim.cli import json_output, printing
from gridsim.cli.hints import hints_on, print_hints
from gridsim.cli.inputs import open_timeline
from gridsim.cli.options import AgentPath, AsJson, with_settings
from gridsim.cli.outputs import Force, check_outputs
from gridsim.cli.student import advice_for, can_go_on
from gridsim.explain.narration import describe_path
from gridsim.files.run_file import check_savable, save_run
from gridsim.files.tables import save_episodes, save_q_table
from gridsim.progress import progress_bar
from gridsim.runs.training import Training
from gridsim.student.advice import Advice
from gridsim.world.transitions import ACTION_NAMES


@with_settings
def train(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="LEVEL", help="A built-in level, a maze file or a saved run. A script asks for its own if left out."
        ),
    ] = None,
    episodes: Annotated[
        int | None, typer.Option(min=0, help="Episodes to learn for: 500, if there is no other limit.")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=0, help="Steps to learn for.")] = None,
    until_optimal: Annotated[bool, typer.Option("--until-optimal", help="Stop once the policy is optimal.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE.run", help="Save the run, to carry on or open later.")
    ] = None,
    q_csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the Q-table.")] = None,
    episodes_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write each episode's reward and steps.")
    ] = None,
    agent: AgentPath = None,
    check: Annotated[bool, typer.Option(help="With --agent: compare each update with Q-learning's.")] = True,
    force: Force = False,
    as_json: AsJson = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Learn a level without a window, and compare the policy with the best one."""
    check_outputs({"run": save, "Q-table": q_csv, "table of episodes": episodes_csv}, name, agent, force=force)
    timeline, heading = open_timeline(name, settings, agent, check)
    run = timeline.run
    if save:
        check_savable(run)
    said: set[Advice] = set()
    training = Training(timeline if save or timeline.future else run, episodes, steps, until_optimal=until_optimal)
    with contextlib.closing(run.agent), _interruptions() as interrupted, progress_bar("Learning") as show:

        def go_on(share: float) -> bool:
            show(share)
            return can_go_on(run, training.seconds, said) and not interrupted

        training.carry_out(go_on)
        if save:
            save_run(timeline, save)
        if q_csv:
            save_q_table(run.snapshot(frozen=False), q_csv)
        if episodes_csv:
            save_episodes(run.history, episodes_csv)
    if interrupted:
        print("Stopped early by Ctrl+C.", file=sys.stderr)
    _report(training, heading, advice_for(run), as_json)


@contextlib.contextmanager
def _interruptions() -> Iterator[list[int]]:
    """Ctrl+C only leaves a note, so that the run stops between two steps and is still saved."""
    heard: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, frame: heard.append(number))
    try:
        yield heard
    finally:
        signal.signal(signal.SIGINT, usual)


def _report(training: Training, heading: str, advice: list[Advice] | None, as_json: bool) -> None:
    run, solution = training.run, training.solution
    snapshot, arrows = run.snapshot(frozen=False), run.agent.policy()
    policy_value, optimal = solution.value_of(arrows), solution.is_optimal(arrows)
    error, seeks_the_best = training.truth.error_of(snapshot.values), snapshot.agent.learns == "optimal"
    sound = all(each.severity == "fine" for each in advice or [])
    hints = hints_on(snapshot, solution, optimal, own_agent=advice is not None) if sound else []
    if as_json:
        json_output.print_json(
            {
                "steps": run.steps,
                "episodes": run.episodes,
                "seconds": training.seconds,
                "actions": ACTION_NAMES[: run.world.actions],
                **json_output.q_tables(run.level, run.world, run.q if snapshot.agent.has_q else None),
                "values": json_output.as_grid(run.world, snapshot.values),
                "error": error,
                "alpha": snapshot.rates["alpha"],
                "epsilon": snapshot.rates["epsilon"],
                "path": json_output.as_cells(run.world, snapshot.path),
                "policy_value": policy_value,
                "optimal_value": solution.start_value,
                "optimal": optimal,
                "diverged": snapshot.diverged,
                **json_output.bounds(solution.start_value),
                "hints": hints,
                **({} if advice is None else {"advice": [each._asdict() for each in advice]}),
            }
        )
        return
    print(f"{heading}: {snapshot.agent.title}")
    print(f"Episodes: {run.episodes:,}   Steps: {run.steps:,}   Seconds: {training.seconds:.3f}\n")
    if not snapshot.agent.has_q:
        printing.print_values(run.world, snapshot.values)
    print(printing.policy_picture(run.level, snapshot.stage, arrows) + "\n")
    if seeks_the_best:
        print(describe_path(snapshot.path))
    margin = "" if solution.model.certain else ", to within the 1% allowed where moves slip"
    if solution.has_an_aim:
        print(f"The policy is optimal{margin}." if optimal else "The policy is not optimal.")
    else:
        print(
            "There is no route to learn: "
            + ("no goal or reward can be reached." if solution.matters.any() else "every move is as good as any other.")
        )
    print(
        f"Its value is {printing.worth(policy_value)}, and the best possible is {printing.worth(solution.start_value)}."
    )
    print(f"The error of the learned values, as a root mean square, is {printing.worth(error)}.")
    if len(latest := run.history.returns[-100:]) > 1 and run.episodes == len(run.history.returns):
        print(f"Mean reward of the last {len(latest)} episodes, exploring included: {latest.mean():.4g}")
    print_hints(hints)
    for each in advice or []:
        print(f"\n{each}")
