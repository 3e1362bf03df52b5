"""`gridsim train`"""

import time
from typing import Annotated, Any

import typer

from gridsim.cli import output
from gridsim.cli.options import AsJson, LevelName, with_settings
from gridsim.files.opening import load_level
from gridsim.learning.greedy import describe_path
from gridsim.learning.run import FOR_EVER, Run
from gridsim.world.schema import updated
from gridsim.world.transitions import ACTION_NAMES

DEFAULT_EPISODES = 500


@with_settings
def train(
    name: LevelName,
    episodes: Annotated[int | None, typer.Option(min=0, help="Episodes to learn for: 500, unless --steps.")] = None,
    steps: Annotated[int | None, typer.Option(min=0, help="Steps to learn for.")] = None,
    as_json: AsJson = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Learn a level without a window, and report the policy."""
    level = load_level(name)
    run = Run(level.but(settings=updated(level.settings, settings, typed=True)))
    if episodes is None:
        episodes = DEFAULT_EPISODES if steps is None else FOR_EVER
    seconds = _learn(run, FOR_EVER if steps is None else steps, episodes)
    snapshot = run.snapshot(frozen=False)
    if as_json:
        output.print_json(
            {
                "steps": run.steps,
                "episodes": run.episodes,
                "seconds": seconds,
                "actions": ACTION_NAMES[: run.table.shape[1]],
                "q": output.as_grid(run.world, run.table),
                "path": output.as_cells(run.world, snapshot.path),
            }
        )
        return
    print(f"{output.printable(level.name)}: {run.algorithm.title}")
    print(f"{run.episodes:,} episodes and {run.steps:,} steps in {seconds:.3g} s\n")
    print(output.policy_picture(run.level, snapshot.stage, run.table == run.table.max(axis=1, keepdims=True)))
    print(f"\n{describe_path(snapshot.path)}")
    if len(latest := run.history.returns[-100:]) and run.episodes == len(run.history.returns):
        print(f"Mean reward of the last {len(latest)} episodes, exploring included: {latest.mean():.4g}")


def _learn(run: Run, steps: int, episodes: int) -> float:
    """In slices, so that progress shows and Ctrl+C is heard. Returns the seconds spent learning."""
    run.compiled_loop()
    seconds, size = 0.0, 10_000
    with output.progress_bar("Learning") as show:
        while run.steps < steps and run.episodes < episodes:
            began = time.perf_counter()
            run.advance(min(size, steps - run.steps), episodes - run.episodes)
            took = time.perf_counter() - began
            seconds, size = seconds + took, size * 2 if took < 0.05 else size
            show(max(run.steps / steps, run.episodes / episodes))
    return seconds
