"""The child process, and the line to it. Whatever the person's code does there, this process lives on."""

import contextlib
import io
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
import types
import weakref
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, cast

from gridsim.files.disk import readable_name
from gridsim.i18n import language, set_language
from gridsim.student import sandbox
from gridsim.student.failure import Failure, failure_of, place_among
from gridsim.student.process_tree import exit_with_the_tree, kill_the_rest, lead_a_tree, megabytes_of
from gridsim.student.source import Place

SECONDS_TO_LOAD = 20.0
SECONDS_PER_CALL = 5.0
MEGABYTES = 2048
_SECONDS_TO_START = 60.0
_MOST_PRINTED = 20_000

_starting = threading.Lock()


class ChildFailed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Child:
    def __init__(self, path: Path, megabytes: int = MEGABYTES, *, silent: bool = False) -> None:
        context, scratch = multiprocessing.get_context("spawn"), Path(tempfile.mkdtemp(prefix="gridsim-"))
        self._place, self._megabytes, self._started = Place(readable_name(path.name)), megabytes, False
        self._line, far_end = context.Pipe()
        arguments = far_end, path.absolute(), scratch, language(), silent
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        _start(self._process)
        far_end.close()
        self.close = weakref.finalize(self, _kill, self._process, scratch)
        """It also runs when the child is forgotten, and when gridsim exits."""

    def ask(self, request: str, *arguments: object, seconds: float | None = None) -> Any:
        """Calls that method of the `Host`."""
        seconds = seconds or (SECONDS_PER_CALL if request == "advance" else SECONDS_TO_LOAD)
        try:
            # Starting Python can be slow, and that time is not theirs.
            self._started = self._started or (self._line.poll(_SECONDS_TO_START) and self._line.recv())
            self._line.send((request, arguments, seconds))
            answer = self._answer(seconds)
        except (EOFError, OSError):
            answer = Failure("Died", "", self._place)
        if isinstance(answer, Failure):
            self.close()
            raise ChildFailed(answer)
        return answer

    def _answer(self, seconds: float) -> Any:
        # The child reports its own timeout, with the line it is stuck on, unless it is stuck in C.
        deadline = time.monotonic() + seconds + 3
        while not self._line.poll(0.2):
            if megabytes_of(cast(int, self._process.pid)) > self._megabytes:
                return Failure("Memory", f"{self._megabytes:,}", self._place)
            if time.monotonic() > deadline:
                return Failure("Timeout", f"{seconds:g}", self._place)
        return self._line.recv()


def _start(process: BaseProcess) -> None:
    """Without the main script, which `spawn` would run again in the child if it has no `__main__` guard."""
    with _starting:
        main, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
        try:
            process.start()
        finally:
            sys.modules["__main__"] = main


def _kill(process: BaseProcess, scratch: Path) -> None:
    process.kill()
    kill_the_rest(cast(int, process.pid))
    process.join(2)  # Windows keeps a folder that a process is working in
    shutil.rmtree(scratch, ignore_errors=True)


def _serve(line: Any, path: Path, scratch: Path, language_code: str, silent: bool) -> None:
    from gridsim.student.host import Host  # here, so that only this process loads the checks

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    lead_a_tree()
    multiprocessing.current_process().daemon = False  # or their code could start no processes of its own
    set_language(language_code)
    with contextlib.suppress(OSError):
        if silent:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        os.dup2(2, 1)
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout = sys.stderr = sandbox.CappedOutput(sys.stderr, _MOST_PRINTED)
    sandbox.enter(path.parent, scratch)
    host = Host(path)
    in_hand: list[tuple[float, float]] = []

    def watch() -> None:
        while (parent := multiprocessing.parent_process()) and parent.is_alive():
            parent.join(0.1)
            for seconds, began in in_hand[:]:
                if time.monotonic() > began + seconds:
                    stacks = (traceback.extract_stack(frame) for frame in sys._current_frames().values())
                    try:
                        line.send(
                            Failure("Timeout", f"{seconds:g}", place_among([f for each in stacks for f in each], path))
                        )
                    finally:
                        exit_with_the_tree()
        shutil.rmtree(scratch, ignore_errors=True)
        exit_with_the_tree()

    threading.Thread(target=watch, daemon=True).start()
    answer: object = True
    while True:
        try:
            line.send(answer)
            request, arguments, seconds = line.recv()
        except (EOFError, OSError):
            shutil.rmtree(scratch, ignore_errors=True)
            exit_with_the_tree()
        in_hand.append((seconds, time.monotonic()))
        try:
            answer = getattr(host, request)(*arguments)
        except BaseException as error:  # exit() too
            answer = failure_of(error, path)
        in_hand.clear()
