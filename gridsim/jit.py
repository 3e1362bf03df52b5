"""All that gridsim knows about Numba.

Functions marked `@jitable` stay plain Python. Numba is imported only when the first loop is compiled, so
the window can open without waiting for it.
"""

import contextlib
import functools
import hashlib
import inspect
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

# `_nrt` is a private option that turns off reference counting, which would take most of a step's time.
# The price is that jitable code cannot allocate arrays.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}

_helpers: list[Callable[..., Any]] = []
_registered: set[Callable[..., Any]] = set()
_lock = threading.Lock()


def jitable(function: Function) -> Function:
    """Lets compiled code call this function."""
    _helpers.append(function)
    return function


@jitable
def unsigned(index: int) -> int:
    """The same number, in a form that spares compiled code a check for a negative index at every look-up."""
    return index & 0x7FFFFFFF


@jitable
def widened(number: int) -> int:
    """The same number in 64 bits, whatever array it came from, so that records made of it are all of one type."""
    return number + 0


def compile_for(function: Function, name: str, *example_arguments: object) -> Function:
    """Machine code for `function`, kept on disk under `name`.

    It releases the GIL, and must be called with arguments of exactly the examples' types.
    """
    import numba
    from numba.extending import register_jitable

    with _lock:
        for helper in set(_helpers) - _registered:
            register_jitable(forceinline=True, **_OPTIONS)(helper)
            _registered.add(helper)
        # Numba's cache does not notice a change to a helper in another file, so the name carries them all.
        function.__qualname__ = f"{name}-{_fingerprint(function)}"
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        with contextlib.suppress(OSError, RuntimeError):  # nowhere to write: compile on every start instead
            _enable_caching(dispatcher)
        signature = tuple(numba.typeof(argument) for argument in example_arguments)
        with contextlib.suppress(OSError):  # a full disk: compiled all the same, and found below
            dispatcher.compile(signature)
        return cast(Function, dispatcher.compile(signature))


def _enable_caching(dispatcher: Any) -> None:
    """In the user's cache folder. Numba would try the source's first, and on Windows it hangs where it cannot write."""
    from numba import config

    usual = config.CACHE_DIR
    folder = Path(usual or platformdirs.user_cache_path("gridsim", appauthor=False) / "numba")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "writable").write_bytes(b"")
    config.CACHE_DIR = str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        config.CACHE_DIR = usual


def compiled_on_first_call(function: Function) -> Function:
    """For a function whose arrays always have the same element types and layout."""
    compiled: dict[tuple[type, ...], Function] = {}

    @functools.wraps(function)
    def call(*arguments: object) -> object:
        if (kinds := tuple(map(type, arguments))) not in compiled:
            compiled[kinds] = compile_for(function, function.__name__, *arguments)
        return compiled[kinds](*arguments)

    return cast(Function, call)


def _fingerprint(function: Callable[..., Any]) -> str:
    """Of the files that the function and its helpers can be in."""
    package = Path(__file__).parent
    files = [Path(__file__), *sorted(package.glob("world/*.py")), *sorted(package.glob("learning/**/*.py"))]
    return hashlib.sha256(
        b"".join(file.read_bytes() for file in [Path(inspect.getfile(function)), *files])
    ).hexdigest()[:12]
