"""A run with its past. Any moment is a checkpoint, and a replay of the steps and changes that followed it."""

import bisect
import copy
import itertools
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from gridsim.agents.progress import Log
from gridsim.runs.checkpoint import Checkpoint
from gridsim.runs.grades import next_check
from gridsim.runs.history import Curve, History
from gridsim.runs.run import FOR_EVER, Run
from gridsim.runs.snapshot import Mark
from gridsim.world.level import Level

MOST_BYTES = 200 * 10**6
_CHECKPOINTS_PER_DOUBLING = 64
_CHANGES_PER_CHECKPOINT = 16
# Checkpoints thin out until a seek would replay this many steps. After that the oldest go.
_WIDEST_GAP = 2**27
_MOST_GHOSTS = 3

_steps = attrgetter("steps")


class Change(NamedTuple):
    """Made once the run has done `steps` steps: a new level, or a state to put the agent on."""

    steps: int
    what: Level | int


class Span(NamedTuple):
    """All of a timeline, wherever in it the run stands."""

    first_step: int
    last_step: int
    history: History
    marks: Sequence[Mark]
    ghosts: Sequence[Curve]
    checkpoints: Sequence[Checkpoint]
    last_level: Level


class Timeline:
    def __init__(self, run: Run, ghosts: Sequence[Curve] = (), share: float = 1) -> None:
        """`share` is of the memory that timelines may take."""
        self.run, self._share = run, share
        self.ghosts = tuple(ghosts)[-_MOST_GHOSTS:]
        """The curves of runs that were given up, by a reset or a branch."""
        self.checkpoints = [
            run.checkpoint() if run.steps else Checkpoint(run.level, run.progress, None, (), run.outdated, {})
        ]
        self.changes: list[Change] = []
        self.changes_made = 0
        self.driven: dict[int, int] = {}
        """The action that a person chose, by the number of steps before it."""
        self.replays_from = 0
        """Steps before this were made by another version of the engine, and only their checkpoints can be visited."""
        self.future: History | None = None
        """While the run stands in its past, the episodes up to its end, which is the last checkpoint."""
        self._recent: Checkpoint | None = None
        self._bytes = 0

    @property
    def last_step(self) -> int:
        return self.checkpoints[-1].steps if self.future else self.run.steps

    @property
    def most_bytes(self) -> float:
        """With room left for the recent checkpoint, and for the next one, which is made before an old one goes."""
        return MOST_BYTES * self._share - self.checkpoints[-1].nbytes * (2 if self._recent else 1)

    @property
    def span(self) -> Span:
        end = self.checkpoints[-1] if self.future else self.run
        first = self.checkpoints[0].steps if self.run.agent.copyable else self.run.steps
        history = self.future or self.run.history
        return Span(first, self.last_step, history, end.marks, self.ghosts, tuple(self.checkpoints), end.level)

    def advance(
        self, steps: int = FOR_EVER, episodes: int = FOR_EVER, *, action: int | None = None, until: int = 0
    ) -> None:
        """As `Run.advance`. In the past it replays what happened, unless `action` says otherwise."""
        run = self.run
        if not run.agent.copyable:
            run.advance(steps, episodes, action=action, until=until)
            return
        if action is not None and self.driven.get(run.steps) != action and len(run.world.starts):
            self._branch()
            self.driven[run.steps] = action
        last_step, last_episode = run.steps + steps, run.episodes + episodes
        while run.steps < last_step and run.episodes < last_episode:
            if run.steps < self.replays_from:
                self._restore(self.checkpoints[bisect.bisect_right(self.checkpoints, run.steps, key=_steps)])
                return
            due = self._next_checkpoint()
            stop = min(last_step, self._next_interruption() if self.future else due)
            run.advance(stop - run.steps, last_episode - run.episodes, action=self.driven.get(run.steps), until=until)
            if self.future:
                self._catch_up()
            elif run.steps == due:
                self._keep_checkpoint()
            if run.last_step and run.last_step.move.events & until:
                return

    def change(self, what: Level | int) -> None:
        """In the past, the run branches here."""
        if not self.run.agent.copyable:
            self._apply(what)
            return
        self._branch()
        self.changes.append(Change(self.run.steps, what))
        self._catch_up()
        self._bytes += what.maps.nbytes if isinstance(what, Level) else 0
        unsaved_changes = self.changes_made - self.checkpoints[-1].changes_made
        if unsaved_changes >= _CHANGES_PER_CHECKPOINT or self._bytes > self.most_bytes:
            self._keep_checkpoint()

    def keep_recent(self) -> None:
        """One more checkpoint, until the next call, so that going back a little has little to replay."""
        if self.run.agent.copyable:
            self._recent = None  # its memory is used again
            self._recent = self._checkpoint(packed=False)

    def jump_towards(self, step: int) -> int:
        """Goes as near to `step` as it can at once. Returns the step to `advance` to from there."""
        step = min(max(step, self.checkpoints[0].steps), self.last_step)
        if step == self.run.steps or not self.run.agent.copyable:
            return self.run.steps
        if not self.future:
            self._keep_checkpoint()
            self.future = self.run.history
        nearest = self.checkpoints[max(bisect.bisect_right(self.checkpoints, step, key=_steps) - 1, 0)]
        if self._recent and nearest.steps < self._recent.steps <= step:
            nearest = self._recent
        elif self._recent and self._recent.steps > step:
            self._recent = None
        if not nearest.steps <= self.run.steps < step or step <= self.replays_from:
            self._restore(nearest)
        return max(step, nearest.steps) if step >= self.replays_from else nearest.steps

    def map_changes_on_the_way_to(self, step: int) -> bool:
        earlier, later = sorted((step, self.run.steps))
        return any(mark.kind == "map" and earlier < mark.steps <= later for mark in self.span.marks)

    def seek(self, step: int) -> None:
        self.advance(self.jump_towards(step) - self.run.steps)

    def restarted(self, level: Level, **own_settings: float) -> "Timeline":
        return Timeline(self.run.anew(level, **own_settings), self.with_ghost(), self._share)

    def copy(self) -> "Timeline":
        twin = copy.copy(self)
        twin.run, twin.checkpoints, twin.changes = self.run.copy(), [*self.checkpoints], [*self.changes]
        twin.driven, twin.future = dict(self.driven), self.future and self.future.copy()
        twin._share = 1
        return twin

    def needed_checkpoints(self) -> list[Checkpoint]:
        """Those without which some step could not be visited."""
        first, *later = self.checkpoints
        end = self.checkpoints[-1] if self.future else None
        return [first, *(each for each in later if each.steps <= self.replays_from or each is end)]

    def with_ghost(self) -> tuple[Curve, ...]:
        history = self.future or self.run.history
        return (*self.ghosts, history.fitting_curve())[-_MOST_GHOSTS:] if history.episodes else self.ghosts

    def _apply(self, what: Level | int) -> None:
        if isinstance(what, Level):
            self.run.edit(what)
        else:
            self.run.place(what)

    def _next_checkpoint(self) -> int:
        """Less often for a map so large that few of its checkpoints fit."""
        run = self.run
        per_doubling = min(
            max(int(self.most_bytes) // (5 * max(self.checkpoints[-1].nbytes, 2 * run.visits.nbytes)), 1),
            _CHECKPOINTS_PER_DOUBLING,
        )
        return min(
            next_check(run.steps, run.world.space.size, per_doubling), (run.steps // _WIDEST_GAP + 1) * _WIDEST_GAP
        )

    def _next_interruption(self) -> int:
        now = self.run.steps
        changes = [change.steps for change in self.changes[self.changes_made : self.changes_made + 1]]
        return min([self.last_step, *changes, *(step for step in self.driven if step > now)])

    def _catch_up(self) -> None:
        """Makes the changes that are due at this step."""
        while self.changes_made < len(self.changes) and self.changes[self.changes_made].steps <= self.run.steps:
            self._apply(self.changes[self.changes_made].what)
            self.changes_made += 1
        if self.run.steps >= self.last_step:
            self.future = None

    def _restore(self, checkpoint: Checkpoint) -> None:
        self.run.restore(checkpoint if checkpoint.arrays else Run(checkpoint.level).checkpoint())
        self.changes_made = checkpoint.changes_made
        self._catch_up()

    def _branch(self) -> None:
        run = self.run
        if not self.future:
            return
        self.ghosts = self.with_ghost() if self.future.episodes > run.episodes else self.ghosts
        self.checkpoints = [each for each in self.checkpoints if each.steps <= run.steps]
        self.changes, self._recent = self.changes[: self.changes_made], None
        self.driven = {step: action for step, action in self.driven.items() if step < run.steps}
        self.replays_from, self.future = min(self.replays_from, run.steps), None
        run.grades, run.lineage = tuple(grade for grade in run.grades if grade.steps <= run.steps), object()
        run.log = Log._make(array.copy() for array in run.log)  # snapshots of the old branch still read the old one

    def _checkpoint(self, *, packed: bool = True) -> Checkpoint:
        return self.run.checkpoint(packed=packed)._replace(changes_made=self.changes_made)

    def _keep_checkpoint(self) -> None:
        if self.checkpoints[-1].steps == self.run.steps:
            self.checkpoints.pop()
        self.checkpoints.append(self._checkpoint())
        self._bytes += self.checkpoints[-1].nbytes
        if self._bytes > self.most_bytes:
            self._shrink()

    def _shrink(self) -> None:
        """The first and the last checkpoint outlast those between them."""
        while self._count_bytes() > self.most_bytes and len(self.checkpoints) > 1:
            first, *between, last = self.checkpoints
            thinned = [first, *between[-2::-2][::-1], last]
            gaps = (later.steps - earlier.steps for earlier, later in itertools.pairwise(thinned))
            if (
                between
                and max(gaps) <= _WIDEST_GAP
                and sum(each.nbytes for each in self.checkpoints) > self.most_bytes / 4
            ):
                self.checkpoints = thinned
            elif self.checkpoints[1].steps <= self.run.steps:
                self._forget_the_oldest()
            else:
                return

    def _forget_the_oldest(self) -> None:
        first = self.checkpoints[1]
        gone, self._recent = first.changes_made, None
        self.checkpoints = [each._replace(changes_made=each.changes_made - gone) for each in self.checkpoints[1:]]
        self.changes, self.changes_made = self.changes[gone:], self.changes_made - gone
        self.driven = {step: action for step, action in self.driven.items() if step >= first.steps}

    def _count_bytes(self) -> int:
        maps = {
            id(change.what.maps): change.what.maps.nbytes for change in self.changes if isinstance(change.what, Level)
        }
        self._bytes = sum(maps.values()) + sum(each.nbytes for each in self.checkpoints)
        return self._bytes
