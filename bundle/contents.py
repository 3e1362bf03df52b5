"""What goes into the app that PyInstaller would not find, and what stays out that it would."""

import compileall
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from py_compile import PycInvalidationMode

import pygments.lexers

from bundle import ROOT

EXCLUDED_MODULES = [
    # Tools that libraries import if they are there.
    *("babel", "hypothesis", "IPython", "jax", "matplotlib", "mypy", "pip", "pytest", "_pytest", "setuptools"),
    # Students' code is given stand-ins for these.
    *("gymnasium", "tkinter", "_tkinter", "turtle"),
    # Parts of Python that are programs, or that would bring in a library under the GPL.
    *("antigravity", "distutils", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "test", "this", "turtledemo"),
    *("venv", "_dbm", "_gdbm", "nis", "readline"),
    # Large parts of libraries that gridsim has no use for.
    *("scipy.fft", "scipy.integrate", "scipy.interpolate", "scipy.optimize", "scipy.spatial", "scipy.stats"),
    *("numba.cuda", "numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "pandas.plotting._matplotlib"),
    *("pygame.mixer", "pygame.mixer_music", "PIL._avif", "PIL._imagingcms", "PIL._imagingft", "pydantic.v1"),
    *(f"pygments.lexers.{each.name}" for each in iter_modules(pygments.lexers.__path__) if each.name != "_mapping"),
]

_NOT_FOR_IMPORT = {
    "__main__",
    "_examples",
    "_matplotlib",
    "_pyinstaller",
    "conftest",
    "distutils",
    "f2py",
    "test",
    "tests",
}

_EXCLUDED_FILES = re.compile(
    r"""
    NotoSans(Arabic|Georgian|Hebrew|JP|KR)-  # pygame_gui's fonts for languages that gridsim lacks
    | NotoSans-(Bold|Italic)                 # and for styles that no text box has
    | ucrtbase\.dll | api-ms-win-            # part of Windows since version 10
    | libstdc\+\+\.so | libgcc_s\.so         # a Linux graphics driver needs the system's own, which may be newer
    """,
    re.VERBOSE,
)


def is_wanted(file: str) -> bool:
    return not _EXCLUDED_FILES.match(Path(file).name)


def copy_package(target: Path) -> None:
    """gridsim as a wheel would install it. Numba's cache goes by its source files, so they stay files.

    Its bytecode is not checked against them, as a zip does not keep their times.
    """
    for source, folder in {"gridsim": target, "assets": target / "assets", "levels": target / "levels"}.items():
        for file in (ROOT / source).rglob("*"):
            if file.is_file() and "__pycache__" not in file.parts:
                (copy := folder / file.relative_to(ROOT / source)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
    compileall.compile_dir(target, ddir="gridsim", quiet=1, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)


def hidden_imports() -> list[str]:
    """All of gridsim, which finds some modules as it runs, and all that a student's agent may import."""
    modules = ["numba._devicearray"]  # which is imported from C
    for name in sorted({"gridsim", "numpy", "pandas", *sys.stdlib_module_names} - {*EXCLUDED_MODULES}):
        if spec := find_spec(name):
            modules += [name, *_modules_in(name, spec.submodule_search_locations or [])]
    return modules


def _modules_in(package: str, folders: Iterable[str]) -> Iterator[str]:
    for folder in folders:
        for file in sorted(Path(folder).rglob("*.py")):
            parts = file.relative_to(folder).with_suffix("").parts
            if _NOT_FOR_IMPORT.isdisjoint(parts):
                yield ".".join([package, *parts]).removesuffix(".__init__")
