"""For pictures and figures that are too slow to make afresh for every frame."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from gridsim.app.ui.spots import Ui

Made = TypeVar("Made")
_REST_PER_WORK = 25
_TURN_SECONDS = 0.005


@dataclass
class _Ration:
    value: Any = None
    version: object = None
    form: object = None
    due: float = 0.0


def rationed(ui: Ui, key: str, version: object, make: Callable[[], Made], form: object = None) -> Made:
    """What `make` returns, made again after `version` changes, but seldom enough to take little of the time.

    When `form` changes the old value is of no use, so it is made again at once.
    """
    ration, now = ui.remember(f"ration:{key}", _Ration), time.monotonic()
    latest = ui.remember("ration", _Ration)
    due = max(ration.due, latest.due)
    if not ration.due or ration.form != form or (ration.version != version and now >= due):
        began = time.thread_time()
        ration.value, ration.version, ration.form = make(), version, form
        work = time.thread_time() - began
        ration.due = now + min(work * _REST_PER_WORK, 2.0)
        latest.due = time.monotonic() + min(work, _TURN_SECONDS)  # so that two slow ones do not share a frame
    elif ration.version != version:
        ui.wake_in(due - now)
    return cast(Made, ration.value)
