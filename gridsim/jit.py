"""All that gridsim knows about Numba, but for the vector instructions in `simd.py`.

A function marked `@jitable` stays plain Python, and gives the same results, bit for bit, as its machine code. So work
starts at once in plain Python, and Numba is loaded only when enough of it has piled up to pay for that.
"""

import contextlib
import functools
import hashlib
import operator
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar

import platformdirs

from gridsim import simd

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Table = TypeVar("Table")

# `_nrt` is a private option that turns off reference counting, which would take most of a step's time.
# The price is that jitable code cannot allocate arrays.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_INLINED = _OPTIONS | {"forceinline": True}
# A function is compiled once it has had this many seconds in plain Python: about what loading it would take.
_WORTH_IMPORTING_NUMBA, _WORTH_COMPILING = 0.75, 0.05
_NEVER_COMPILED = {"app", "cli", "draw", "explain", "files", "lessons"}

_unregistered: list[Callable[..., Any]] = []
_compiler = threading.Lock()


class _ThisThread(threading.local):
    may_wait = True
    seconds_waited = 0.0


_thread = _ThisThread()


def is_compiling() -> bool:
    return _compiler.locked()


def jitable(function: Function) -> Function:
    """Lets compiled code call this function."""
    _unregistered.append(function)
    return function


unsigned = operator.index
"""The same number. In compiled code it takes a form that spares every look-up a check for a negative index."""


def with_width(table: Table, width: int) -> Table:
    """The same table. If the compiler knows `width`, it now finds a row sooner, and unrolls the loops over one."""
    return table


def never_wait() -> None:
    """From now on this thread carries on in plain Python while another one compiles."""
    _thread.may_wait = False


def seconds_waited() -> float:
    """How long this thread has waited for machine code."""
    return _thread.seconds_waited


class Compilable(Generic[Arguments, Result]):
    """A function that runs as plain Python until its machine code is ready. Its argument types must never change.

    The machine code releases the GIL, and is kept on disk under `name`.
    """

    def __init__(self, function: Callable[Arguments, Result], name: str = "") -> None:
        self._function, self._name = function, name or function.__name__
        self._compiled: Callable[..., Result] | None = None
        self._compiling: threading.Thread | None = None
        self._plain_seconds = 0.0

    @property
    def ready(self) -> bool:
        return self._compiled is not None

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if self._compiled:
            return self._compiled(*arguments)
        began = time.thread_time()
        result = self._function(*arguments, **keywords)
        self._plain_seconds += (took := time.thread_time() - began)
        if self._compiling and self._compiling.is_alive():
            time.sleep(min(2 * took, 0.02))  # the compiler needs the interpreter too
        elif self._plain_seconds > (_WORTH_COMPILING if "numba" in sys.modules else _WORTH_IMPORTING_NUMBA):
            self.prepare(*arguments)
        return result

    def prepare(self, *examples: object, must_wait: bool = False) -> None:
        """Compiles it for arguments like these. With `must_wait`, for work too large to begin in plain Python."""
        if self._compiled:
            return
        if must_wait or _thread.may_wait:
            began = time.perf_counter()
            self._compile(examples)
            _thread.seconds_waited += time.perf_counter() - began
        elif not self._compiling:
            self._compiling = threading.Thread(target=self._compile, args=(examples,), name="compiler", daemon=True)
            self._compiling.start()

    def _compile(self, examples: tuple[object, ...]) -> None:
        with _compiler:
            if self._compiled:
                return
            import numba

            _register_helpers()
            _free_pass_managers()
            # Numba's cache does not notice a change to a helper in another file, so the name carries them all.
            self._function.__qualname__ = f"{self._name}-{_fingerprint()}"
            dispatcher = numba.njit(nogil=True, **_OPTIONS)(self._function)
            with contextlib.suppress(OSError, RuntimeError):  # nowhere to write: compile on every start instead
                _enable_caching(dispatcher)
            signature = tuple(map(numba.typeof, examples))
            with contextlib.suppress(OSError):  # a full disk: compiled all the same, and found below
                dispatcher.compile(signature)
            self._compiled = dispatcher.compile(signature)
            # A megabyte that Numba keeps for linking into compiled callers, of which this has none.
            dispatcher.overloads[signature].library._shared_module = None


def _free_pass_managers() -> None:
    """llvmlite's own method for this is hidden by the order of their base classes, which leaks 7 MB for each loop."""
    from llvmlite import binding

    with contextlib.suppress(AttributeError):  # a later llvmlite may be arranged differently
        dispose = binding.newpassmanagers.NewPassManager._dispose
        binding.ModulePassManager._dispose = binding.FunctionPassManager._dispose = dispose


@functools.cache
def _register_unsigned() -> None:
    from numba.extending import overload

    overload(unsigned, jit_options=_INLINED, strict=False)(lambda index: lambda index: int(index) & 0xFFFFFFFF)


def _register_helpers() -> None:
    from numba.extending import overload

    simd.teach_the_compiler()
    _register_unsigned()
    builtins = _unrolling_builtins()
    while _unregistered:
        helper = _unregistered.pop()
        twin = FunctionType(helper.__code__, helper.__globals__ | builtins, None, None, helper.__closure__)
        # Numba lets a function return a view only if it counts references. These arrays have no count to keep.
        returns_a_view = helper.__annotations__.get("return") is simd.Singles
        overload(helper, jit_options=_INLINED | {"_nrt": returns_a_view}, strict=False)(_always(twin))


def _always(implementation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *types, **named_types: implementation


@functools.cache
def _unrolling_builtins() -> dict[str, Callable[..., Any]]:
    """`max` and `sum` for helpers to call, with no loop for a row of four. LLVM fails to unroll Numba's own."""
    from numba import types
    from numba.extending import lower_builtin, overload, type_callable

    def fix_the_width(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        table, width = context.make_array(signature.args[0])(context, builder, arguments[0]), arguments[1]
        entry_bytes = width.type(signature.args[0].dtype.bitwidth // 8)
        table.shape = builder.insert_value(table.shape, width, 1)
        table.strides = builder.insert_value(table.strides.type([0, entry_bytes]), builder.mul(width, entry_bytes), 0)
        return table._getvalue()

    def larger(values: Any, other: Any = None) -> Any:
        return max(values, other)

    def largest(values: Any, other: Any = None) -> Any:
        if len(values) == 4:
            return max(max(values[0], values[1]), max(values[2], values[3]))
        best = values[0]
        for i in range(1, len(values)):
            best = max(best, values[i])
        return best

    def total(values: Any) -> float:
        if len(values) == 4:
            return float(0.0 + values[0] + values[1] + values[2] + values[3])
        result = 0.0
        for i in range(len(values)):
            result += values[i]
        return result

    type_callable(with_width)(lambda context: lambda table, width: table)
    lower_builtin(with_width, types.Array, types.Integer)(fix_the_width)
    overload(largest, jit_options=_INLINED, strict=False)(lambda *given: largest if len(given) == 1 else larger)
    overload(total, jit_options=_INLINED, strict=False)(_always(total))
    return {"max": largest, "sum": total}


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


@functools.cache
def _fingerprint() -> str:
    """Of every source file that compiled code could come from. A new folder counts without being named."""
    package = Path(__file__).parent
    files = (
        file for file in sorted(package.rglob("*.py")) if file.relative_to(package).parts[0] not in _NEVER_COMPILED
    )
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
