"""A run: a level, an agent, and how far it has come. It needs no window."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.agents.agent import Agent, AgentFactory
from gridsim.agents.kinds import built_in_agent, require_room
from gridsim.agents.progress import (
    KEPT_EPISODES,
    Log,
    Progress,
    Schedule,
    Statistics,
    Stop,
    new_log,
    next_episode,
    with_room_for,
)
from gridsim.agents.schedules import alpha_decay, epsilon_decay
from gridsim.agents.transition import FORCED, NO_ACTION, StepRecord
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.runs.checkpoint import Checkpoint
from gridsim.runs.copies import Copier
from gridsim.runs.grades import Grade
from gridsim.runs.history import History
from gridsim.runs.outdated import NOTHING_OUTDATED
from gridsim.runs.snapshot import Mark, MarkKind, Snapshot
from gridsim.world.carrying_over import carried_over, same_states, state_after
from gridsim.world.level import Level
from gridsim.world.moves import sample_start
from gridsim.world.rng import seeded
from gridsim.world.settings import Settings
from gridsim.world.tables import ActionSets, greedy_sets
from gridsim.world.transitions import Floats, World, build_world, episode_starts, require_a_start, step_limit

FOR_EVER = 2**62
NOWHERE = -1
_MOST_MARKS = 200
_BINS = Log._fields[2:]


class Halt(Exception):
    """The agent has stopped the run short, and its report says why."""


class Diverged(Halt, GridsimError):
    """The agent's weights have blown up. A hint says what to do."""

    def __init__(self, run: "Run") -> None:
        message = _(
            "{agent}'s weights blew up at step {steps}, so it stopped there. Try other features, or a lower rate."
        )
        super().__init__(message.format(agent=_(run.agent.describe().title), steps=f"{run.steps:,}"))


