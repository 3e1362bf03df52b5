"""What `--agent` does in `gridsim train`."""

import sys
from pathlib import Path
from typing import Any

from gridsim.errors import GridsimError
from gridsim.runs.run import Run
from gridsim.student.advice import Advice
from gridsim.student.agent import AgentFile, StudentAgent
from gridsim.world.level import Level
from gridsim.world.settings import OF_THE_RUN, RATES

_PATIENCE = 3


def student_run(level: Level, path: Path, checking: bool, given: dict[str, Any], *, prefer_twin: bool = False) -> Run:
    if unusable := given.keys() - {each.name for each in (*RATES, *OF_THE_RUN)}:
        raise GridsimError(f"--{min(unusable).replace('_', '-')} has no effect on your own agent.")
    file = AgentFile(path, {each.name: level.settings[each.name] for each in RATES if each.name in given}, checking)
    run = file.run_on(level, prefer_twin=prefer_twin, settings=given)
    advice_for(run)
    agent = run.agent.describe()
    if unusable := given.keys() - {each.name for each in agent.parameters}:
        run.agent.close()
        raise GridsimError(f"{agent.title} has no argument for --{min(unusable)}. docs/your-agent.md lists the names.")
    return run


def advice_for(run: Run) -> list[Advice] | None:
    if not isinstance(run.agent, StudentAgent):
        return None
    if run.agent.failed:
        raise GridsimError(str(run.agent.all_advice()[0]))
    return run.agent.all_advice()


def can_go_on(run: Run, seconds: float, said: set[Advice]) -> bool:
    """A broken agent can take very long, so after a few seconds what is wrong with it is said at once."""
    if not isinstance(run.agent, StudentAgent):
        return True
    if seconds > _PATIENCE:
        for advice in {each for each in run.agent.all_advice() if each.severity in ("difference", "hint")} - said:
            said.add(advice)
            print(f"{advice}\nStill running. Ctrl+C stops it and reports.", file=sys.stderr)
    return not (run.agent.failed or run.agent.finished)
