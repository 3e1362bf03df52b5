"""A thread that does what it is asked, in order, and gets on with its own work in between."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable


def give_way() -> None:
    """Lets the window's thread go first when the cores are full. Only Linux has a priority for each thread."""
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), min(os.nice(0) + 5, 19))


class TaskThread:
    def __init__(
        self,
        name: str,
        rest: Callable[[], float | None],
        carry_on: Callable[[], None],
        fail: Callable[[Exception], None],
    ) -> None:
        """When no task has come for `rest()` seconds it calls `carry_on`. A rest of None is for ever."""
        self.tasks: deque[Callable[[], object]] = deque()
        """The one in hand stays first until it is done."""
        self.closing = False
        self._rest, self._carry_on, self._fail = rest, carry_on, fail
        self._changed = threading.Condition()
        threading.Thread(target=self._work, name=name, daemon=True).start()

    def ask(self, task: Callable[[], object]) -> None:
        with self._changed:
            self.tasks.append(task)
            self._changed.notify_all()

    def close(self) -> None:
        self.closing = True
        self.ask(lambda: None)

    def _work(self) -> None:
        while self.tasks or not self.closing:
            with self._changed:
                asked = self._changed.wait_for(lambda: bool(self.tasks), self._rest())
            try:
                (self.tasks[0] if asked else self._carry_on)()
            except Exception as problem:
                self._fail(problem)
            if asked:
                self.tasks.popleft()
