"""A record of a learner in a probe: each step, the row that it chose from, and each write to its table."""

import math
import sys
import time
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from gridsim.student.adapting import Adapted
from gridsim.student.arguments import RATE_KEYS
from gridsim.student.outline import storing_lines
from gridsim.student.source import is_own, source_of
from gridsim.student.table_reader import Table, value_at
from gridsim.student.worlds import Probe, Step, Stopped, Trial
from gridsim.world.transitions import Floats

_TRACED_STEPS, _ALL_STEPS = 400, 3000
_TRACED_SECONDS, _MORE_SECONDS = 2.0, 0.4
_MOST_READ_WHOLE = 64


class Write(NamedTuple):
    before: Floats
    after: Floats
    file: str
    line: int

    @property
    def entries(self) -> list[tuple[int, int]]:
        """The (state, action) pairs whose value changed. A new entry does not count."""
        return [(state, action) for state, action in np.argwhere(np.abs(self.after - self.before) > 0).tolist()]


class Traced(NamedTuple):
    step: Step
    table: Floats
    """As the step began."""
    writes: list[Write]
    next_action: int
    """Negative after an episode's last step."""
    epsilon: float


class Recording:
    """Their lines are traced, so that a planning update is told from the direct one, and each has its line."""

    def __init__(self, adapted: Adapted, table: Table) -> None:
        self._learner, self._table, self._first = adapted.learner, table, adapted.first_step
        self._probe = probe = Probe(adapted.level)
        self.space = probe.world.space
        self._states = list(range(self.space.size)) if self.space.size <= _MOST_READ_WHOLE else probe.states
        self.declared: dict[str, dict[tuple[str, ...], float]] = {key: {} for key in RATE_KEYS}
        self.last_declared = self.declared
        self.rows: list[Floats] = []
        self._begun: list[tuple[Floats, list[Write], float]] = []
        self._now: Floats = np.zeros(0)
        self._tracing, self._written, self._deadline = True, False, math.inf
        table.held, probe.before_step = None, self._before_step
        sys.settrace(self._trace_call)
        try:
            self._learner.run(adapted.environments(probe))
        except Exception:
            if not (self._learner.own_loop and self.rows):  # what a script does after training is not judged
                raise
        finally:
            sys.settrace(None)
        self.steps = probe.steps[self._first :]
        self.earlier_steps = probe.steps[: self._first]
        self.traced = [
            Traced(step, table, writes, following.action if following.episode == step.episode else -1, epsilon)
            for step, following, (table, writes, epsilon) in zip(self.steps, self.steps[1:], self._begun, strict=False)
        ]

    def _before_step(self, probe: Trial) -> None:
        count = len(probe.steps) - self._first
        if count < 0:
            return
        if not count:
            self.declared, self._deadline = self._learner.declared(), time.process_time() + _TRACED_SECONDS
        late = time.process_time() > self._deadline
        if self._tracing:
            self._look("", 0)
            self._tracing = count < _TRACED_STEPS and not late
        if self._tracing:
            self.last_declared = self._learner.declared() if count % 100 == 1 else self.last_declared
            self._begun.append((self._now, [], self._epsilon()))
            self.rows.append(self._now[probe.state])
            return
        if sys.gettrace():
            sys.settrace(None)
            self._deadline = time.process_time() + _MORE_SECONDS
        elif late or count >= _ALL_STEPS:
            self.last_declared = self._learner.declared()
            raise Stopped
        self.rows.append(self._read([probe.state])[0])

    def _epsilon(self) -> float:
        value = next((value_at(self._learner.scopes(), address) for address in self.last_declared["epsilon"]), None)
        return float(value) if isinstance(value, int | float) else math.nan

    def _read(self, states: list[int]) -> Floats:
        return self._table.read(self._learner.scopes(), self.space, self._learner.labels, states)

    def _look(self, file: str, line: int) -> None:
        before, self._now = self._now, np.full((self.space.size, len(self._learner.labels)), math.nan)
        held, self._now[self._states] = self._table.held, self._read(self._states)
        changed = np.count_nonzero(np.abs(self._now - before) > 0) if before.shape == self._now.shape else 0
        made_anew = changed > 1 and held is not self._table.held
        if self._begun and changed and not made_anew:
            if not self._written:  # a script may name its rates only after it has played for a while
                self.declared, self._written = self._learner.declared(), True
            self._begun[-1][1].append(Write(before, self._now, file, line))

    def _trace_call(self, frame: FrameType, event: str, argument: object) -> Any:
        file = frame.f_code.co_filename
        if not is_own(file, self._learner.source.path):
            return None
        storing, running = storing_lines(source_of(file)), 0

        def trace_line(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal running
            statement = storing.get(frame.f_lineno, 0) if event == "line" else 0
            if running and statement != running and self._begun and self._tracing:
                self._look(file, running)
            running = statement
            return trace_line

        return trace_line
