"""What went wrong in a person's code, as plain data that can leave the child process."""

import traceback
from pathlib import Path
from typing import NamedTuple

from gridsim.errors import GridsimError
from gridsim.files.disk import readable_name
from gridsim.student.source import Place, is_own, source_of


class Failure(NamedTuple):
    kind: str
    """An exception's class, or "Timeout", "Memory" or "Died"."""
    message: str
    place: Place = Place()
    given: str = ""
    """What gridsim gave their code, if that may be the cause."""


def failure_of(error: BaseException, path: Path) -> Failure:
    failure = Failure(type(error).__name__, str(error)[:300].encode(errors="replace").decode())
    if isinstance(error, SyntaxError) and error.filename and is_own(error.filename, path):
        return Failure(failure.kind, error.msg, source_of(error.filename).place(error.lineno or 0))
    # pandas wraps a missing module in an ImportError, whose advice may not suit where gridsim runs.
    missing = error.__cause__ if type(error) is ImportError else error
    if isinstance(missing, ModuleNotFoundError) and missing.name:
        failure = Failure(ModuleNotFoundError.__name__, missing.name)
    if isinstance(error, GridsimError):
        failure = failure._replace(kind="GridsimError")
    return failure._replace(place=place_among(traceback.extract_tb(error.__traceback__), path))


def place_among(frames: list[traceback.FrameSummary], path: Path) -> Place:
    """The innermost line that is the person's own, and not a library's."""
    own = [frame for frame in frames if is_own(frame.filename, path)]
    if not own:
        return Place(readable_name(path.name))
    return source_of(own[-1].filename).place(own[-1].lineno or 0, own[-1].end_lineno)
