"""The one owner of live runs: a thread that advances them in short slices, and reads its messages between slices."""

import queue
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gridsim.app.runtime import changes, messages, sampling
from gridsim.app.runtime.evaluator import Evaluator
from gridsim.app.runtime.messages import Change, Graded, Message
from gridsim.app.runtime.pacing import Pacer
from gridsim.app.runtime.rate_limiter import LONG_SLICE_SECONDS, SLICE_SECONDS, TOP_SPEED, RateLimiter, hurried_speed
from gridsim.app.runtime.reports import Report, Reporter, is_slow_to_copy
from gridsim.app.runtime.stop_conditions import StopCondition, until, why_it_gave_up
from gridsim.app.runtime.threads import start_thread
from gridsim.errors import GridsimError
from gridsim.jit import never_wait
from gridsim.runs.grades import Outcome, learned_since, next_check, stays_learned
from gridsim.runs.run import Halt, Run
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Timeline
from gridsim.world.carrying_over import same_states
from gridsim.world.transitions import REACHES_GOAL

_WORTH_COMPILING_FOR = 10_000
_STATES_WATCHED_FOR_ARROWS = 10_000
# Copying a large table takes a while, so each use of copies gets at most this share of the time.
_SHARE_FOR_SAMPLES, _SHARE_FOR_REWINDING = 0.01, 0.05
_SECONDS_BETWEEN_RECENT = 0.2


class Arrival(NamedTuple):
    outcome: Outcome
    step: int


