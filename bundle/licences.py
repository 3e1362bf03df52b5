"""The licences of all that the app is made of, in one text."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from bundle import ROOT

_LICENCE = re.compile(r"(licen[cs]e|copying|notice|lgpl)(?!.*\.(py|pyc|html)$)", re.IGNORECASE)
_INTRODUCTION = """\
gridsim is made with the software, fonts and icons below, each under its own licence.

fpdf2 and pygame-ce are under the LGPL. They are unchanged, and their sources are at https://github.com/py-pdf/fpdf2 and
https://github.com/pygame-community/pygame-ce. The second also has the licences of the libraries that come with it, such
as SDL. Those of the libraries that come with Python, such as OpenSSL, are at https://docs.python.org/3/license.html.
"""


def licences_for(sources: Iterable[str]) -> str:
    """Of Python, gridsim's assets, PyInstaller's launcher, and each package that one of these files came from."""
    sections = {f"Python {sys.version.split()[0]}": [_pythons_licence()]}
    sections |= {f"gridsim's {file.parent.name}": [file] for file in sorted(ROOT.glob("assets/*/LICENSE*"))}
    for package in _packages_of({Path(each) for each in sources}):
        files = [Path(str(each.locate())) for each in package.files or () if _LICENCE.search(each.as_posix())]
        if not files:
            raise SystemExit(f"{package.name} would be in the app, but it has no licence file.")
        sections[f"{package.name} {package.version}"] = files
    texts = (
        f"{'=' * 80}\n{title}: {file.name}\n{'=' * 80}\n\n{file.read_text('utf-8', 'replace')}"
        for title, files in sections.items()
        for file in files
    )
    return "\n\n".join([_INTRODUCTION, *texts])


def _packages_of(sources: set[Path]) -> Iterator[metadata.Distribution]:
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        if package.name != "gridsim" and any(Path(str(each.locate())) in sources for each in package.files or ()):
            yield package


def _pythons_licence() -> Path:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return min(Path(folder).glob("LICENSE*"))
