"""Slow work, done on a thread while the window carries on."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Progress:
    """For a job that says how far it is, and can be cancelled."""

    def __init__(self) -> None:
        self.share, self.cancelled = 0.0, False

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
        progress: Progress | None = None,
    ) -> None:
        self.label, self.progress = label, progress
        self.began = time.monotonic()
        self._finish = finish
        self._future: Future[Result] = Future()
        threading.Thread(target=self._do, args=(work,), name="job", daemon=True).start()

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
