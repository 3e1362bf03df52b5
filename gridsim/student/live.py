"""A learner at work on the level that a run shows. Its loop has a thread, which waits in `step` between requests.

Steps are taken in batches, as a message for each would take many times as long as the step.
"""

import math
import queue
import threading
import time
from typing import NamedTuple

import numpy as np

from gridsim.agents.progress import Progress, Stop
from gridsim.agents.transition import BEST, EXPLORING, FORCED, NO_ACTION, TIE, StepRecord, Transition, Update
from gridsim.student.arguments import Rates
from gridsim.student.judging import Judge
from gridsim.student.table_reader import Table
from gridsim.student.worlds import Environment, Moved, Outcome, Stopped
from gridsim.world.episode import with_views
from gridsim.world.moves import Move, sample_move, sample_start
from gridsim.world.transitions import ENDS, NOISY, RESTARTS, Counts, Floats, States, World

_BATCH_SECONDS, _SECONDS_UNWATCHED = 0.2, 0.002
_LONGEST_STRIDE = 256
_ROWS_REFRESHED = 200


class WorldSetup(NamedTuple):
    world: World
    starts: States
    max_steps: int


class BatchRequest(NamedTuple):
    now: Progress
    stop: Stop
    rng: int
    setup: WorldSetup | None
    """None if it has not changed."""
    compares: bool
    """Watched steps are compared with Q-learning."""
    stops_at_difference: bool
    """Every step is watched, and the batch ends at one that differs."""


class Difference(NamedTuple):
    right: Update
    theirs: float
    stayed: bool


class Batch(NamedTuple):
    moves: Counts
    """For each step, its state times the number of actions, plus its action."""
    episodes: list[tuple[int, float, int]]
    """For each that is over: the run's steps by then, its return, and its ending, or -1 if it was cut short."""
    state: int
    episode_return: float
    rng: int
    record: StepRecord | None
    expected: Update | None
    difference: Difference | None
    states: list[int]
    rows: Floats
    rates: Rates
    finished: bool


class _Watched(NamedTuple):
    transition: Transition
    move: Move
    rows: list[list[float]]
    rates: Rates
    forced: bool


