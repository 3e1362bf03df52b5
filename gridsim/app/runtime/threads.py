"""Starting threads that leave the window room, and slow jobs on them."""

import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

Result = TypeVar("Result")


def lower_priority() -> None:
    """Lets the window's thread go first when the cores are full. Only Linux has a priority for each thread."""
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), min(os.nice(0) + 5, 19))


def start_thread(name: str, work: Callable[[], object]) -> None:
    threading.Thread(target=work, name=name, daemon=True).start()


class JobProgress:
    """For a job that says how far it is, and can be cancelled."""

    def __init__(self) -> None:
        self.share, self.cancelled = 0.0, False

    def cancel(self) -> None:
        self.cancelled = True

    def go_on(self, share: float) -> bool:
        self.share = share
        return not self.cancelled


class Job(Generic[Result]):
    """Once it is `done`, the window calls `finish` on its own thread."""

    def __init__(
        self,
        label: str,
        work: Callable[[], Result],
        finish: Callable[[Result], object],
        progress: JobProgress | None = None,
    ) -> None:
        self.label, self.progress = label, progress
        self.began = time.monotonic()
        self._finish = finish
        self._future: Future[Result] = Future()
        start_thread("job", lambda: self._do(work))

    @property
    def done(self) -> bool:
        return self._future.done()

    def finish(self) -> None:
        self._finish(self._future.result())

    def _do(self, work: Callable[[], Result]) -> None:
        try:
            self._future.set_result(work())
        except Exception as error:
            self._future.set_exception(error)
