"""The one owner of a live run: a thread that advances it in short slices and does what is asked between them."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from gridsim.app.runtime.errands import Aim, Errand, Outcome, errand_to
from gridsim.app.runtime.examiner import Examiner, Sample
from gridsim.app.runtime.pace import SLICE_SECONDS, Pace
from gridsim.app.runtime.task_thread import TaskThread
from gridsim.errors import GridsimError
from gridsim.runs.grades import learned_since, next_check
from gridsim.runs.run import Halt, Run
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Span, Timeline
from gridsim.world.level import Level
from gridsim.world.tables import greedy_sets

_EXPLORING_STEPS_PER_CELL = 500
_MOST_EXPLORING_STEPS = 20_000_000

Result = TypeVar("Result")


@dataclass(frozen=True)
class Report:
    snapshot: Snapshot
    span: Span
    edits_made: int = 0
    before: Snapshot | None = None
    """After a single step, the run as it was before it."""


class Worker:
    """The public methods return at once, and `report` follows."""

    def __init__(self, timeline: Timeline, pace: Pace) -> None:
        self.pace = pace
        self.errand: Errand | None = None
        self.report = Report(timeline.run.snapshot(frozen=timeline.run.is_small), timeline.span)
        self.problems: deque[Exception] = deque()
        """The window shows a GridsimError, and raises any other."""
        self.news: deque[tuple[Outcome, int]] = deque()
        """How errands with an aim ended, and at which step."""
        self.examiner = Examiner(self.problems)
        self.compiling = False
        self.seeking: float | None = None
        """The share that is done, of a seek that is taking a while."""
        self.edits_asked = self._edits_made = self._seeks_asked = 0
        self._timeline = timeline
        self._set_aside: Timeline | None = None
        self._awaited: Sample | None = None
        self._thread = TaskThread("learner", self._rest, self._advance, self._fail)
        self._ask = self._thread.ask
        self._ask(self._get_ready)
        self._ask(self._grade_the_past)

    @property
    def busy(self) -> bool:
        """Something that was asked for has not reached `report` yet."""
        return bool(self._thread.tasks)

    @property
    def keeps_waiting(self) -> bool:
        """It is compiling, and something has been asked for meanwhile."""
        return self.compiling and (self.errand is not None or len(self._thread.tasks) > 2)

    def play(self, errand: Errand) -> None:
        self._ask(lambda: self._begin(errand))

    def pause(self) -> None:
        self._stop_for(self._publish)

    def toggle(self) -> None:
        """Decided on the worker's thread, which alone knows whether it will be running by then."""
        self._ask(lambda: self._end_errand(self._publish) if self.errand else self._begin(Errand()))

    def run_to(self, aim: Aim) -> None:
        def begin() -> None:
            self._awaited = None
            if aim == "learned":
                self._sample(awaited=True)
            self._begin(errand_to(aim, self._run))

        self._ask(begin)

    def start_anew(self, make_run: Callable[[Run], Run]) -> None:
        def start() -> None:
            self._timeline = Timeline(make_run(self._run), self._timeline.with_ghost())
            self._get_ready()

        self._ask(start)

    def step(self, action: int | None = None) -> None:
        self._stop_for(lambda: self._one_step(action))

    def seek(self, step: int, *, relative: bool = False) -> None:
        """Of a quick run of seeks, as a drag makes, only the last is finished."""

        def go() -> None:
            if relative or asked == self._seeks_asked:
                self._seek(
                    step + self._run.steps if relative else step, lambda: not relative and asked != self._seeks_asked
                )

        asked = self._seeks_asked = self._seeks_asked + 1
        self._stop_for(go)

    def edit(self, level: Level) -> None:
        def apply() -> None:
            self._edits_made = asked
            # On a large map a drag outruns the table, so an edit with another right behind it is skipped.
            if len(self._thread.tasks) < 2 or self._thread.tasks[1].__name__ != apply.__name__:
                if self._run.survives(level):
                    self._timeline.change(level)
                else:
                    self._timeline = self._timeline.restarted(level)
                self._get_ready()

        asked = self.edits_asked = self.edits_asked + 1
        self._ask(apply)

    def place(self, state: int) -> None:
        self.call(lambda timeline: timeline.change(state))

    def reset(self, level: Level) -> None:
        def start_again() -> None:
            self._set_aside = self._timeline if self._run.agent.copyable else None
            self._timeline, self._edits_made = self._timeline.restarted(level), asked
            self._get_ready()

        asked = self.edits_asked = self.edits_asked + 1
        self._stop_for(start_again)

    def explore(self) -> None:
        """A burst of random moves from random cells, after which the settings are as they were."""

        def burst(timeline: Timeline) -> None:
            level, self._set_aside = timeline.run.level, timeline.copy()
            timeline.change(level.with_settings(epsilon=1.0, epsilon_decay=1.0, random_starts=True, max_steps=100))
            steps = min(_EXPLORING_STEPS_PER_CELL * len(timeline.run.world.standable), _MOST_EXPLORING_STEPS)
            self._take(steps, Errand())
            timeline.change(level)

        self.call(burst)

    def set_aside_a_copy(self) -> None:
        def copy() -> None:
            self._set_aside, self._edits_made = self._timeline.copy(), asked

        asked = self.edits_asked = self.edits_asked + 1
        self._ask(copy)

    def take_over(self, timeline: Timeline) -> None:
        """The run that it had is set aside."""
        self._ask(lambda: setattr(self, "_set_aside", timeline))
        self.swap_back()

    def swap_back(self) -> None:
        """Undoes whatever last set the run aside, or redoes it."""

        def swap() -> None:
            if self._set_aside:
                self._set_aside, self._timeline = self._timeline, self._set_aside
            self._edits_made = asked
            self._get_ready()
            self._grade_the_past()

        asked = self.edits_asked = self.edits_asked + 1
        self._stop_for(swap)

    def call(self, act: Callable[[Timeline], Result], *, changes_it: bool = True) -> Future[Result]:
        """Lets `act` have the timeline between two slices."""

        def task() -> None:
            try:
                result.set_result(act(self._timeline))
            except Exception as error:
                result.set_exception(error)
                raise
            if changes_it:
                self._publish()

        result: Future[Result] = Future()
        self._ask(task)
        return result

    def close(self) -> None:
        self.examiner.close()
        self._run.close()
        self._thread.close()

    @property
    def _run(self) -> Run:
        return self._timeline.run

    def _stop_for(self, task: Callable[[], object]) -> None:
        def stop_and_do() -> None:
            self.errand = None
            task()

        self._ask(stop_and_do)

    def _begin(self, errand: Errand) -> None:
        self.errand = errand
        self.pace.start()

    def _fail(self, problem: Exception) -> None:
        self.errand = None
        if not isinstance(problem, Halt):
            self.problems.append(problem)
        if isinstance(problem, Halt | GridsimError):
            self._publish()

    def _rest(self) -> float | None:
        errand = self.errand
        return None if errand is None else 0 if errand.aim else self.pace.rest

    def _advance(self) -> None:
        errand = self.errand
        if errand is None or (errand.aim == "learned" and not self._may_go_on()):
            return
        if not (steps := self.pace.slice if errand.aim else self.pace.steps_due()):
            return
        if self._take(steps, errand):
            self._end_errand(self._show_arrival)
            return
        if self._run.episodes >= errand.last_episode:
            self._end_errand(self._publish)
        elif self._run.steps >= errand.last_step:
            at_times = any(grade.optimal for grade in self._run.grades[-64:])
            self._finish("not-found" if errand.aim != "learned" else "unsteady" if at_times else "not-learned")
        self._publish()

    def _take(self, steps: int, errand: Errand, action: int | None = None) -> bool:
        """Stops at each check on the way, to leave the examiner a sample. Returns whether the aim was met."""
        run, began = self._run, time.perf_counter()
        first_step, last_step, met = run.steps, min(run.steps + steps, errand.last_step), False
        while run.steps < last_step and run.episodes < errand.last_episode and not met:
            check = next_check(run.steps, len(run.q))
            if errand.aim == "arrow":
                met = self._step_changes_an_arrow()
            else:
                episodes = errand.last_episode - run.episodes
                self._timeline.advance(min(check, last_step) - run.steps, episodes, action=action, until=errand.events)
                met = bool(run.last_step and run.last_step.move.events & errand.events)
            if run.steps == check:
                self._sample(awaited=errand.aim == "learned")
                if errand.aim == "learned":
                    break
        self.pace.took(run.steps - first_step, began)
        return met

    def _step_changes_an_arrow(self) -> bool:
        run = self._run
        # Some algorithms change many cells in a step, but a large map can only afford to watch the agent's own.
        watched = slice(None) if run.is_small else slice(run.progress.state, run.progress.state + 1)
        before = greedy_sets(run.q[watched])
        self._timeline.advance(1)
        return not np.array_equal(before, greedy_sets(run.q[watched]))

    def _show_arrival(self) -> None:
        """The step that was run to is taken again on its own, so that it can be shown in parts."""
        if self._run.agent.copyable and self._timeline.span.first_step < self._run.steps > self._timeline.replays_from:
            self._timeline.seek(self._run.steps - 1)
            self._one_step()
        else:
            self._publish()

    def _one_step(self, action: int | None = None) -> None:
        before = replace(self._run.snapshot(frozen=self._run.is_small), q=self._run.q.copy())
        self._take(1, Errand(), action)
        self._publish(
            before if before.q.shape == self._run.q.shape and before.level.shape == self._run.level.shape else None
        )

    def _seek(self, step: int, overtaken: Callable[[], bool]) -> None:
        goal, began = self._timeline.jump_towards(step), time.perf_counter()
        first_step, steps = self._run.steps, 1024
        while self._run.steps < goal and not self._thread.closing:
            if (took := time.perf_counter() - began) > 0.1:
                self.seeking = (self._run.steps - first_step) / (goal - first_step)
                if overtaken():
                    break
            self._timeline.advance(min(steps, goal - self._run.steps))
            steps *= 2 if time.perf_counter() - began - took < SLICE_SECONDS else 1
        self.seeking = None
        self._get_ready()

    def _sample(self, *, awaited: bool) -> None:
        run = self._run
        if awaited or not run.grades or run.grades[-1].steps < run.steps:
            arrows = greedy_sets(run.q)
            sample = Sample(run.steps, run.episodes, run.world, run.settings.gamma, arrows, run.grades, awaited)
            self._awaited = sample if awaited else None
            self.examiner.grade(sample)

    def _grade_the_past(self) -> None:
        """A run that was made without a window has checkpoints, but no grades yet."""
        run, gamma = self._run, self._run.level.settings.gamma
        for each in [] if run.grades else self._timeline.checkpoints:
            if (
                each.arrays
                and each.level is run.level
                and run.level.stage_at(each.steps) == run.level.stage_at(run.steps)
            ):
                arrows = greedy_sets(each.arrays["q"])
                self.examiner.grade(
                    Sample(each.steps, each.progress.episodes, run.world, gamma, arrows, run.grades, False)
                )

    def _may_go_on(self) -> bool:
        """Running until it is learned waits for the grade of each check."""
        if sample := self._awaited:
            if not sample.graded.wait(SLICE_SECONDS):
                return False
            self._awaited = None
            if sample.world is self._run.world and sample.grades is self._run.grades:
                now = self._run.snapshot(frozen=False)
                since = learned_since([each for each in now.grades if each.steps <= sample.steps], now.changed_at)
                if not sample.has_an_aim or (since is not None and now.path.decided is not None):
                    self._finish("indifferent")
                elif since is not None:
                    self._finish("learned", since)
        return self.errand is not None

    def _finish(self, outcome: Outcome, step: int | None = None) -> None:
        self.news.append((outcome, self._run.steps if step is None else step))
        self._end_errand(self._publish)

    def _end_errand(self, last_task: Callable[[], object]) -> None:
        # In this order, so that the window never finds it idle while a report is still to come.
        last_task()
        self.errand = None

    def _publish(self, before: Snapshot | None = None) -> None:
        snapshot = self._run.snapshot(frozen=self._run.is_small)
        self.report = Report(snapshot, self._timeline.span, self._edits_made, before)
        self.examiner.watch(snapshot)

    def _get_ready(self) -> None:
        """The run is new or changed: its loop may need compiling, and its steps may cost more than they did."""
        self.pace.feel_the_way()
        if self.report.edits_made != self._edits_made or self.report.snapshot.progress is not self._run.progress:
            self._publish()
        self.compiling = True
        try:
            self._run.compiled_loop()
        finally:
            self.compiling = False
        self.examiner.watch(self.report.snapshot)