class LiveEnvironment(Environment):
    _began: int
    _return: float
    _watched: _Watched | None
    _record: StepRecord | None
    _expected: Update | None
    _difference: Difference | None

    def __init__(self, judge: Judge, setup: WorldSetup, seed: int, chosen: Rates) -> None:
        self._judge, self._learner, self._chosen = judge, judge.adapted.learner, chosen
        found = judge.adapted.table
        self._table = found and Table(found.address, found.layout)
        self._requests: queue.SimpleQueue[BatchRequest | None] = queue.SimpleQueue()
        self._batches: queue.SimpleQueue[Batch | BaseException] = queue.SimpleQueue()
        self._rng, self._stopped, self._next_refreshed = [seed], False, -1
        self._last_rates = judge.rates.intended | chosen
        self._set_up(setup)
        self._begin(BatchRequest(Progress(0, 0, 0, 0, 0.0, 0, 0), Stop(0, 1, 0), seed, None, False, False))
        self._thread = threading.Thread(target=self._run_learner, args=(seed,), daemon=True)

    def start(self) -> Batch:
        """Runs their code up to its first step."""
        self._thread.start()
        return self._next_batch()

    def advance(self, request: BatchRequest) -> Batch:
        self._requests.put(request)
        return self._next_batch()

    def stop(self) -> None:
        self._requests.put(None)
        self._thread.join()

    def reset(self) -> int:
        steps = self._request.now.steps + len(self._moves)
        if steps > self._began:
            self._episodes.append((steps, self._return, self.state if self.world.terminal[self.state] else -1))
            if self._request.now.episodes + len(self._episodes) >= self._request.stop.episodes - 1:
                self._unwatched_left = 0
        self._began, self._return, self._episode_steps_left = steps, 0.0, self._max_steps
        self.state = sample_start(self._starts, self._rng) if len(self._starts) else 0
        return self.state

    def step(self, action: int) -> Outcome:
        if self._unwatched_left <= 0:
            return self._watched_step(action)
        self._unwatched_left -= 1
        self._episode_steps_left -= 1
        index = self.state * self._actions + action % self._actions
        self._moves.append(index)
        self._move = _direction, reward, self.state, events = self._fixed_moves.get(index) or self._draw(index)
        self._return += reward
        if events & ENDS:
            return self.state, reward, True, False
        return self.state, reward, False, self._episode_steps_left <= 0

    def _draw(self, index: int) -> Move:
        state, action = divmod(index, self._actions)
        move = sample_move(self._views, self._rng, state, action)
        if not (
            self._views.slip[state] or move.events & NOISY or (move.events & RESTARTS and len(self.world.starts) > 1)
        ):
            self._fixed_moves[index] = move
        return move

    def _watched_step(self, action: int) -> Outcome:
        """Now and then a step is watched, to check it and to see whether the batch is over. The last always is."""
        if self._stopped:
            raise Stopped
        just_watched = self._watched is not None
        self._finish_watching()
        stop, now = self._request.stop, self._request.now
        steps_left = stop.steps - now.steps - len(self._moves)
        episodes_left = stop.episodes - now.episodes - len(self._episodes)
        differs = self._difference and self._request.stops_at_difference
        ended = just_watched and (differs or self._move.events & stop.events or time.monotonic() > self._deadline)
        if ended or steps_left <= 0 or episodes_left <= 0:
            self._wait_for_request()
        elif (
            just_watched
            and episodes_left > 1
            and steps_left > 1
            and not (stop.events or self._request.stops_at_difference)
        ):
            pace = len(self._moves) / max(time.monotonic() - self._deadline + _BATCH_SECONDS, 1e-6)
            self._unwatched_left = min(int(pace * _SECONDS_UNWATCHED) + 1, _LONGEST_STRIDE, steps_left - 1)
            return self.step(action)
        state, forced, self._unwatched_left = self.state, not self._moves and self._request.now.action == action, 1
        arrived, reward, terminated, truncated = outcome = self.step(action)
        time_now = self._request.now.steps + len(self._moves)
        transition = Transition(
            state, action % self._actions, reward, arrived, NO_ACTION, terminated, truncated, time_now
        )
        self._watched = _Watched(transition, self._move, self._read([state, arrived]).tolist(), self._rates(), forced)
        return outcome

    def _finish_watching(self) -> None:
        if self._watched is None:
            return
        step, move, rows, rates, forced = self._watched
        self._watched = None
        row, next_row = ([self._judge.initial if math.isnan(each) else each for each in row] for row in rows)
        old, new = row[step.action], float(self._read([step.state])[0, step.action])
        new = old if math.isnan(new) else new
        reason = FORCED if forced else EXPLORING if old < max(row) else TIE if row.count(old) > 1 else BEST
        # How their code came by the new value is not known, so the update has no reward and no discount.
        shown = [0.0 if math.isnan(each) else each for each in (old, new)]
        update = Update(step.state, step.action, shown[0], 1.0, math.nan, math.nan, shown[1])
        self._record, self._expected = StepRecord(reason, step, move, update), None
        comparable = self._request.compares and len(self._learner.labels) == self._actions
        if not comparable or step.truncated or not {"alpha", "gamma"} <= rates.keys():
            return
        future = 0.0 if step.terminated else math.nan if math.isnan(sum(next_row)) else max(next_row)
        # A rate that decays inside their update may have been used before or after that.
        updates = (
            Update(step.state, step.action, old, alpha, step.reward, gamma, step.reward + gamma * future)
            for alpha, gamma in ((each["alpha"], each["gamma"]) for each in (rates, self._rates()))
        )
        right = min(updates, key=lambda each: abs(each.new - new))
        if math.isfinite(right.new):
            self._expected = right
            if not abs(right.new - new) <= 1e-6 * (abs(old) + abs(step.reward) + abs(future)) + 1e-36:
                self._difference = self._difference or Difference(right, new, step.state == step.next_state)

    def _wait_for_request(self) -> None:
        self._batches.put(self._batch(finished=False))
        if (request := self._requests.get()) is None:
            self._stopped = True
            raise Stopped
        if request.setup:
            self._set_up(request.setup)
        self._begin(request)
        state, action = request.now.state, request.now.action
        if self._learner.own_loop:
            # Their loop holds the state, so it carries on from there if it can.
            self.state = self.state if self.state in self.world.standable or not request.setup else state
        elif state != self.state or action != NO_ACTION or request.setup:
            self.state = state
            raise Moved(state, action if action != NO_ACTION and self._learner.takes_any_action else None)

    def _set_up(self, setup: WorldSetup) -> None:
        self.world, self._starts, self._max_steps = setup
        self._views, self._actions = with_views(self.world), self.world.actions
        self._fixed_moves: dict[int, Move] = {}
        self._next_refreshed = -1

    def _begin(self, request: BatchRequest) -> None:
        self._request, self._rng[0], self._deadline = request, request.rng, time.monotonic() + _BATCH_SECONDS
        self._began, self._return = request.now.episode_began, request.now.episode_return
        self._unwatched_left, self._episode_steps_left = 0, self._max_steps - (request.now.steps - self._began)
        self._moves: list[int] = []
        self._episodes: list[tuple[int, float, int]] = []
        self._watched = self._record = self._expected = self._difference = None

    def _batch(self, *, finished: bool) -> Batch:
        """It has the rows that were stepped from, and a share of the others, which planning may have changed."""
        moves, size = np.array(self._moves, np.int64), self.world.space.size
        if self._next_refreshed < 0 or finished or size <= _ROWS_REFRESHED:
            states = list(range(size))
        else:
            others = np.arange(self._next_refreshed, self._next_refreshed + _ROWS_REFRESHED) % size
            states = np.union1d(moves // self._actions, others).tolist()
        self._next_refreshed += _ROWS_REFRESHED
        last = (
            self._record
            if self._record and self._record.transition.time == self._request.now.steps + len(moves)
            else None
        )
        progress = moves, self._episodes, self.state, self._return, self._rng[0]
        checked = last, self._expected, self._difference
        return Batch(*progress, *checked, states, np.nan_to_num(self._read(states)), self._rates(), finished)

    def _read(self, states: list[int]) -> Floats:
        """Their table's rows, with a column for each of the world's actions."""
        rows, labels = np.full((len(states), self._actions), math.nan), self._learner.labels
        if self._table:
            theirs = self._table.read(self._learner.scopes(), self.world.space, labels, states)
            rows[:, : len(labels)] = theirs[:, : self._actions]
        return rows

    def _rates(self) -> Rates:
        scopes = self._learner.scopes() | {"arguments": self._learner.arguments.given}
        self._last_rates = self._last_rates | self._judge.rates.read(scopes)
        return self._last_rates

    def _run_learner(self, seed: int) -> None:
        try:
            self._learner.run(
                self._judge.adapted.environments(self), seed, self._judge.rates.as_it_means_them(self._chosen)
            )
            if not self._stopped:
                self._finish_watching()
                self.reset()
                self._batches.put(self._batch(finished=True))
        except BaseException as error:  # exit() too
            self._batches.put(error)

    def _next_batch(self) -> Batch:
        if isinstance(batch := self._batches.get(), BaseException):
            raise batch
        return batch

    def unreported(self) -> Batch:
        """The steps that were taken before their code raised."""
        return self._batch(finished=True)
