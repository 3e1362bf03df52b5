"""Leaving the evaluator samples of a run to grade."""

from gridsim.agents.progress import Progress
from gridsim.app.runtime.evaluator import Evaluator, Sample
from gridsim.diagnosis.grading import gradable_checkpoints
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import Floats


def sample_now(evaluator: Evaluator, run: Run, *, awaited: bool) -> None:
    evaluator.grade(_sample(run, run.progress, run.agent.policy(), run.agent.values(), awaited=awaited))


def sample_the_past(evaluator: Evaluator, timeline: Timeline) -> None:
    """A run that was made without a window has checkpoints, but no grades yet."""
    run = timeline.run
    if run.grades:
        return
    for each in gradable_checkpoints(timeline):
        evaluator.grade(_sample(run, each.progress, run.policy_at(each), each.values, awaited=False))


def _sample(run: Run, at: Progress, arrows: ActionSets, values: Floats, *, awaited: bool) -> Sample:
    agent = run.agent.describe()
    gamma, follows = agent.settings.gamma, agent.learns != "optimal"
    return Sample(at.steps, at.episodes, run.world, gamma, arrows, values, follows, run.lineage, awaited)
