"""Keeping work that is done again and again, beside the learning, to a share of the time."""

import contextlib
import time
from collections.abc import Iterator


class Pacer:
    def __init__(self) -> None:
        self._due = 0.0

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def make_due(self) -> None:
        self._due = 0.0

    @contextlib.contextmanager
    def spending(self, share: float, least_gap: float = 0.0) -> Iterator[None]:
        """Around the work. It is next due when that has come to `share` of the time, and no sooner than `least_gap`."""
        began = time.monotonic()
        yield
        self._due = began + max((time.monotonic() - began) / share, least_gap)
