"""The surroundings of a person's code: a scratch folder, and plots, windows and sleeps that hold nothing up.

This keeps well-meant code tidy. It is no protection from code that means harm.
"""

import builtins
import contextlib
import dis
import importlib.machinery
import io
import os
import random
import re
import sys
import time
import types
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

import numpy as np

_SHOWS_THINGS = {
    *("matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "cv2", "imageio", "moviepy", "pyvirtualdisplay"),
    *("pygame", "tkinter", "turtle", "IPython", "ipywidgets", "tqdm", "wandb", "tensorboardX"),
}
_OLD_NUMPY = {"int": int, "float": float, "bool8": np.bool_, "Inf": np.inf, "NINF": -np.inf, "NaN": np.nan}


class Stub:
    """It can be called, indexed, unpacked and inherited from, and does nothing."""

    def __init__(self, *arguments: object, **keywords: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or type(self) is not Stub:
            raise AttributeError(name)
        return self

    def _itself(self, *arguments: object, **keywords: object) -> "Stub":
        return self

    __call__ = __getitem__ = __setitem__ = __enter__ = __or__ = __add__ = __sub__ = __mul__ = __truediv__ = _itself

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> Iterator["Stub"]:
        """As many as the caller unpacks, as in `figure, axes = plt.subplots()`."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if dis.opname[operation] == "UNPACK_SEQUENCE" else 0))

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Stub,)


class _ProgressBar(Stub):
    def __init__(self, iterable: Iterable[Any] = (), *arguments: object, **keywords: object) -> None:
        self._iterable, self.n = iterable, 0

    def __iter__(self) -> Iterator[Any]:
        return iter(self._iterable)

    def __getattr__(self, name: str) -> Any:
        return Stub()

    write = staticmethod(print)


class _StubModule(types.ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        module = f"{self.__name__}.{name}"
        return importlib.import_module(module) if name.islower() and name in _Finder.packages else Stub()


class _Finder:
    """Every module of some packages is a stub, with the few real members that the package was given."""

    members: dict[str, dict[str, object]] = {}  # noqa: RUF012
    packages = ("envs", "spaces", "wrappers", "toy_text", "frozen_lake", "registration", "discrete", "notebook", "auto")

    def find_spec(self, name: str, path: object, target: object = None) -> importlib.machinery.ModuleSpec | None:
        loader: Any = self
        known = name.partition(".")[0] in self.members
        return importlib.machinery.ModuleSpec(name, loader, is_package=True) if known else None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> types.ModuleType:
        return _StubModule(spec.name)

    def exec_module(self, module: types.ModuleType) -> None:
        vars(module).update(self.members[module.__name__.partition(".")[0]])


def replace_package(package: str, members: dict[str, object]) -> None:
    _Finder.members[package] = members
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]


def enter(folder: Path, scratch: Path) -> None:
    """For good: only a child process calls this."""
    os.chdir(scratch)
    sys.dont_write_bytecode = True
    sys.path[:] = [str(folder), *sys.path, str(folder.parent)]
    sys.meta_path.insert(0, _Finder())
    for package in _SHOWS_THINGS:
        replace_package(package, {})
    bars: dict[str, object] = {
        "tqdm": _ProgressBar,
        "tqdm_notebook": _ProgressBar,
        "trange": lambda *ends, **_: _ProgressBar(range(*ends)),
    }
    replace_package("tqdm", bars)
    warnings.simplefilter("ignore")
    vars(np).update(_OLD_NUMPY)
    system, new_generator, opener = os.system, np.random.default_rng, _opener(folder, Path.cwd())
    replacements: dict[types.ModuleType, dict[str, object]] = {
        time: {"sleep": lambda seconds: None},
        os: {"system": lambda line: 0 if re.match(r"\s*(cls|clear|pause|pip)\b", line) else system(line)},
        io: {"open": opener},
        builtins: {"open": opener, "input": lambda prompt="": "", "display": Stub(), "get_ipython": Stub()},
        np.random: {"default_rng": lambda seed=None: new_generator(random.getrandbits(64) if seed is None else seed)},
    }
    for module, members in replacements.items():
        vars(module).update(members)


class CappedOutput(io.TextIOBase):
    """What their code prints goes to the stream, up to a number of characters."""

    encoding = "utf-8"

    def __init__(self, stream: TextIO | None, most: int) -> None:
        self._stream, self._left = stream, most

    def write(self, text: str) -> int:
        if self._left > 0 and self._stream:  # without a console there is none
            shown, self._left = text[: self._left], self._left - len(text)
            with contextlib.suppress(OSError):
                self._stream.write(shown + ("" if self._left > 0 else "\n[gridsim shows no more of this]\n"))
                self._stream.flush()
        return len(text)

    def reconfigure(self, **options: object) -> None:
        pass


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """What their code prints while it is being tested would only confuse."""
    nowhere: Any = CappedOutput(None, 0)
    with contextlib.redirect_stdout(nowhere), contextlib.redirect_stderr(nowhere):
        yield


def seed_everything(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _opener(folder: Path, scratch: Path) -> Any:
    """A file to read that is not in the scratch folder is looked for beside their code."""
    really_open = io.open

    def open_file(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        with contextlib.suppress(TypeError, ValueError):  # a descriptor, or somewhere else
            relative = Path(os.path.abspath(file)).relative_to(scratch)
            if set(mode) & set("wax+"):
                (scratch / relative).parent.mkdir(parents=True, exist_ok=True)
            elif not os.path.exists(file) and (folder / relative).exists():
                file = folder / relative
        return really_open(file, mode, *arguments, **keywords)

    return open_file
