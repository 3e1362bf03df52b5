"""Bytes in, with a limit; bytes out, all or nothing."""

import contextlib
import os
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from gridsim.errors import GridsimError
from gridsim.i18n import _

MAX_FILE_BYTES = 32 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030"]


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise GridsimError(_("This is a folder or a device, not a file."))
        if path.stat().st_size > MAX_FILE_BYTES:
            raise GridsimError(_("The file is over {most} MB.").format(most=MAX_FILE_BYTES >> 20))
        return path.read_bytes()
    except OSError as error:
        raise GridsimError(_("Cannot read the file: {cause}.").format(cause=error.strerror)) from None


def as_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A maze is mostly punctuation, which the default threshold would take for a wrong decoding.
    matches = from_bytes(data, threshold=100, cp_isolation=_ENCODINGS)
    # Bytes that are valid UTF-8 are hardly ever meant as anything else, however few letters there are to judge by.
    best = next(
        (each for each in matches if "utf_8" in each.could_be_from_charset and b"\0" not in data), matches.best()
    )
    if best is None:
        raise GridsimError(_("This is not a text file."))
    return str(best)


def stamp_of(path: Path) -> tuple[int, int] | None:
    """It changes when the file is written. None while there is no file."""
    try:
        return path.stat().st_mtime_ns, path.stat().st_size
    except OSError:
        return None


def check_writable(path: Path) -> None:
    """To ask before long work, and not find out after it."""
    if os.path.isdir(path) or not os.access(path.absolute().parent, os.W_OK):
        raise GridsimError(
            _("Cannot write {path}: it must be a file, in a folder that can be written to.").format(path=path)
        )


def check_not_the_same(source: Path | None, target: Path) -> None:
    if source and os.path.exists(source) and os.path.exists(target) and source.samefile(target):
        raise GridsimError(
            _("{name} is the file that this came from, and is left as it is. Choose another name.").format(
                name=target.name
            )
        )


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GridsimError(_("Cannot write {path}: {cause}.").format(path=path, cause=error.strerror)) from None


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is whole."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise GridsimError(_("Cannot write {path}: {cause}.").format(path=path, cause=error.strerror)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
