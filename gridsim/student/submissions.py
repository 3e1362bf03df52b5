"""Which files and folders are submissions, and which files in a folder may hold an agent."""

import os
from collections.abc import Iterable
from pathlib import Path

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.student.outline import may_hold_an_agent
from gridsim.student.source import PARSE_ERRORS, SUFFIXES, Source, split_name

_NOT_THEIRS = ("__pycache__", "__MACOSX", "venv", "site-packages", "node_modules")


def submissions_in(paths: Iterable[str | Path]) -> list[Path]:
    found: list[Path] = []
    for path in map(Path, paths):
        file = split_name(path)[0]
        if not os.path.exists(file):
            raise GridsimError(_("There is no file {path}.").format(path=file))
        if not (file.is_dir() or _is_code(file)):
            raise GridsimError(_("{name} is neither a .py file nor a notebook.").format(name=file))
        found += [each for each in _entries(path) if each.is_dir() or _is_code(each)] if path.is_dir() else [path]
    if not found:
        raise GridsimError(_("There is no .py file, notebook or folder there to check."))
    return list(dict.fromkeys(found))


def likely_files(folder: Path) -> list[Path]:
    """The files whose syntax suggests an agent or, if none does, the first few."""

    def within(folder: Path) -> Iterable[Path]:
        for each in _entries(folder) if os.access(folder, os.R_OK) else ():
            if each.is_dir() and not each.is_symlink() and not (each / "pyvenv.cfg").exists():
                yield from within(each)
            elif _is_code(each):
                yield each

    def is_likely(file: Path) -> bool:
        try:
            return may_hold_an_agent(Source(file))
        except (*PARSE_ERRORS, GridsimError):
            return True

    files = list(within(folder))
    return list(filter(is_likely, files)) or files[:3]


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(each for each in folder.iterdir() if each.name[0] != "." and each.name not in _NOT_THEIRS)
    except OSError as error:
        raise GridsimError(_("Cannot read the file: {cause}.").format(cause=f"{folder}, {error.strerror}")) from None


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()
