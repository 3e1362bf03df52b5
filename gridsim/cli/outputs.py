"""Which files a command may write. Everything is checked before the work starts."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import typer

from gridsim.errors import GridsimError
from gridsim.files.disk import check_not_the_same, check_writable, first_bytes
from gridsim.files.gallery import LEVEL_IDS
from gridsim.files.run_file import begins_like_a_run

Force = Annotated[bool, typer.Option("--force", help="Replace the output file, whatever it holds.")]
Kind = Literal[
    "level",
    "agent",
    "run",
    "PNG",
    "SVG",
    "PDF",
    "GIF",
    "Q-table",
    "table of episodes",
    "table of curves",
    "table of results",
]

_CSV_MARK = rb"(\xef\xbb\xbf)?"
_BEGINNINGS: dict[Kind, bytes] = {
    "PNG": rb"\x89PNG\r\n",
    "SVG": rb"(<\?xml[^>]*>\s*)?<svg\s",
    "PDF": rb"%PDF-",
    "GIF": rb"GIF8[79]a",
    "Q-table": _CSV_MARK + rb"row,col,(collected,)?(up,right,down,left,(stay,)?|value,)visits\r?\n",
    "table of episodes": _CSV_MARK + rb"episode,return,steps,episodes_averaged\r?\n",
    "table of curves": _CSV_MARK + rb"algorithm,(\w+,)*runs,(episode|step)(,(mean|margin)_\w+)+\r?\n",
    "table of results": _CSV_MARK + rb"file,agent,verdict,",
}


def picture_kind(path: Path, option: str, *, animated: bool = False) -> Kind:
    """By the ending of its name."""
    kinds: dict[str, Kind] = {".png": "PNG", ".svg": "SVG", ".pdf": "PDF", ".gif": "GIF"}
    *others, last = allowed = [*kinds][: None if animated else -1]
    if path.suffix.lower() not in allowed:
        raise GridsimError(f"{option} must end in {', '.join(others)} or {last}.")
    return kinds[path.suffix.lower()]


def check_outputs(outputs: Mapping[Kind, Path | None], *inputs: str | Path | None, force: bool) -> None:
    """An input is never replaced, except for a run by the same run carried on."""
    taken: set[str] = set()
    for kind, path in outputs.items():
        if path is None:
            continue
        if (place := _place_of(path)) in taken:
            raise GridsimError(f"{path} is given for two outputs. Give each a file of its own.")
        taken.add(place)
        check_writable(path)
        same_kind = path.exists() and _holds(path, kind)
        for source in inputs:
            if source and source not in LEVEL_IDS and not (kind == "run" and same_kind):
                check_not_the_same(Path(source), path)
        if path.exists() and path.stat().st_size and not (same_kind or force):
            what = "is already there" if kind in ("level", "agent") else f"is not {_named(kind)}"
            raise GridsimError(f"{path} {what}, and would be lost. Choose another name, or add --force.")


def _named(kind: Kind) -> str:
    return f"an {kind}" if kind == "SVG" else f"a {kind}"


def _holds(path: Path, kind: Kind) -> bool:
    head = first_bytes(path)
    return begins_like_a_run(head) if kind == "run" else kind in _BEGINNINGS and bool(re.match(_BEGINNINGS[kind], head))


def _place_of(path: Path) -> str:
    """Windows and macOS take names that differ only in case for one file."""
    place = os.path.realpath(path)
    return place if sys.platform == "linux" else place.casefold()
