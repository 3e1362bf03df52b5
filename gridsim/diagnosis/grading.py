"""Grades for a run that was made without a window, and so has checkpoints but no grades."""

from typing import TYPE_CHECKING

from gridsim.runs.checkpoint import Checkpoint
from gridsim.runs.grades import Grade, finite_or_none
from gridsim.runs.timeline import Timeline

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution


def gradable_checkpoints(timeline: Timeline) -> list[Checkpoint]:
    """Those of the map and the settings now in force, as only they have the same answer key."""
    level, stage = timeline.run.level, timeline.run.level.stage_at(timeline.run.steps)
    return [
        each
        for each in timeline.checkpoints
        if each.arrays and each.level is level and level.stage_at(each.steps) == stage
    ]


def grade_checkpoints(timeline: Timeline, solution: "Solution", truth: "Solution") -> list[Grade]:
    """For a chart of the share of right arrows, or of the error. It is not asked whether they are optimal."""
    return [
        Grade(
            each.steps,
            each.progress.episodes,
            solution.share_right(timeline.run.policy_at(each)),
            optimal=False,
            error=finite_or_none(truth.error_of(each.values)),
        )
        for each in gradable_checkpoints(timeline)
    ]
