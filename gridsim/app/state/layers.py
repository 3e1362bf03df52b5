"""What lies over the workspace: dialogs, a popover, a message, and slow jobs."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gridsim.app.runtime.threads import Job, JobProgress, Result

Content = Callable[[], Any]
"""Builds a widget afresh for each frame."""


class Message(NamedTuple):
    text: str
    problem: bool
    until: float


class Popover(NamedTuple):
    anchor: str
    """The key of the control that it opens from."""
    content: Content
    beside: bool = False
    """To the right of that control, and not under it."""
    modal: bool = True
    """If not, a press outside closes it and still takes effect."""
    over: "Popover | None" = None
    """The one that it was opened from, which stays."""


@dataclass
class Layers:
    dialogs: list[Content] = field(default_factory=list)
    popover: Popover | None = None
    message: Message | None = None
    jobs: list[Job[Any]] = field(default_factory=list)

    def say(self, text: str, *, problem: bool = False, seconds: float | None = None) -> None:
        self.message = Message(text, problem, time.monotonic() + (seconds or (6 if problem else 2) + len(text) / 15))

    def clear_message(self) -> None:
        self.message = None

    def open_dialog(self, dialog: Content) -> None:
        self.popover = self.message = None
        self.dialogs.append(dialog)

    def close_dialog(self) -> None:
        self.dialogs.pop()

    def open_popover(self, popover: Popover) -> None:
        self.popover = popover

    def close_popover(self) -> None:
        """The one in front."""
        self.popover = self.popover and self.popover.over

    def close_popovers(self) -> None:
        self.popover = None

    def start_job(
        self,
        label: str,
        work: Callable[[], Result],
        finish: Callable[[Result], object],
        progress: JobProgress | None = None,
    ) -> None:
        self.jobs.append(Job(label, work, finish, progress))
