"""Bytes in, with a limit; bytes out, all or nothing."""

import contextlib
import json
import os
import re
import shutil
import socket
import uuid
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from gridsim.errors import GridsimError
from gridsim.i18n import _

MAX_FILE_BYTES = 32 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030"]
# A draft's name has its computer and its process, so that one which was abandoned can be told from one in use.
_DRAFT_PREFIX = f".gridsim-{zlib.crc32(os.fsencode(socket.gethostname())):08x}"
_DRAFT_NAME = re.compile(re.escape(_DRAFT_PREFIX) + r"-(?P<process>\d{1,10})-[0-9a-f]{8}\.part")


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise GridsimError(_("This is a folder or a device, not a file."))
        if path.stat().st_size > MAX_FILE_BYTES:
            raise GridsimError(_("The file is over {most} MB.").format(most=MAX_FILE_BYTES >> 20))
        return path.read_bytes()
    except OSError as error:
        raise GridsimError(_("Cannot read the file: {cause}.").format(cause=_cause_of(error))) from None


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


def first_bytes(path: Path) -> bytes:
    """Enough to tell what kind of file it is. Nothing, if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(1024)
    except OSError:
        return b""


def readable_name(name: str) -> str:
    """A file's name as text. One from an old ZIP may be in any encoding, which Python keeps as surrogates."""
    from charset_normalizer import from_bytes

    if not re.search("[\ud800-\udfff]", name):
        return name
    return str(from_bytes(os.fsencode(name), cp_isolation=["gb18030"]).best() or name.encode(errors="replace").decode())


def check_writable(path: Path) -> None:
    """To ask before long work, and not find out after it. It tries, as `os.access` ignores Windows' permissions."""
    with _draft_of(path) as (draft, _target):
        draft.touch(exist_ok=False)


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
        raise _cannot_write(path, _cause_of(error)) from None


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is whole."""
    with _draft_of(path) as (draft, target):
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def save_json(value: object, path: Path) -> None:
    """Unlike msgspec, json can write a file name that is not UTF-8."""
    make_folder(path.parent)
    with replacing(path) as file:
        file.write(json.dumps(value, indent=2).encode())


@contextlib.contextmanager
def _draft_of(path: Path) -> Iterator[tuple[Path, Path]]:
    """A spare name beside the file that `path` leads to, and that file. Whatever is left under the name is removed."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f"{_DRAFT_PREFIX}-{os.getpid()}-{uuid.uuid4().hex[:8]}.part"
    try:
        if path.exists() and not path.is_file():
            raise _cannot_write(path, _("it is a folder or a device, not a file"))
        if path.exists() and not os.access(path, os.W_OK):
            raise _cannot_write(path, _("it is read-only"))
        _remove_abandoned_drafts(target.parent)
        yield draft, target
    except OSError as error:
        raise _cannot_write(path, _cause_of(error)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _remove_abandoned_drafts(folder: Path) -> None:
    """A process that is killed while it saves leaves its draft behind."""
    with contextlib.suppress(OSError):
        for draft in filter(None, map(_DRAFT_NAME.fullmatch, os.listdir(folder))):
            import psutil

            if not psutil.pid_exists(int(draft["process"])):
                with contextlib.suppress(OSError):  # someone else's, in a folder that is shared
                    (folder / draft[0]).unlink()


def _cannot_write(path: Path, cause: str) -> GridsimError:
    return GridsimError(_("Cannot write {path}: {cause}.").format(path=path, cause=cause))


def _cause_of(error: OSError) -> str:
    cause = (error.strerror or str(error)).rstrip(".")
    if isinstance(error, PermissionError):
        return _("{cause}. Another program may have the file open, or its folder may be protected").format(cause=cause)
    return cause
