"""How the window's process looks after its memory."""

import ctypes
import functools
import gc
import sys
import time

from gridsim.app.runtime.threads import start_thread

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_SECONDS_BETWEEN_TRIMS = 5


@functools.cache
def spare_modules_from_collection() -> None:
    """They never become garbage, and looking through them would hold up a frame for 40 ms at each full collection."""
    gc.freeze()


@functools.cache
def give_freed_memory_back() -> None:
    """From now on: large blocks at once, and the gaps between small ones every few seconds.

    glibc would keep it, so that a large map left the window a gigabyte larger.
    """
    if sys.platform != "linux" or not hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        return
    libc.mallopt(_M_MMAP_THRESHOLD, 3 * 2**20)
    libc.mallopt(_M_TRIM_THRESHOLD, 16 * 2**20)
    libc.mallopt(_M_ARENA_MAX, 1)  # so that one thread can use what another has freed

    def keep_trimming() -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_TRIMS)
            libc.malloc_trim(0)

    start_thread("memory", keep_trimming)
