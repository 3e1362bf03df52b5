"""The one undo history: edits, and the runs that a reset or a branch gave up."""

from concurrent.futures import Future
from typing import NamedTuple

from gridsim.runs.timeline import Timeline
from gridsim.world.level import Level

_MOST_BYTES = 100 * 2**20
_MOST_ENTRIES = 1000


class Entry(NamedTuple):
    level: Level
    """As it was before the change."""
    reply: Future[Timeline | None] | None
    """The runner's, to the change: the timeline that it gave up, if any."""

    @property
    def is_pending(self) -> bool:
        return self.reply is not None and not self.reply.done()

    @property
    def has_a_run(self) -> bool:
        reply = self.reply
        return reply is not None and reply.done() and not reply.exception() and reply.result() is not None


class UndoHistory:
    def __init__(self) -> None:
        self.past: list[Entry] = []
        self.undone: list[Entry] = []
        self._in_gesture = False

    def record(self, entry: Entry, *, gesture: bool = False) -> None:
        """Changes that are part of one `gesture`, such as a stroke, are undone together."""
        if not (gesture and self._in_gesture and self.past):
            self.past.append(entry)
            del self.past[: -min(_MOST_ENTRIES, max(_MOST_BYTES // entry.level.maps.nbytes, 10))]
        self.undone, self._in_gesture = [], gesture

    def resume_gesture(self) -> None:
        """The next change of a gesture is undone together with the last one."""
        self._in_gesture = True

    def end_gesture(self) -> None:
        self._in_gesture = False

    def tidy(self, level: Level) -> None:
        """Drops entries that turned out to change nothing, and all runs but the latest."""
        for stack in (self.past, self.undone):
            kept, after, has_a_run = [], level, False
            for entry in reversed(stack):
                if entry.has_a_run and not has_a_run:
                    has_a_run = True
                elif not entry.is_pending:
                    entry = entry._replace(reply=None)
                if entry.reply or entry.level is not after:
                    kept.append(entry)
                after = entry.level
            stack[:] = kept[::-1]

    def forget_runs(self) -> None:
        """Another agent has taken over, so only edits are left to undo."""
        self.past, self.undone = ([Entry(each.level, None) for each in stack] for stack in (self.past, self.undone))
