"""Slow work, done on a thread while the window carries on."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Job(Generic[Result]):
    """Once it is `done`, the window calls `finish` on its own thread."""

    def __init__(self, label: str, work: Callable[[], Result], finish: Callable[[Result], object]) -> None:
        self.label = label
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
