"""Ends whatever processes a person's code has started, together with the process that runs it."""

import contextlib
import ctypes
import os
import signal
import struct
import sys
from typing import NoReturn

_EXTENDED_LIMIT_INFORMATION, _KILL_ON_JOB_CLOSE = 9, 0x2000


def lead_a_tree() -> None:
    """Called in the child. On Windows it joins a job object that kills its members when the child is gone."""
    if sys.platform == "win32":
        kernel32 = ctypes.WinDLL("kernel32")
        kernel32.CreateJobObjectW.restype = kernel32.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel32.CreateJobObjectW(None, None))
        limits = struct.pack("16xI124x", _KILL_ON_JOB_CLOSE)  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, on 64 bits
        kernel32.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, limits, len(limits))
        kernel32.AssignProcessToJobObject(job, ctypes.c_void_p(kernel32.GetCurrentProcess()))
    else:
        os.setsid()


def kill_the_rest(leader: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # they are gone already
            os.killpg(leader, signal.SIGKILL)


def exit_with_the_tree() -> NoReturn:
    kill_the_rest(os.getpid())
    os._exit(1)


def megabytes_of(leader: int) -> float:
    """The memory that the process and its descendants hold."""
    import psutil

    try:
        process = psutil.Process(leader)
        return float(sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 2**20)
    except (psutil.Error, OSError):  # one has just ended
        return 0.0
