"""The text of a Python file or a notebook, and places in it. Nothing here runs it."""

import ast
import bisect
import functools
import linecache
import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

import msgspec

from gridsim.errors import GridsimError
from gridsim.files.disk import as_text, read_bytes, readable_name
from gridsim.i18n import _

SUFFIXES = (".py", ".ipynb")
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)
"""What `ast.parse` raises: the last two for code that is nested too deeply."""

_MAGIC = re.compile(r"^([ \t]*)(?:!(?!=)|%[A-Za-z%]|\?|(?:pip3?|conda) install |[\w.]+\?+$|\w+ *= *[!%]).*", re.M)
_TIMED = re.compile(r"^([ \t]*)%time +", re.M)
_PYTHON_CELL = re.compile(r"\s*(?!\s|%%)|\s*%%(time|capture|prun)")


class Place(NamedTuple):
    file: str = ""
    line: int = 0
    """In a notebook, within the cell."""
    source: str = ""
    cell: int = 0
    """Counting a notebook's code cells from 1."""

    def __str__(self) -> str:
        if self.cell:
            return _("{file}, code cell {cell}, line {line}").format_map(self._asdict())
        return _("{file}, line {line}").format_map(self._asdict()) if self.line else self.file


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


class Source:
    """A notebook's code cells are joined into one text."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._cell_starts: list[int] = []
        data = read_bytes(path)
        text = re.sub(r"\r\n?", "\n", as_text(data).lstrip("\ufeff")) if data else ""
        self.text = self._join_cells(text) if path.suffix.lower() == ".ipynb" else text
        self.lines = self.text.split("\n")
        linecache.cache[str(path)] = len(self.text), None, self.text.splitlines(keepends=True), str(path)

    @functools.cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.text, str(self.path))

    def place(self, line: int, last_line: int | None = None) -> Place:
        cell = bisect.bisect_right(self._cell_starts, line)
        text = " ".join(each.strip() for each in self.lines[line - 1 : last_line or line][:8]) if line else ""
        within = line - self._cell_starts[cell - 1] + 1 if cell else line
        return Place(readable_name(self.path.name), within, text[:200], cell)

    def find(self, pattern: str, near: int) -> int:
        """The nearest line of code that matches, at or above `near` if there is one. 0 if there is none."""
        found = [number for number, text in enumerate(self.lines, 1) if re.search(pattern, text.partition("#")[0])]
        return max((number for number in found if number <= near), default=found[0] if found else 0)

    def end_of(self, line: int, name: str) -> int:
        """The last line of the class or function of that name, or else of the top-level statement around the line."""
        around = (each for each in self.tree.body if each.lineno <= line <= (each.end_lineno or 0))
        named = (each for each in self.tree.body if getattr(each, "name", None) == name)
        return next((each.end_lineno or 0 for each in (*named, *around)), len(self.lines))

    def _join_cells(self, text: str) -> str:
        try:
            cells = msgspec.json.decode(text, type=_Notebook).cells
        except (msgspec.DecodeError, RecursionError) as error:
            raise GridsimError(_("This is not a Jupyter notebook: {cause}.").format(cause=error)) from None
        lines: list[str] = []
        for cell in cells:
            if cell.cell_type == "code":
                self._cell_starts.append(len(lines) + 1)
                lines += _without_magics(re.sub(r"\r\n?", "\n", "".join(cell.source))).split("\n")
        return "\n".join(lines)


def _without_magics(cell: str) -> str:
    try:
        ast.parse(cell)
    except PARSE_ERRORS:
        return _MAGIC.sub(r"\1pass", _TIMED.sub(r"\1", cell)) if _PYTHON_CELL.match(cell) else ""
    return cell


@functools.cache
def source_of(file: str) -> Source:
    """For the child process, which reads each file once."""
    return Source(Path(file))


@functools.cache
def is_own(file: str, main: Path) -> bool:
    """Whether the file is the person's, and not a library's."""
    libraries = {Path(each) for each in (sys.prefix, sys.base_prefix, Path(__file__).parents[1])}
    path = Path(file)
    # `pip install --user` puts packages in the home folder, outside Python's own.
    installed = "site-packages" in path.parts or any(map(path.is_relative_to, libraries))
    return path == main or (path.is_relative_to(main.parent.parent) and not installed and path.is_file())


def split_name(path: Path) -> tuple[Path, str]:
    """`FILE.py:Name` as the file and the name."""
    file, _colon, name = str(path).rpartition(":")
    named = file.lower().endswith(SUFFIXES) and name.isidentifier() and not os.path.exists(path)
    return (Path(file), name) if named else (path, "")
