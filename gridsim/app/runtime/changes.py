"""What each change does to a timeline."""

from collections.abc import Callable

from gridsim.app.runtime.messages import Change, Explore, Place, Replace, Reset, Revert
from gridsim.runs.timeline import Timeline
from gridsim.world.level import Level
from gridsim.world.transitions import build_world

_EXPLORING_STEPS_PER_CELL = 500
_MOST_EXPLORING_STEPS = 20_000_000


def replaced_by(timeline: Timeline, change: Change) -> tuple[Timeline, Timeline | None]:
    """The timeline to make the change in, and the one to keep for Undo if that would cut any of it off."""
    match change:
        case Reset():
            return timeline.restarted(change.level), timeline
        case Replace():
            return change.timeline, timeline
        case Revert():
            # It was sent earlier, so it is done. If it failed, it gave up nothing.
            earlier = change.reply.result() if change.reply and not change.reply.exception() else None
            if earlier:
                return earlier, timeline
            timeline.seek(timeline.last_step)
            return timeline, None
    return timeline, timeline.copy() if timeline.future or isinstance(change, Explore) else None


def ending_in(timeline: Timeline, level: Level, *, branching: bool) -> Timeline:
    """A level drawn before the first step runs just as if it had been opened."""
    run = timeline.run
    if timeline.span.last_level is level and not (branching and timeline.future):
        return timeline
    untouched = not run.steps and (run.agent.copyable or level.settings.seed != run.level.settings.seed)
    if untouched or not run.agent.can_continue_in(build_world(level, level.stage_at(run.steps))):
        return timeline.restarted(level)
    timeline.change(level)
    return timeline


def act_on(timeline: Timeline, change: Change, take_steps: Callable[[int], object]) -> None:
    """What a change does besides setting the level. A driven step is left to the runner, which shows it in parts."""
    if isinstance(change, Place):
        timeline.change(change.state)
    elif isinstance(change, Explore):
        timeline.change(change.level.with_settings(epsilon=1.0, epsilon_decay=1.0, random_starts=True, max_steps=100))
        try:
            take_steps(min(_EXPLORING_STEPS_PER_CELL * len(timeline.run.world.standable), _MOST_EXPLORING_STEPS))
        finally:
            timeline.change(change.level)
