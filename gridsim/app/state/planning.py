"""Plan's method, the moment of it that is on show, and the latest news from its thread."""

import time
from typing import TYPE_CHECKING

from gridsim.app.runtime.planner import THE_END, Planner, Request
from gridsim.app.state.playback import Speed
from gridsim.draw.overlays import Overlays
from gridsim.world.level import Level
from gridsim.world.schema import Planning

if TYPE_CHECKING:
    from gridsim.planning.frames import Frame

_FIRST_SPEED = 2
# A small map's answer is worth waiting this long for, so that it shows in the same frame as its cause.
_SECONDS_TO_WAIT = 0.012


class PlanState:
    def __init__(self) -> None:
        self.how, self.overlays, self.speed = Planning(), Overlays("values"), Speed(_FIRST_SPEED)
        self.iterate = 0
        """Once it has come to the end it stays there, however a change to the level moves that."""
        self.cells: int | None = None
        self.exact = False
        """The exact values of the level's policy are on show, in place of a sweep."""
        self.by_cell = self.playing = self.shows_settings = False
        self.action: int | None = None
        """The one whose outcomes are spelt out, if a person has chosen it."""
        self.tool_in_learn = "wall"
        self.stepped_at = 0.0
        self.planner = Planner()
        self.report = self.planner.report
        self._request: Request | None = None

    @property
    def frame(self) -> "Frame | None":
        return self.report.frame

    @property
    def is_up_to_date(self) -> bool:
        request = self._request
        if not request or self.report.answers is not request:
            return False
        return (request.how, request.iterate, request.cells, request.exact) == (
            self.how,
            self.iterate,
            self.cells,
            self.exact,
        )

    @property
    def is_at_the_end(self) -> bool:
        """Of the frame on show."""
        frame, report = self.frame, self.report
        return bool(frame and report.ending and not frame.exact and frame.position == (len(report.entries) - 1, None))

    def forget(self) -> None:
        """For another level. The last one's plan may be large."""
        self.planner.close()
        self.planner = Planner()
        self.report, self._request, self.playing = self.planner.report, None, False
        self.go_to(0)

    def go_to(self, iterate: int, cells: int | None = None) -> None:
        self.iterate, self.cells, self.exact, self.stepped_at = max(iterate, 0), cells, False, time.monotonic()

    def follow(self, level: Level, stage: int) -> None:
        if self.is_up_to_date and self.is_at_the_end:
            self.iterate, self.playing = THE_END, False
        request = Request(level, stage, self.how, self.iterate, self.cells, self.exact)
        if request != self._request:
            self._request = request
            self.planner.ask(request, _SECONDS_TO_WAIT)
            self.poll()

    def poll(self) -> bool:
        """Returns whether there is anything new to show."""
        if self.planner.failure:
            raise self.planner.failure
        before, self.report = self.report, self.planner.report
        return self.report is not before
