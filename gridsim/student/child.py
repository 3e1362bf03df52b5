"""The child process, and the line to it. Whatever the person's code does there, this process lives on."""

import contextlib
import io
import linecache
import multiprocessing
import os
import signal
import sys
import sysconfig
import threading
import time
import traceback
import weakref
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NamedTuple, cast

from gridsim.files.disk import readable_name
from gridsim.student.host import Host
from gridsim.student.process_tree import exit_with_the_tree, kill_the_rest, lead_a_tree

SECONDS_TO_LOAD = 20.0
SECONDS_PER_CALL = 5.0
_MOST_PRINTED = 20_000


class Failure(NamedTuple):
    """What went wrong in the child, as plain data."""

    kind: str
    """An exception's class, or "Timeout", or "Died"."""
    message: str
    request: str
    file: str = ""
    line: int = 0
    source: str = ""


class ChildFailed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Child:
    def __init__(self, path: Path) -> None:
        context = multiprocessing.get_context("spawn")
        self._line, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, path), daemon=True)
        self._process.start()
        far_end.close()
        self.close = weakref.finalize(self, _kill, self._process)
        """It also runs when the child is forgotten, and when gridsim exits."""

    def ask(self, request: str, *arguments: object) -> Any:
        """Calls that method of the `Host`."""
        seconds = SECONDS_TO_LOAD if request == "build" else SECONDS_PER_CALL
        try:
            self._line.send((request, arguments, seconds))
            # The child reports its own timeout, with the line it is stuck on, unless it is stuck in C.
            answer = self._line.recv() if self._line.poll(seconds + 3) else Failure("Timeout", f"{seconds:g}", request)
        except (EOFError, OSError):
            answer = Failure("Died", "", request)
        if isinstance(answer, Failure):
            self.close()
            raise ChildFailed(answer)
        return answer


def _kill(process: BaseProcess) -> None:
    process.kill()
    kill_the_rest(cast(int, process.pid))


class _CappedOutput(io.TextIOBase):
    """What the person's code prints goes to standard error, up to a point."""

    def __init__(self) -> None:
        self._left, self._stream = _MOST_PRINTED, sys.stderr
        if isinstance(self._stream, io.TextIOWrapper):
            self._stream.reconfigure(encoding="utf-8", errors="replace")

    def write(self, text: str) -> int:
        if self._left > 0 and self._stream:  # without a console there is none
            shown, self._left = text[: self._left], self._left - len(text)
            with contextlib.suppress(OSError):
                self._stream.write(shown + ("" if self._left > 0 else "\n[gridsim shows no more of this]\n"))
                self._stream.flush()
        return len(text)


def _serve(line: Any, path: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    lead_a_tree()
    multiprocessing.current_process().daemon = False  # or their code could start no processes of its own
    with contextlib.suppress(OSError):
        os.dup2(2, 1)
    sys.stdout = sys.stderr = _CappedOutput()
    host, serving = Host(path), threading.get_ident()
    in_hand: list[tuple[str, float, float]] = []

    def watch() -> None:
        while (parent := multiprocessing.parent_process()) and parent.is_alive():
            time.sleep(0.1)
            for request, seconds, began in in_hand[:]:
                if time.monotonic() > began + seconds:
                    frames = traceback.extract_stack(sys._current_frames()[serving])
                    try:
                        line.send(_located(Failure("Timeout", f"{seconds:g}", request), frames, path))
                    finally:
                        exit_with_the_tree()
        exit_with_the_tree()

    threading.Thread(target=watch, daemon=True).start()
    while True:
        try:
            request, arguments, seconds = line.recv()
        except (EOFError, OSError):
            exit_with_the_tree()
        in_hand.append((request, seconds, time.monotonic()))
        try:
            answer = getattr(host, request)(*arguments)
        except BaseException as error:  # exit() too
            answer = _failure_of(error, request, path)
        in_hand.clear()
        line.send(answer)


def _failure_of(error: BaseException, request: str, path: Path) -> Failure:
    failure = Failure(type(error).__name__, str(error)[:300].encode(errors="replace").decode(), request)
    if isinstance(error, SyntaxError) and error.filename:
        return Failure(
            failure.kind,
            error.msg,
            request,
            readable_name(Path(error.filename).name),
            error.lineno or 0,
            (error.text or "").strip(),
        )
    if isinstance(error, ModuleNotFoundError) and error.name:
        failure = failure._replace(message=error.name)
    return _located(failure, traceback.extract_tb(error.__traceback__), path)


def _located(failure: Failure, frames: traceback.StackSummary, path: Path) -> Failure:
    """At the innermost line that is the person's own, and not a library's."""
    libraries = (
        *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
        str(Path(__file__).parents[1]),
        "<",
    )
    own = [frame for frame in frames if frame.filename == str(path) or not frame.filename.startswith(libraries)]
    own = [frame for frame in own if Path(frame.filename).is_relative_to(path.parent)]
    if not own:
        return failure._replace(file=readable_name(path.name))
    file, first = own[-1].filename, own[-1].lineno or 0
    source = " ".join(line.strip() for line in linecache.getlines(file)[first - 1 : own[-1].end_lineno or first][:8])
    return failure._replace(file=readable_name(Path(file).name), line=first, source=source)
