"""What `--agent` does in `gridsim train`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from gridsim.errors import GridsimError
from gridsim.runs.run import Run
from gridsim.student.advice import Advice
from gridsim.world.level import Level
from gridsim.world.settings import OF_THE_RUN, RATES

if TYPE_CHECKING:
    from gridsim.student.agent import StudentAgent

_PATIENCE = 3


def student_run(
    level: Level, path: Path, checking: bool, given: dict[str, Any], *, may_choose_level: bool = False
) -> Run:
    from gridsim.student.agent import AgentFile  # here, so that other runs start without it

    if unusable := given.keys() - {each.name for each in (*RATES, *OF_THE_RUN)}:
        raise GridsimError(f"--{min(unusable).replace('_', '-')} has no effect on your own agent.")
    file = AgentFile(path, {each.name: level.settings[each.name] for each in RATES if each.name in given}, checking)
    run = file.run_on(level, may_choose_level=may_choose_level, settings=given)
    advice_for(run)
    agent = run.agent.describe()
    if unusable := given.keys() - {each.name for each in agent.parameters}:
        run.agent.close()
        raise GridsimError(f"{agent.title} has no argument for --{min(unusable)}. docs/your-agent.md lists the names.")
    return run


def advice_for(run: Run) -> list[Advice] | None:
    if not (agent := _own_agent(run)):
        return None
    if agent.failed:
        raise GridsimError(str(agent.all_advice()[0]))
    return agent.all_advice()


def can_go_on(run: Run, seconds: float, said: set[Advice]) -> bool:
    """A broken agent can take very long, so after a few seconds what is wrong with it is said at once."""
    if not (agent := _own_agent(run)):
        return True
    if seconds > _PATIENCE:
        for advice in {each for each in agent.all_advice() if each.severity in ("difference", "hint")} - said:
            said.add(advice)
            print(f"{advice}\nStill running. Ctrl+C stops it and reports.", file=sys.stderr)
    return not (agent.failed or agent.finished)


def _own_agent(run: Run) -> "StudentAgent | None":
    return None if run.agent.copyable else cast("StudentAgent", run.agent)
