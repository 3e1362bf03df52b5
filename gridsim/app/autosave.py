"""Keeps the work in hand on disk, from a thread, and offers it back after a crash."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from gridsim.app.actions import documents
from gridsim.app.dialogs.frame import Answer, ask
from gridsim.app.runtime.messages import Call
from gridsim.app.runtime.threads import lower_priority
from gridsim.app.state.app import App
from gridsim.app.state.document import Document
from gridsim.errors import GridsimError
from gridsim.files.level_writer import save_level
from gridsim.files.opening import load_level
from gridsim.files.recovery import RecoveryFolder, claim_abandoned
from gridsim.files.run_file import Capture
from gridsim.i18n import _
from gridsim.runs.timeline import Timeline
from gridsim.world.level import Level

LEVEL_SECONDS = 2.0
RUN_SECONDS = 2.0
_REST_PER_WORK = 60
_LARGE_TABLE = 250_000


class Autosave:
    def __init__(self) -> None:
        self._folder = RecoveryFolder()
        # One thread each, so that a large run never holds up the drawing.
        self._for_levels, self._for_runs = (ThreadPoolExecutor(1, "autosave", lower_priority) for _thread in range(2))
        self._writing: dict[str, Future[None]] = {}
        self._kept: dict[str, object] = {}
        self._due = {"level": 0.0, "run": time.monotonic() + RUN_SECONDS}
        self._offered: RecoveryFolder | None = None
        self._restored: RecoveryFolder | None = None
        self._complained = False

    @property
    def busy(self) -> bool:
        return bool(self._writing)

    def offer_what_was_left(self, app: App) -> None:
        def restore() -> None:
            app.layers.start_job(_("Opening…"), recover, take_back)

        def recover() -> tuple[Timeline, Document, str]:
            assert found
            (timeline, trouble), text = found.recover(), load_level(found.level_path).document
            document = Document(timeline.span.last_level, unsaved=True)
            document.text = text
            return timeline, document, trouble

        def take_back(recovered: tuple[Timeline, Document, str]) -> None:
            documents.take_on(app, recovered[0], recovered[1])
            self._restored, self._due["run"] = found, 0
            self._kept.clear()
            if recovered[2]:
                app.layers.say(
                    _("The drawing is back, but not the run. {cause}").format(cause=recovered[2]), problem=True
                )

        if found := claim_abandoned():
            self._offered, when = (
                found,
                time.strftime("%Y-%m-%d %H:%M", time.localtime(found.level_path.stat().st_mtime)),
            )
            answers = [
                Answer("discard", _("Discard"), found.discard),
                Answer("later", _("Not now")),
                Answer("restore", _("Restore"), restore),
            ]
            ask(
                app.layers,
                _("Take up where you left off?"),
                _(
                    "gridsim did not close properly. It kept your work from {when}. A run may be some steps behind."
                ).format(when=when),
                answers,
            )

    def tick(self, app: App) -> None:
        for what, writing in [*self._writing.items()]:
            if writing.done():
                del self._writing[what]
                self._report(app, what, writing)
        session, document = app.own_session, app.own_session.document
        steps = session.span.last_step if session.snapshot.agent.copyable else 0
        if not (document.unsaved or steps or "level" in self._kept):
            return
        if self._is_due("level", document.level):
            self._due["level"] = time.monotonic() + LEVEL_SECONDS
            self._writing["level"] = self._for_levels.submit(self._keep_level, document.to_save)
        # While a large run learns, writing all of its past again and again would cost time and memory.
        brief = session.report.running and session.snapshot.q.size > _LARGE_TABLE
        if self._is_due("run", (document, steps, steps and session.snapshot.progress.steps, brief)):
            capture = session.runner.send(Call(partial(_capture_if_any, brief=brief)))
            self._writing["run"] = self._for_runs.submit(self._keep_run, capture)

    def close(self, *, keep: bool) -> None:
        for pool in (self._for_levels, self._for_runs):
            pool.shutdown()
        if self._offered:
            self._offered.release()
        if keep:
            self._folder.release()
        else:
            self._folder.discard()
            if self._restored:
                self._restored.discard()

    def keep_now(self, level: Level) -> None:
        """For a window that is about to go down."""
        self._for_levels.submit(self._keep_level, level)

    def _is_due(self, what: str, version: object) -> bool:
        """Another document's run must not be paired with this one's level, so that is replaced at once."""
        old = self._kept.get(what)
        switched = isinstance(old, tuple) and isinstance(version, tuple) and old[0] is not version[0]
        if what in self._writing or old == version or (time.monotonic() < self._due[what] and not switched):
            return False
        self._kept[what] = version
        return True

    def _keep_level(self, level: Level) -> None:
        self._folder.claim()
        save_level(level, self._folder.level_path)

    def _keep_run(self, capture: Future[Capture | None]) -> None:
        began = time.monotonic()
        try:
            if captured := capture.result():
                self._folder.claim()
                captured.write(self._folder.run_path)
            else:
                self._folder.run_path.unlink(missing_ok=True)
        finally:
            self._due["run"] = time.monotonic() + max(RUN_SECONDS, _REST_PER_WORK * (time.monotonic() - began))

    def _report(self, app: App, what: str, writing: Future[None]) -> None:
        try:
            writing.result()
        except (GridsimError, OSError) as error:
            self._kept[what] = None  # so that it is tried again
            if not self._complained:
                app.layers.say(
                    _("Your work is not being kept against a crash. {cause}").format(cause=error), problem=True
                )
            self._complained = True
        else:
            if self._restored and not self._writing and all(self._kept.get(each) for each in ("level", "run")):
                self._restored.discard()
                self._restored = None


def _capture_if_any(timeline: Timeline, *, brief: bool) -> Capture | None:
    return Capture(timeline, brief=brief) if timeline.run.agent.copyable and timeline.last_step else None
