"""A run: a level, and all that an agent has learned in it. It needs no window."""

import copy
from typing import Any

import numpy as np

from gridsim.jit import compile_for
from gridsim.learning.agent import FORCED, NO_ACTION, Agent, Algorithm
from gridsim.learning.algorithms import algorithm_named
from gridsim.learning.checks import Grade
from gridsim.learning.history import History, log_episode, new_log
from gridsim.learning.loop import Loop, Progress, Schedule, StepRecord, Stop, Tally, decayed, loop_for
from gridsim.learning.outdated import NOTHING_OUTDATED
from gridsim.learning.snapshot import Mark, MarkKind, Snapshot
from gridsim.world import chance
from gridsim.world.level import Level
from gridsim.world.moves import draw_start
from gridsim.world.transitions import Floats, build_world, episode_starts, require_a_start, step_limit

FOR_EVER = 2**62
NOWHERE = -1

_compiled_loops: dict[str, Loop] = {}


class Halt(Exception):
    """The run has stopped short, and its snapshot says why."""


class Run:
    """It changes in two ways only: `advance` takes steps, and `edit` changes the level between them."""

    replayable = True
    """All of its state is here, so it can be copied, saved and rewound."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.algorithm = self._algorithm_for(level)
        self.world = build_world(level, level.stage_at(0))
        self.rng = chance.seeded(level.settings.seed)
        self.table = self._first_table()
        self.memory = self.algorithm.new_memory(self.table, level.settings)
        self.tally = Tally(np.zeros(self.table.shape, np.int64), np.zeros(len(self.table), np.int64), new_log())
        self.progress = Progress(NOWHERE, 0, 0, 0, 0.0, level.settings.alpha, level.settings.epsilon)
        self.last_step: StepRecord | None = None
        self.edits: list[tuple[int, Level]] = []
        self.marks: list[Mark] = []
        self.grades: list[Grade] = []
        self.outdated = NOTHING_OUTDATED
        self._settle()

    @property
    def steps(self) -> int:
        return self.progress.steps

    @property
    def episodes(self) -> int:
        return self.progress.episodes

    @property
    def history(self) -> History:
        return History.of(self.tally.log, self.episodes)

    def advance(
        self, steps: int = FOR_EVER, episodes: int = FOR_EVER, *, action: int | None = None, until: int = 0
    ) -> None:
        """Learns for that many more steps or episodes, or until a move has one of the events in `until`.

        `action` forces the first action.
        """
        last_step, last_episode = self.steps + min(steps, FOR_EVER), self.episodes + min(episodes, FOR_EVER)
        while self.steps < last_step and self.episodes < last_episode:
            require_a_start(self.world)
            if action is not None:
                self.progress, action = self.progress._replace(action=action, why=FORCED), None
            next_change = next((step for step in self.level.change_steps if step > self.steps), last_step)
            stop = Stop(min(last_step, next_change), last_episode, until)
            self.progress, self.last_step = self.compiled_loop()(*self._loop_arguments(stop))
            if self.steps in self.level.change_steps:
                self._change_world(self.level)
            if self.last_step.move.events & until:
                return

    def edit(self, level: Level) -> None:
        """Carries on in another level, or with other settings, keeping what was learned."""
        algorithm = self._algorithm_for(level)
        before, self.level = self.level, level
        self.edits.append((self.steps, level))
        if level.settings.alpha != before.settings.alpha:
            self.progress = self.progress._replace(alpha=level.settings.alpha)
        if level.settings.epsilon != before.settings.epsilon:
            self.progress = self.progress._replace(epsilon=level.settings.epsilon)
        if algorithm is not self.algorithm:
            self.algorithm, self.memory = algorithm, algorithm.new_memory(self.table, level.settings)
        if level.settings != before.settings:
            self._mark("settings")
        if level.same_world(before):
            self._settle()
        else:
            self._change_world(before)

    def anew(self, level: Level) -> "Run":
        """The same kind of agent, knowing nothing."""
        return Run(level)

    def survives(self, level: Level) -> bool:
        """Whether to `edit`, or start `anew` so that a level drawn before Run runs as if it had been opened."""
        return self.steps > 0

    def close(self) -> None:
        """Lets go of anything outside this process."""

    def snapshot(self, *, frozen: bool = True) -> Snapshot:
        """The run as it stands. Unless `frozen`, its tables are the run's own, and go on changing."""
        tables = self.table, self.tally.visits, self.tally.endings
        q, visits, endings = copy.deepcopy(tables) if frozen else tables
        return Snapshot(
            level=self.level,
            world=self.world,
            q=q,
            visits=visits,
            endings=endings,
            progress=self.progress,
            last_step=self.last_step,
            history=self.history,
            marks=tuple(self.marks),
            grades=self.grades,
            outdated=self.outdated,
        )

    def copy(self) -> "Run":
        """One that goes its own way. Levels and worlds never change, so they are shared."""
        shared = [self.level, self.world, self.algorithm, *(level for _step, level in self.edits)]
        return copy.deepcopy(self, {id(each): each for each in shared})

    def compiled_loop(self) -> Loop:
        """Takes a second or two the first time on a machine, and a moment the first time in a process."""
        name = f"{self.algorithm.name}-{self.table.shape[1]}"
        if name not in _compiled_loops:
            examples = self._loop_arguments(Stop(0, 0, 0))
            _compiled_loops[name] = compile_for(loop_for(self.algorithm), name, *examples)
        return _compiled_loops[name]

    def _loop_arguments(self, stop: Stop) -> tuple[Any, ...]:
        now, actions = self.progress, tuple(range(self.table.shape[1]))
        agent = Agent(self.table, actions, now.alpha, self.level.settings.gamma, now.epsilon, self.rng, self.memory)
        return self.world, agent, self._schedule, self.tally, now, stop

    def _algorithm_for(self, level: Level) -> Algorithm:
        return algorithm_named(level.settings.algorithm)

    def _mark(self, kind: MarkKind) -> None:
        """A drag makes many changes, and one mark."""
        if self.marks and self.marks[-1][1:] == (self.episodes, kind):
            self.marks.pop()
        self.marks.append(Mark(self.steps, self.episodes, kind))

    def _first_table(self) -> Floats:
        settings, shape = self.level.settings, self.world.reward.shape
        if settings.initial_q == "random":
            table = np.random.RandomState(np.random.PCG64(settings.seed)).uniform(0, 0.01, shape)
        else:
            table = np.full(shape, float(settings.initial_q))
        table[self.world.terminal] = 0
        return table

    def _change_world(self, before: Level) -> None:
        old, self.world = self.world, build_world(self.level, self.level.stage_at(self.steps))
        self._mark("map")
        if (before.shape, before.rules.stay) != (self.level.shape, self.level.rules.stay):
            self._carry_over(before.shape)
        else:
            self.outdated = self.outdated.after_change(old, self.world, self.tally.visits)
            if (opened := old.terminal & ~self.world.terminal).any():
                self.table[opened] = self._first_table()[opened]
        self.table[self.world.terminal] = 0
        state = self.progress.state
        if state != NOWHERE and (self.world.wall[state] or self.world.terminal[state]):
            self.progress = self.progress._replace(state=NOWHERE)
        self._settle()

    def _carry_over(self, old_shape: tuple[int, int]) -> None:
        """Moves what was learned into tables of the new size."""

        def carried(old: Any, new: Any) -> Any:
            source, target = old.reshape(*old_shape, -1), new.reshape(*self.level.shape, -1)
            shared = tuple(slice(min(sizes)) for sizes in zip(source.shape, target.shape, strict=True))
            target[shared] = source[shared]
            return new

        self.table = carried(self.table, self._first_table())
        visits = carried(self.tally.visits, np.zeros(self.table.shape, np.int64))
        endings = carried(self.tally.endings, np.zeros(len(self.table), np.int64))
        self.tally = Tally(visits, endings, self.tally.log)
        self.memory = self.algorithm.new_memory(self.table, self.level.settings)
        row, col = divmod(self.progress.state, old_shape[1])
        state = row * self.world.cols + col if self.level.contains((row, col)) else NOWHERE
        self.progress = self.progress._replace(state=state, action=NO_ACTION)
        self.last_step, self.outdated = None, NOTHING_OUTDATED

    def _settle(self) -> None:
        """Brings the schedule up to date, and gives the agent a start if it needs one."""
        settings, world, now = self.level.settings, self.world, self.progress
        starts, max_steps = episode_starts(world, settings), step_limit(world, settings)
        self._schedule = Schedule(starts, max_steps, settings.alpha_decay, settings.epsilon_decay)
        under_way = now.steps > now.episode_began
        if len(starts) and now.state != NOWHERE and (under_way or now.state in starts):
            return
        if under_way:
            log_episode(self.tally.log, now.episodes, now.episode_return, now.steps)
            alpha, epsilon = decayed(now.alpha, settings.alpha_decay), decayed(now.epsilon, settings.epsilon_decay)
            now = Progress(NOWHERE, now.steps, now.episodes + 1, now.steps, 0.0, alpha, epsilon)
        state = draw_start(starts, self.rng) if len(starts) else NOWHERE
        self.progress = now._replace(state=state, action=NO_ACTION)
