"""Opening the level or the run that a command is given, with its options applied."""

import sys
from pathlib import Path
from typing import Any

from gridsim.cli import printing
from gridsim.cli.student import student_run
from gridsim.errors import GridsimError
from gridsim.files.opening import open_any
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.world.level import Level


def open_level(name: str, settings: dict[str, Any]) -> tuple[Level, str]:
    """With the options' keys changed, and what kind of file it was taken for."""
    level, recognised, _run = open_any(name)
    return level.with_keys(settings, typed=True), recognised


def open_timeline(
    name: str | None, given: dict[str, Any], agent: Path | None = None, check: bool = True
) -> tuple[Timeline, str]:
    """And what to call it in a report."""
    if name is None and not agent:
        raise GridsimError("Give a level, such as `gridsim train cliff`. `gridsim levels` lists them.")
    level, recognised, saved = open_any(name or "welcome")
    heading = printing.heading(level, recognised)
    level = level.with_keys(given, typed=True)
    if saved is None:
        run = student_run(level, agent, check, given, may_choose_level=name is None) if agent else Run(level)
        return Timeline(run), heading if name else printing.heading(run.level, "")
    if agent:
        raise GridsimError("Your own agent cannot carry on a saved run. Give it a level.")
    for key in ("seed", "initial_q"):
        if getattr(level.settings, key) != getattr(saved.run.level.settings, key):
            raise GridsimError(f"--{key.replace('_', '-')} sets how a run begins, and this one has begun.")
    if saved.future:
        print(
            f"This run was saved rewound to step {saved.run.steps:,} of {saved.last_step:,}, and goes on from there.",
            file=sys.stderr,
        )
    if not level.same_as(saved.run.level):
        saved.change(level)
    return saved, heading
