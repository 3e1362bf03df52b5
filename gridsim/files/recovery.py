"""Where each window keeps its work in hand. A folder whose lock is free was left by a window that died."""

import contextlib
import os
import shutil
import threading
import uuid
from pathlib import Path

import platformdirs
from filelock import FileLock

from gridsim.errors import GridsimError
from gridsim.files.disk import make_folder
from gridsim.files.migrations import ENGINE_1_KAPPA
from gridsim.files.opening import load_level
from gridsim.files.run_file import engine_of, load_run
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline


class RecoveryFolder:
    """The level is kept every few seconds and the run less often, so the level is the newer of the two."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or _root() / uuid.uuid4().hex
        self.level_path, self.run_path = self.folder / "level.toml", self.folder / "work.run"
        self._lock = FileLock(self.folder / "lock", timeout=0, thread_local=False)
        self._claiming = threading.Lock()

    def claim(self) -> None:
        make_folder(self.folder)
        with self._claiming:  # the level and the run are written by a thread each
            if not self._lock.is_locked:
                self._lock.acquire()

    def recover(self) -> tuple[Timeline, str]:
        """And what went wrong with the run, if only the level could be had."""
        level = load_level(self.level_path)
        try:
            timeline = load_run(self.run_path) if self.run_path.exists() else Timeline(Run(level))
        except GridsimError as error:
            return Timeline(Run(level)), str(error)
        if self.run_path.exists() and engine_of(self.run_path) == 1 and "kappa" not in level.document:
            level = level.with_settings(kappa=ENGINE_1_KAPPA)
        if not timeline.run.level.same_as(level):
            timeline.change(level)
        return timeline, ""

    def release(self) -> None:
        self._lock.release(force=True)

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.level_path.unlink()  # first, so that no other window offers what is about to go
        self.release()
        shutil.rmtree(self.folder, ignore_errors=True)


def claim_abandoned() -> RecoveryFolder | None:
    """The latest, locked so that no other window offers it too."""
    with contextlib.suppress(OSError):
        for level_path in sorted(_root().glob("*/level.toml"), key=os.path.getmtime, reverse=True):
            with contextlib.suppress(OSError):  # locked: its window is open
                (folder := RecoveryFolder(level_path.parent)).claim()
                return folder
    return None


def _root() -> Path:
    return platformdirs.user_state_path("gridsim", appauthor=False) / "recovery"