class Run:
    """It changes in two ways only: `advance` takes steps, and `edit` or `place` changes something between them."""

    def __init__(self, level: Level, make_agent: AgentFactory = built_in_agent) -> None:
        self._copier = Copier()
        self.level, self._make_agent = level, make_agent
        self.log, self.estimates = new_log(), np.zeros(0)
        self._scheduled: tuple[object, Schedule] | None = None
        self.start_over(level.settings.seed)

    def start_over(self, seed: int) -> None:
        """As a new run with that seed would begin, but quicker, for an experiment that makes thousands."""
        self._copier.tables_change()
        settings = Settings(**self.level.settings.changed | {"seed": seed})
        self.world, self.rng = build_world(self.level, self.level.stage_at(0)), seeded(seed)
        self.agent = self._new_agent(settings)
        self._reset_the_counts()
        self.progress = Progress(NOWHERE, 0, 0, 0, 0.0, settings.alpha, settings.epsilon)
        self.last_step: StepRecord | None = None
        self.marks: tuple[Mark, ...] = ()
        self.grades: tuple[Grade, ...] = ()
        self.lineage = object()
        """Stays the same for as long as the run's past does: a branch replaces it."""
        self.outdated = NOTHING_OUTDATED
        self._ensure_a_state()

    @property
    def q(self) -> Floats:
        return self.agent.q_values()

    @property
    def steps(self) -> int:
        return self.progress.steps

    @property
    def episodes(self) -> int:
        return self.progress.episodes

    @property
    def history(self) -> History:
        return History.of(self.log, self.episodes)

    def advance(
        self, steps: int = FOR_EVER, episodes: int = FOR_EVER, *, action: int | None = None, until: int = 0
    ) -> None:
        """Learns for that many more steps or episodes, or until a move has one of the events in `until`.

        `action` forces the first action.
        """
        self._copier.tables_change()
        last_step, last_episode = self.steps + min(steps, FOR_EVER), self.episodes + min(episodes, FOR_EVER)
        while self.steps < last_step and self.episodes < last_episode:
            require_a_start(self.world)
            if self.agent.diverged:  # only now, so that a replay can come to that step
                raise Diverged(self)
            if action is not None:
                if not 0 <= action < self.world.actions:
                    raise GridsimError(_("This level has no such action."))
                self.progress, action = self.progress._replace(action=action, reason=FORCED), None
                self._mark("hand")
            self.log = with_room_for(self.log, self.episodes + 1)
            log_is_full_at = len(self.log.returns) if len(self.log.returns) < KEPT_EPISODES else FOR_EVER
            next_change = next((step for step in self.level.change_steps if step > self.steps), last_step)
            stop = Stop(min(last_step, next_change), min(last_episode, log_is_full_at), until)
            self.progress, record = self.agent.run_loop(*self._loop_arguments(stop))
            self.last_step = record or self.last_step
            if record and self.steps in self.level.change_steps:
                self._change_world(self.level)
            if self.agent.wants_to_halt():
                raise Halt
            if record and record.move.events & until:
                return

    def expect_many_steps(self) -> None:
        if len(self.world.starts):
            self.agent.expect_many_steps(*self._loop_arguments(Stop(0, 0, 0)))

    def edit(self, level: Level) -> None:
        """Carries on in another level, or with other settings, keeping what was learned."""
        require_room(level)
        self._copier.tables_change()
        before, self.level = self.level, level
        old, new = before.settings, level.settings
        if not self.agent.can_take(new):
            earlier, self.agent, self.last_step = self.agent, self._new_agent(new), None
            if not earlier.diverged:
                self.agent.start_from(earlier.q_values())
        elif self.agent.configure(new) or new.exploration != old.exploration:
            self.last_step = None
        self.agent.follow(level)
        self.progress = self.progress._replace(
            **{key: new[key] for key in ("alpha", "epsilon") if new[key] != old[key]}
        )
        if (new.algorithm, new.exploration) != (old.algorithm, old.exploration):
            self.progress = self.progress._replace(action=NO_ACTION)
        if new != old or (self.agent.describe().learns == "drawn" and not level.same_policy(before)):
            self._mark("settings")
        if level.same_world(before) and level.origin == before.origin:
            self._ensure_a_state()
        else:
            self._change_world(before)

    def place(self, state: int) -> None:
        """Puts the agent on another cell, in the same episode."""
        if state in self.world.standable:
            self.progress, self.last_step = self.progress._replace(state=state, action=NO_ACTION), None
            self._copier.tables_change()
            self.agent.on_interrupt()
            self._mark("hand")

    def anew(self, level: Level, **own_settings: float) -> "Run":
        """The same kind of agent, knowing nothing."""
        return Run(level, self.agent.factory(**own_settings))

    def checkpoint(self, *, packed: bool = True) -> Checkpoint:
        """Unless its counts are `packed` into the least room, it shares its large tables with a snapshot made now."""
        copy = self._copier.copy
        arrays = {name: copy(name, array) for name, array in (self.agent.arrays() | self._other_arrays()).items()}
        for name, array in arrays.items() if packed else ():
            self._copier.replace_in_the_background(name, array)
        for name, counts in self._counts().items():
            arrays[name] = copy(name, counts, np.min_scalar_type(counts.max()) if packed else self._count_type)
        return Checkpoint(self.level, self.progress, self.last_step, self.marks, self.outdated, arrays)

    def restore(self, checkpoint: Checkpoint) -> None:
        """The log of episodes stays: what a checkpoint has not come to yet is written again, the same, on the way."""
        self._copier.tables_change()
        if checkpoint.level is not self.level:
            self._copier = Copier()  # without spare memory, to leave room for the other world
        level = self.level = checkpoint.level
        self.progress, self.last_step = checkpoint.progress, checkpoint.last_step
        self.marks, self.outdated = checkpoint.marks, checkpoint.outdated
        self.world = build_world(level, level.stage_at(self.steps))
        self._reset_the_counts()  # first, as the old ones are freed and the new ones take no memory yet
        self.agent = self._new_agent(level.settings)
        self.agent.load(checkpoint.arrays)
        self.log = with_room_for(self.log, self.episodes)
        for name, array in (self._other_arrays() | self._counts()).items():
            array[:] = checkpoint.arrays[name]

    def policy_at(self, checkpoint: Checkpoint) -> ActionSets:
        """Of an earlier moment in the same level."""
        return greedy_sets(checkpoint.arrays["q"]) if self.agent.describe().has_q else self.agent.policy()

    def copy(self) -> "Run":
        """One that goes its own way."""
        twin = Run(self.level, self._make_agent)
        twin.log, twin.grades = Log._make(array.copy() for array in self.log), self.grades
        twin.restore(self.checkpoint())
        return twin

    def snapshot(self, *, frozen: bool = True) -> Snapshot:
        """The run as it stands. Unless `frozen`, its tables are the run's own, and go on changing."""
        if not self.agent.copyable:  # a person's own table is read when it suits their process
            self._copier.tables_change()
        copy = self._copier.copy if frozen else lambda name, table, narrower=None: table
        agent, record = self.agent.describe(), self.last_step
        return Snapshot(
            level=self.level,
            world=self.world,
            agent=agent,
            q=copy("q", self.q),
            followed=self.agent.policy() if agent.learns == "drawn" else None,
            visits=copy("visits", self.visits, self._count_type),
            endings=copy("endings", self.endings, self._count_type),
            progress=self.progress,
            last_step=record,
            history=self.history,
            marks=self.marks,
            grades=self.grades,
            lineage=self.lineage,
            outdated=self.outdated,
            highlights=self.agent.highlights() if record else [],
            chances=self.agent.chances(record.transition) if record else (),
            approximation=self.agent.approximation(record),
            diverged=self.agent.diverged,
        )

    def _new_agent(self, settings: Settings) -> Agent:
        agent = self._make_agent(self.world, settings, self.rng)
        agent.follow(self.level)
        return agent

    def _loop_arguments(self, stop: Stop) -> tuple[World, Any, Schedule, Statistics, Progress, Stop]:
        return self.world, self.rng, self._schedule(), self._statistics(), self.progress, stop

    def _schedule(self) -> Schedule:
        key, settings = (self.level, self.level.stage_at(self.steps)), self.level.settings
        if self._scheduled is None or self._scheduled[0] != key:  # counting a large map's cells takes a while
            starts, limit = episode_starts(self.world, settings), step_limit(self.world, settings)
            self._scheduled = key, Schedule(starts, limit, alpha_decay(settings), epsilon_decay(settings))
        return self._scheduled[1]

    def _statistics(self) -> Statistics:
        first_start = int(self.world.starts[0]) if len(self.world.starts) else 0
        return Statistics(self.visits, self.endings, self.log, self.agent.q_values(first_start), self.estimates)

    def _reset_the_counts(self) -> None:
        self.visits, self.endings = (
            np.zeros(self.world.reward.shape, np.int64),
            np.zeros(self.world.space.size, np.int64),
        )
        if self.log.bin_ended_at[0]:
            for name in _BINS:
                getattr(self.log, name)[:] = 0

    @property
    def _count_type(self) -> type[np.integer[Any]]:
        """For copies, which take half the room while no count can be too large for that."""
        return np.int32 if self.steps < 2**31 else np.int64

    def _counts(self) -> dict[str, NDArray[Any]]:
        return {"visits": self.visits, "endings": self.endings}

    def _other_arrays(self) -> dict[str, NDArray[Any]]:
        bins = _BINS if self.episodes > KEPT_EPISODES else ()
        return {"rng": self.rng} | {f"log.{name}": getattr(self.log, name) for name in bins}

    def _mark(self, kind: MarkKind) -> None:
        """A drag makes many changes, and one mark."""
        earlier = self.marks[:-1] if self.marks and self.marks[-1][1:] == (self.episodes, kind) else self.marks
        self.marks = (*earlier[-_MOST_MARKS:], Mark(self.steps, self.episodes, kind))

    def _change_world(self, before: Level) -> None:
        old, self.world = self.world, build_world(self.level, self.level.stage_at(self.steps))
        new, shift = self.world, (self.level.origin[0] - before.origin[0], self.level.origin[1] - before.origin[1])
        self._mark("map")
        self.agent.change_world(new, shift, visits := self.visits)
        state = self.progress.state
        if same_states(old, new, shift):
            self.outdated = self.outdated.after_change(old, new, self.visits)
        else:
            self.visits = carried_over(self.visits, old, np.zeros(new.reward.shape, np.int64), new, shift, visits)
            self.endings = carried_over(self.endings, old, np.zeros(new.space.size, np.int64), new, shift, visits)
            moved = None if state == NOWHERE else state_after(state, old, new, shift)
            state = NOWHERE if moved is None else moved
            self.progress = self.progress._replace(action=NO_ACTION)
            self.last_step, self.outdated = None, NOTHING_OUTDATED
        blocked = state == NOWHERE or new.wall[state] or new.terminal[state]
        self.progress = self.progress._replace(state=NOWHERE if blocked else state)
        self._ensure_a_state()

    def _ensure_a_state(self) -> None:
        """Gives the agent a start if it needs one, which cuts short any episode under way."""
        now, starts = self.progress, episode_starts(self.world, self.level.settings)
        under_way = now.steps > now.episode_began
        if len(starts) and now.state != NOWHERE and (under_way or now.state in starts):
            return
        start = sample_start(starts, self.rng) if len(starts) else NOWHERE
        if under_way:
            self.log = with_room_for(self.log, now.episodes + 1)
            now = next_episode(self._statistics(), self._schedule(), now, start)
        self.progress = now._replace(state=start, action=NO_ACTION)
