"""A run: a level, and all that an agent has learned in it. It needs no window."""

import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.jit import compile_for
from gridsim.learning.agent import FORCED, NO_ACTION, NO_UPDATE, Agent, Extras, tidied
from gridsim.learning.algorithm import Algorithm, arrays_in_use
from gridsim.learning.algorithms import algorithm_named
from gridsim.learning.checkpoint import Checkpoint
from gridsim.learning.checks import Grade
from gridsim.learning.history import KEPT_EPISODES, History, Log, log_episode, new_log, with_room_for
from gridsim.learning.loop import Loop, Progress, Schedule, StepRecord, Stop, Tally, loop_for
from gridsim.learning.outdated import NOTHING_OUTDATED
from gridsim.learning.snapshot import Mark, MarkKind, Snapshot
from gridsim.world import chance
from gridsim.world.level import Level
from gridsim.world.moves import draw_start
from gridsim.world.schema import Settings
from gridsim.world.transitions import Floats, build_world, episode_starts, require_a_start, step_limit

FOR_EVER = 2**62
NOWHERE = -1
_MOST_MARKS = 200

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
        self._log, self.estimates = new_log(), np.zeros(0)
        self._prepared_for: object = None
        self.tally: Tally
        self.start_over(level.settings.seed)

    def start_over(self, seed: int) -> None:
        """As a new run with that seed would begin, but quicker, for an experiment that makes thousands."""
        settings = self.level.settings
        self.world, self.rng = build_world(self.level, self.level.stage_at(0)), chance.seeded(seed)
        self._allocate(self._first_table(seed))
        if self._log.bin_ended_at[0]:
            self._empty_the_bins()
        self.progress = Progress(NOWHERE, 0, 0, 0, 0.0, settings.alpha, settings.epsilon)
        self.last_step: StepRecord | None = None
        self.marks: tuple[Mark, ...] = ()
        self.grades: list[Grade] = []
        self.outdated = NOTHING_OUTDATED
        self._settle()

    @property
    def settings(self) -> Settings:
        return self.level.settings

    @property
    def steps(self) -> int:
        return self.progress.steps

    @property
    def episodes(self) -> int:
        return self.progress.episodes

    @property
    def is_small(self) -> bool:
        """Its tables can be copied for every frame."""
        return self.table.size <= 40_000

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
                if not 0 <= action < self.table.shape[1]:
                    raise GridsimError(_("This level has no such action."))
                self.progress, action = self.progress._replace(action=action, why=FORCED), None
                self._mark("hand")
            next_change = next((step for step in self.level.change_steps if step > self.steps), last_step)
            self.make_room_in_the_log(self.episodes + 1)
            log_is_full_at = len(self._log.returns) if len(self._log.returns) < KEPT_EPISODES else FOR_EVER
            stop = Stop(min(last_step, next_change), min(last_episode, log_is_full_at), until)
            self.progress, self.last_step = self.compiled_loop()(*self._loop_arguments(stop))
            if self.steps in self.level.change_steps:
                self._change_world(self.level)
            if self.last_step.move.events & until:
                return

    def edit(self, level: Level) -> None:
        """Carries on in another level, or with other settings, keeping what was learned."""
        algorithm = self._algorithm_for(level)
        before, self.level = self.level, level
        if level.settings.alpha != before.settings.alpha:
            self.progress = self.progress._replace(alpha=level.settings.alpha)
        if level.settings.epsilon != before.settings.epsilon:
            self.progress = self.progress._replace(epsilon=level.settings.epsilon)
        if algorithm is not self.algorithm:
            self.progress = self.progress._replace(action=NO_ACTION)
        if algorithm is not self.algorithm or ("n" in algorithm.extras and level.settings.n != before.settings.n):
            self.algorithm, self.memory = algorithm, algorithm.new_memory(self.table, level.settings)
            self.last_step = None
        if level.settings != before.settings:
            self._mark("settings")
        if level.same_world(before):
            self._settle()
        else:
            self._change_world(before)

    def place(self, state: int) -> None:
        """Puts the agent on another cell, in the same episode."""
        if state in self.world.standable:
            self.progress, self.last_step = self.progress._replace(state=state, action=NO_ACTION), None
            self.algorithm.break_off(self.memory, self.table, np.zeros(len(self.table), bool))
            self._mark("hand")

    def checkpoint(self) -> Checkpoint:
        arrays = {name: array.copy() for name, array in self._arrays().items() if name not in ("visits", "endings")}
        counts = np.uint32 if self.steps < 2**32 else np.int64  # half the room, while no count can be larger
        arrays |= {"visits": self.tally.visits.astype(counts), "endings": self.tally.endings.astype(counts)}
        return Checkpoint(self.level, self.progress, self.last_step, self.marks, self.outdated, arrays)

    def restore(self, checkpoint: Checkpoint) -> None:
        """The log of episodes stays: what a checkpoint has not come to yet is written again, the same, on the way."""
        level = self.level = checkpoint.level
        self.progress, self.last_step = checkpoint.progress, checkpoint.last_step
        self.marks, self.outdated = checkpoint.marks, checkpoint.outdated
        self.algorithm, self.world = self._algorithm_for(level), build_world(level, level.stage_at(self.steps))
        self._allocate(np.zeros(self.world.reward.shape))
        self._empty_the_bins()
        self.make_room_in_the_log(self.episodes)
        if "memory.entry_count" in checkpoint.arrays:
            self.memory.entry_count[:] = checkpoint.arrays["memory.entry_count"]
        for name, array in self._arrays().items():
            if name in checkpoint.arrays:
                array[:] = checkpoint.arrays[name]

    def make_room_in_the_log(self, episodes: int) -> None:
        self._log = with_room_for(self._log, episodes)
        if self._log is not self.tally.log:
            self.tally = self.tally._replace(log=self._log)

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
            settings=self.settings,
            world=self.world,
            q=q,
            visits=visits,
            endings=endings,
            progress=self.progress,
            last_step=self.last_step,
            history=self.history,
            marks=self.marks,
            grades=self.grades,
            outdated=self.outdated,
            telling=self.algorithm.tell(self.last_step.update if self.last_step else NO_UPDATE),
            touched=self.algorithm.touched(self.memory) if self.last_step else [],
        )

    def copy(self) -> "Run":
        """One that goes its own way. Levels and worlds never change, so they are shared."""
        shared = [self.level, self.world, self.algorithm]
        return copy.deepcopy(self, {id(each): each for each in shared})

    def compiled_loop(self) -> Loop:
        """Takes a second or two the first time on a machine, and a moment the first time in a process."""
        name = f"{self.algorithm.name}-{self.table.shape[1]}"
        if name not in _compiled_loops:
            examples = self._loop_arguments(Stop(0, 0, 0))
            _compiled_loops[name] = compile_for(loop_for(self.algorithm), name, *examples)
        return _compiled_loops[name]

    def _loop_arguments(self, stop: Stop) -> tuple[Any, ...]:
        settings, now = self.level.settings, self.progress
        if self._prepared_for != (key := (self.level, self.level.stage_at(self.steps))):
            starts, limit = episode_starts(self.world, settings), step_limit(self.world, settings)
            self._schedule = Schedule(starts, limit, settings.alpha_decay, settings.epsilon_decay)
            self._extras = Extras(settings.n, settings.lambda_, settings.planning_steps, settings.kappa)
            self._prepared_for, self._actions = key, tuple(range(self.table.shape[1]))
        agent = Agent(
            self.table, self._actions, now.alpha, settings.gamma, now.epsilon, self.rng, self.memory, self._extras
        )
        return self.world, agent, self._schedule, self.tally, now, stop

    def _allocate(self, table: Floats) -> None:
        self.table, self.memory = table, self.algorithm.new_memory(table, self.level.settings)
        self.tally = Tally(np.zeros(table.shape, np.int64), np.zeros(len(table), np.int64), self._log, self.estimates)

    def _empty_the_bins(self) -> None:
        for bins in self._log[2:]:
            bins[:] = 0

    def _arrays(self) -> dict[str, NDArray[Any]]:
        """All that the loop writes to, but for the log's first million episodes."""
        arrays = {"q": self.table, "visits": self.tally.visits, "endings": self.tally.endings, "rng": self.rng}
        if self.episodes > KEPT_EPISODES:
            arrays |= {f"log.{name}": getattr(self.tally.log, name) for name in Log._fields[2:]}
        return arrays | {f"memory.{name}": array for name, array in arrays_in_use(self.memory).items()}

    def _algorithm_for(self, level: Level) -> Algorithm:
        return algorithm_named(level.settings.algorithm)

    def _mark(self, kind: MarkKind) -> None:
        """A drag makes many changes, and one mark."""
        earlier = self.marks[:-1] if self.marks and self.marks[-1][1:] == (self.episodes, kind) else self.marks
        self.marks = (*earlier[-_MOST_MARKS:], Mark(self.steps, self.episodes, kind))

    def _first_table(self, seed: int) -> Floats:
        settings, shape = self.level.settings, self.world.reward.shape
        if settings.initial_q == "random":
            table = np.random.RandomState(np.random.PCG64(seed)).uniform(0, 0.01, shape)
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
                self.table[opened] = self._first_table(self.level.settings.seed)[opened]
        self.table[self.world.terminal] = 0
        cleared = self.world.terminal | (old.terminal if before.shape == self.level.shape else False)
        self.algorithm.break_off(self.memory, self.table, cleared)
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

        old_table, old = self.table, self.tally
        self._allocate(carried(old_table, self._first_table(self.level.settings.seed)))
        carried(old.visits, self.tally.visits)
        carried(old.endings, self.tally.endings)
        row, col = divmod(self.progress.state, old_shape[1])
        state = row * self.world.cols + col if self.level.contains((row, col)) else NOWHERE
        self.progress = self.progress._replace(state=state, action=NO_ACTION)
        self.last_step, self.outdated = None, NOTHING_OUTDATED

    def _settle(self) -> None:
        """Gives the agent a start if it needs one."""
        settings, world, now = self.level.settings, self.world, self.progress
        starts = episode_starts(world, settings)
        under_way = now.steps > now.episode_began
        if len(starts) and now.state != NOWHERE and (under_way or now.state in starts):
            return
        if under_way:
            self.make_room_in_the_log(now.episodes + 1)
            log_episode(self.tally.log, now.episodes, now.episode_return, now.steps)
            self.estimates[now.episodes : now.episodes + 1] = self.table[world.starts[:1]].max(initial=-np.inf)
            alpha, epsilon = tidied(now.alpha * settings.alpha_decay), tidied(now.epsilon * settings.epsilon_decay)
            now = Progress(NOWHERE, now.steps, now.episodes + 1, now.steps, 0.0, alpha, epsilon)
        state = draw_start(starts, self.rng) if len(starts) else NOWHERE
        self.progress = now._replace(state=state, action=NO_ACTION)