class Runner:
    """Several timelines keep in step with each other. Changes, aims and grades are for the first.

    Only its own thread writes its state. Others call `send`, and read `report` and `notices`, which
    share nothing that is still being written, but for `Report.live`.
    """

    def __init__(self, timelines: Sequence[Timeline], speed: float | None, *, evaluated: bool = False) -> None:
        self.notices: queue.SimpleQueue[Arrival | Exception] = queue.SimpleQueue()
        self.evaluator = Evaluator(self.send, self.notices.put) if evaluated else None
        self._timelines, self._speed, self._limiter = [*timelines], speed, RateLimiter()
        self._inbox: deque[tuple[Message, Future[Any]]] = deque()
        self._doorbell: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._stop: StopCondition | None = None
        self._awaiting_a_grade = self._has_seen_a_goal = self._closed = False
        self.reporter, self._samples, self._rewinding = Reporter(), Pacer(), Pacer()
        self._news_at = 0.0
        self.runs_given_up = 0
        self._publish()
        start_thread("runner", self._work)

    @property
    def report(self) -> Report:
        return self.reporter.report

    @property
    def busy(self) -> bool:
        """A message has not reached `report` yet. The one in hand stays in the inbox until it has."""
        return bool(self._inbox)

    def send(self, message: Message) -> Future[Any]:
        reply: Future[Any] = Future()
        self._inbox.append((message, reply))
        self._doorbell.put(None)
        return reply

    @property
    def _is_saturated(self) -> bool:
        return self._limiter.is_saturated(self._speed_now())

    @property
    def _run(self) -> Run:
        return self._timelines[0].run

    def _work(self) -> None:
        never_wait()
        self._grade_the_past()
        while not self._closed:
            idle = self._stop is None or self._awaiting_a_grade
            rest = None if idle else 0 if self._is_saturated else SLICE_SECONDS
            try:
                self._doorbell.get(timeout=rest)
            except queue.Empty:
                self._guarded(self._advance, Future())
            else:
                self._handle_the_next()

    def _handle_the_next(self) -> None:
        message, reply = self._inbox[0]
        self._guarded(partial(self._handle, message), reply)
        self._inbox.popleft()

    def _guarded(self, work: Callable[[], object], reply: Future[Any]) -> None:
        try:
            reply.set_result(work())
        except Exception as problem:
            if not isinstance(problem, Halt):
                self.notices.put(problem)
            self._stop = None
            if isinstance(problem, Halt | GridsimError):
                self._publish()
            reply.set_exception(problem)

    def _handle(self, message: Message) -> object:
        reply, before = None, None
        match message:
            case Change():
                return self._change(message)
            case Graded():
                self._add_grade(message)
                return None
            case messages.Call():
                reply = message.function(self._timelines[message.index])
                if not message.changes_it:
                    return reply
            case messages.Toggle():
                self._start(None if self._stop else StopCondition())
            case messages.Pause():
                self._stop = None
            case messages.RunTo():
                self._start(until(message.aim, self._run))
            case messages.Step():
                self._stop, before = None, self._step()
            case messages.Seek():
                self._stop = None
                self._seek(message)
            case messages.SetSpeed():
                self._speed, self._news_at = message.speed, time.monotonic()
                self.reporter.report = self.report._replace(speed=self._speed_now())
                return None
            case messages.Load():
                self._stop, self._timelines = None, [*message.make()]
                self._limiter.reset_slice()
            case messages.Retune():
                self._timelines[0] = self._timelines[0].restarted(self._run.level, **message.own_settings)
            case messages.Close():
                self._close()
                return None
        self._publish(before)
        return reply

    def _start(self, stop: StopCondition | None) -> None:
        self._stop, self._awaiting_a_grade, self._news_at = stop, False, time.monotonic()
        self._limiter.start()
        if stop and stop.aim == "learned":
            self._sample(awaited=True)

    def _change(self, change: Change) -> Timeline | None:
        first = self._timelines[0]
        timeline, given_up = changes.replaced_by(first, change)
        if isinstance(change, messages.Edit) and not given_up and self._is_followed_by(messages.Edit):
            return None  # on a large map a drag outruns the building of the world
        if not isinstance(change, messages.Edit | messages.Explore | messages.Place) and (
            timeline is not first or isinstance(change, messages.Drive)
        ):
            self._stop = None
        if self.evaluator and not change.level.same_world(first.run.level):
            self.evaluator.stand_by()
        self.runs_given_up += given_up is not None
        branching = timeline is first and not isinstance(change, messages.Revert)
        self._timelines[0] = changes.ending_in(timeline, change.level, branching=branching)
        if isinstance(change, messages.Replace):
            first.run.agent.close()
        self._limiter.reset_slice()
        self._rewinding.make_due()  # or going back a step would build the old world again
        self._news_at, self._has_seen_a_goal, before = time.monotonic(), False, None
        try:
            changes.act_on(self._timelines[0], change, lambda steps: self._take(steps, StopCondition()))
            before = self._step(change.action) if isinstance(change, messages.Drive) else None
        except (Halt, GridsimError) as problem:  # what was given up must still reach Undo
            self._stop = None
            if isinstance(problem, GridsimError):
                self.notices.put(problem)
        self._publish(before)
        if timeline is not first:
            self._grade_the_past()
        return (
            given_up
            if given_up and given_up.run.agent.copyable and (given_up.last_step or timeline is not first)
            else None
        )

    def _is_followed_by(self, kind: type[Message]) -> bool:
        return len(self._inbox) > 1 and isinstance(self._inbox[1][0], kind)

    def _speed_now(self) -> float:
        if self._stop and self._stop.aim:
            return TOP_SPEED
        if self._speed is not None or not self._timelines:
            return self._speed or 0.0
        run = self._run
        if stays_learned(run.grades, max((mark.steps for mark in run.marks[-1:]), default=0)):
            self._news_at = time.monotonic()  # a learned route is worth watching
        return hurried_speed(len(run.world.standable), time.monotonic() - self._news_at)

    def _advance(self) -> None:
        stop, speed = self._stop, self._speed_now()
        if stop is None or not self._timelines or not (steps := self._limiter.steps_due(speed)):
            return
        if speed >= _WORTH_COMPILING_FOR and not stop.aim:
            for timeline in self._timelines:
                timeline.run.expect_many_steps()
        if self.report.runs[0].snapshot.progress is self._run.progress:  # its copies serve for both
            self._keep_recent()
        watching = self._speed is None and not (stop.aim or self._has_seen_a_goal)
        if self._take(steps, replace(stop, events=REACHES_GOAL) if watching else stop):
            if not watching:
                self._show_arrival()
                return
            self._news_at, self._has_seen_a_goal = time.monotonic(), True
            self.reporter.snapshots.make_due()
        if self._run.steps >= stop.last_step:
            self._arrive(why_it_gave_up(stop.aim, self._run), self._run.steps)
        elif self._run.episodes >= stop.last_episode:
            self._stop = None
            self._publish()
        elif self.reporter.snapshots.is_due:
            self._publish()

    def _keep_recent(self) -> None:
        """Only a runner with an evaluator is ever asked to go back."""
        if self.evaluator and self._rewinding.is_due:
            with self._rewinding.spending(_SHARE_FOR_REWINDING, _SECONDS_BETWEEN_RECENT):
                self._timelines[0].keep_recent()

    def _take(self, steps: int, stop: StopCondition, action: int | None = None) -> bool:
        """Pauses at each check on the way, to leave the evaluator a sample. Returns whether the aim was met."""
        run, began, (timeline, *others) = self._run, time.perf_counter(), self._timelines
        first_step, last_step, met = run.steps, min(run.steps + steps, stop.last_step), False
        while run.steps < last_step and run.episodes < stop.last_episode and not met:
            check = next_check(run.steps, run.world.space.size)
            if stop.aim == "arrow":
                met = self._step_changes_an_arrow()
            else:
                episodes = stop.last_episode - run.episodes
                timeline.advance(min(check, last_step) - run.steps, episodes, action=action, until=stop.events)
                met = bool(run.last_step and run.last_step.move.events & stop.events)
            if run.steps == check:
                self._sample(awaited=stop.aim == "learned")
                if stop.aim == "learned":
                    break
        for other in others:
            other.advance(run.steps - other.run.steps)
        self._limiter.took(run.steps - first_step, began)
        return met

    def _step_changes_an_arrow(self) -> bool:
        run = self._run
        # Some algorithms change many cells in a step, but a large map can only afford to watch the agent's own.
        watched = slice(None) if run.world.space.size <= _STATES_WATCHED_FOR_ARROWS else [run.progress.state]
        before = run.agent.policy(watched)
        self._timelines[0].advance(1)
        return not np.array_equal(before, run.agent.policy(watched))

    def _step(self, action: int | None = None) -> Snapshot | None:
        """Returns the run as it was before."""
        if not self._timelines:
            return None
        published = self.report.runs[0].snapshot
        current = published.progress is self._run.progress and published.level is self._run.level
        before = published if current else self._run.snapshot()
        self._take(1, StopCondition(), action)
        return before if same_states(before.world, self._run.world, (0, 0)) else None

    def _show_arrival(self) -> None:
        """The step that was run to is taken again on its own, so that it can be shown in parts."""
        timeline, before = self._timelines[0], None
        if timeline.span.first_step < self._run.steps > timeline.replays_from:
            timeline.seek(self._run.steps - 1)
            before = self._step()
        self._stop = None
        self._publish(before)

    def _seek(self, seek: messages.Seek) -> None:
        """Of a quick run of seeks, as a drag makes, only the last is finished."""

        def overtaken() -> bool:
            following = self._inbox[1][0] if len(self._inbox) > 1 else None
            return isinstance(following, messages.Close) or (
                isinstance(following, messages.Seek) and not following.relative
            )

        if overtaken():
            return
        timeline, began, steps = self._timelines[0], time.perf_counter(), 64
        wanted = seek.step + self._run.steps if seek.relative else seek.step
        if self.evaluator and timeline.map_changes_on_the_way_to(wanted):
            self.evaluator.stand_by()
        goal = timeline.jump_towards(wanted)
        first_step = self._run.steps
        while self._run.steps < goal:
            if (took := time.perf_counter() - began) > 0.1:
                done = (self._run.steps - first_step) / (goal - first_step)
                self.reporter.report = self.report._replace(seeking=done)
                if overtaken():
                    break
            self._keep_recent()
            timeline.advance(min(steps, goal - self._run.steps))
            steps *= 2 if time.perf_counter() - began - took < SLICE_SECONDS else 1
        self._limiter.reset_slice()

    def _sample(self, *, awaited: bool) -> None:
        run = self._run
        is_new = not run.grades or run.grades[-1].steps < run.steps
        has_time = self._samples.is_due or not (self._is_saturated and is_slow_to_copy(run))
        if self.evaluator and (awaited or (is_new and has_time)):
            self._awaiting_a_grade = awaited
            with self._samples.spending(_SHARE_FOR_SAMPLES):
                sampling.sample_now(self.evaluator, run, awaited=awaited)

    def _grade_the_past(self) -> None:
        if self.evaluator:
            sampling.sample_the_past(self.evaluator, self._timelines[0])

    def _add_grade(self, graded: Graded) -> None:
        run, grade = self._run, graded.grade
        self._awaiting_a_grade &= not graded.awaited
        if graded.lineage is not run.lineage or grade is None:
            return
        if not run.grades or run.grades[-1].steps < grade.steps:
            run.grades += (grade,)
            if not self._stop:
                self.reporter.publish_grades(run)
                self._show_the_evaluator()
        if graded.awaited and self._stop and self._stop.aim == "learned" and graded.world is run.world:
            now = run.snapshot(frozen=False)
            since = learned_since([each for each in run.grades if each.steps <= run.steps], now.changed_at)
            if not graded.has_an_aim:
                self._arrive("no-aim", run.steps)
            elif since is not None:
                self._arrive(*(("learned", since) if now.path.decided is None else ("indifferent", run.steps)))

    def _arrive(self, outcome: Outcome, step: int) -> None:
        self._stop = None
        self.notices.put(Arrival(outcome, step))
        self._publish()

    def _publish(self, before: Snapshot | None = None) -> None:
        status = Report((), self._stop is not None, self._speed_now(), self._limiter.measured)
        self.reporter.publish(self._timelines, status, before, saturated=self._is_saturated)
        self._limiter.slice_seconds = LONG_SLICE_SECONDS if self.report.live else SLICE_SECONDS
        self._show_the_evaluator()

    def _show_the_evaluator(self) -> None:
        if self.evaluator:
            self.evaluator.watch(self.report.runs[0].snapshot)

    def _close(self) -> None:
        self._closed = True
        if self.evaluator:
            self.evaluator.close()
        for timeline in self._timelines:
            timeline.run.agent.close()
