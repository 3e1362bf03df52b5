"""The `.run` file: a ZIP of one JSON description and one stream of raw arrays. See docs/run-files.md."""

import math
import os
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from gridsim.errors import GridsimError
from gridsim.files.disk import replacing
from gridsim.files.run_checks import check_checkpoint, check_level, check_timeline, require
from gridsim.i18n import _
from gridsim.learning.checkpoint import Checkpoint
from gridsim.learning.checks import Grade
from gridsim.learning.history import Curve, History
from gridsim.learning.loop import Progress, StepRecord
from gridsim.learning.outdated import Outdated
from gridsim.learning.run import Run
from gridsim.learning.snapshot import Mark
from gridsim.learning.timeline import Change, Timeline
from gridsim.world.level import Level
from gridsim.world.schema import Comparison, Rules, Settings, Tile

FORMAT = 1
ENGINE = 1
"""Goes up whenever a seed would give another run than it did. Older runs then cannot be replayed."""

_MOST_ARRAY_BYTES = 2**30
_MOST_DESCRIPTION_BYTES = 64 * 2**20

Index = Annotated[int, Meta(ge=0, le=2**62)]


class _Array(Struct, array_like=True):
    dtype: Literal["<f8", "<i8", "<u8", "<u2", "<i4", "<u4"]
    shape: Annotated[tuple[Index, ...], Meta(min_length=1, max_length=3)]


class _Level(Struct):
    maps: Index
    legend: dict[str, Tile]
    change_steps: tuple[Index, ...]
    rules: Rules
    settings: Settings
    name: str
    about: str
    source: str
    translations: dict[str, dict[str, str]]
    comparison: Comparison | None


class _Checkpoint(Struct):
    level: Index
    progress: Progress
    last_step: StepRecord | None
    marks: Index
    outdated: tuple[Index, Index, Index, Index]
    arrays: dict[str, Index]
    changes_made: Index


class _Description(Struct):
    """Levels, lists of marks and arrays are stored once each, and referred to by their place in these lists."""

    format: int
    engine: int
    arrays: list[_Array]
    levels: list[_Level]
    marks: list[tuple[Mark, ...]]
    now: _Checkpoint
    checkpoints: list[_Checkpoint]
    changes: list[tuple[Index, Literal["level", "place"], Index]]
    driven: dict[int, Index]
    replays_from: Index
    returns: Index
    ended_at: Index
    grades: list[Grade]
    ghosts: list[tuple[Index, Index, Index, Index]]


class _Format(Struct):
    format: int


def is_run_file(path: Path) -> bool:
    if not os.path.isfile(path):
        return False
    try:
        with path.open("rb") as file:
            return path.suffix.lower() == ".run" or (file.read(4) == b"PK\3\4" and b"run.json" in file.read(60))
    except OSError:
        return False


def check_savable(run: Run) -> None:
    if not run.replayable:
        raise GridsimError(_("A run of your own agent cannot be saved: gridsim cannot copy your object."))


class Capture:
    """All that is to be saved. Taking it is quick; it can then be written on any thread while the run goes on."""

    def __init__(self, timeline: Timeline) -> None:
        run = timeline.run
        check_savable(run)
        self._now = run.checkpoint()._replace(changes_made=timeline.changes_made)
        self._checkpoints, self._changes, self._driven = (
            [*timeline.checkpoints],
            [*timeline.changes],
            dict(timeline.driven),
        )
        self._history, self._grades = timeline.span.history.copy(), [*run.grades]
        self._ghosts, self._replays_from = timeline.ghosts, timeline.replays_from
        self._arrays, self._levels, self._marks = _Shelf(), _Shelf(), _Shelf()

    def write(self, path: Path) -> None:
        description = self._describe()
        with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("run.json", msgspec.json.encode(description))
            with archive.open("arrays.bin", "w") as stream:
                for array in self._arrays:
                    stream.write(
                        np.ascontiguousarray(array, array.dtype.newbyteorder("<")).reshape(-1).view(np.uint8).data
                    )

    def _describe(self) -> _Description:
        array, level = self._arrays.place_of, self._levels.place_of
        now, checkpoints = self._checkpoint(self._now), [self._checkpoint(each) for each in self._checkpoints]
        changes: Any = [
            (at, "level", level(what)) if isinstance(what, Level) else (at, "place", what) for at, what in self._changes
        ]
        levels = [_Level(**(vars(each) | {"maps": array(each.maps)})) for each in self._levels]
        returns, ended_at = array(self._history.returns), array(self._history.ended_at)
        ghosts: Any = [tuple(map(array, ghost)) for ghost in self._ghosts]
        arrays = [_Array(each.dtype.newbyteorder("<").str, each.shape) for each in self._arrays]
        return _Description(
            FORMAT, ENGINE, arrays, levels, [*self._marks], now, checkpoints, changes,
            self._driven, self._replays_from, returns, ended_at, self._grades, ghosts,
        )  # fmt: skip

    def _checkpoint(self, checkpoint: Checkpoint) -> _Checkpoint:
        array = self._arrays.place_of
        outdated: Any = tuple(map(array, checkpoint.outdated))
        return _Checkpoint(
            level=self._levels.place_of(checkpoint.level),
            progress=checkpoint.progress,
            last_step=checkpoint.last_step,
            marks=self._marks.place_of(checkpoint.marks),
            outdated=outdated,
            arrays={name: array(each) for name, each in checkpoint.arrays.items()},
            changes_made=checkpoint.changes_made,
        )


class _Shelf:
    def __init__(self) -> None:
        self._things: dict[int, tuple[int, Any]] = {}

    def place_of(self, thing: object) -> int:
        return self._things.setdefault(id(thing), (len(self._things), thing))[0]

    def __iter__(self) -> Iterator[Any]:
        return (thing for _place, thing in self._things.values())


def save_run(timeline: Timeline, path: Path) -> None:
    Capture(timeline).write(path)


def load_run(path: Path) -> Timeline:
    """From its stored arrays: nothing is replayed, and nothing in the file is run."""
    try:
        with zipfile.ZipFile(path) as archive:
            require(archive.getinfo("run.json").file_size <= _MOST_DESCRIPTION_BYTES, "too large")
            text = archive.read("run.json")
            if msgspec.json.decode(text, type=_Format).format > FORMAT:
                raise GridsimError(_("This run was saved by a newer gridsim. Update gridsim to open it."))
            description = msgspec.json.decode(text, type=_Description)
            return _rebuilt(description, _read_arrays(archive, description.arrays))
    except GridsimError as error:
        raise GridsimError(f"{path.name}: {error}") from None
    except (
        OSError,
        ValueError,
        LookupError,
        EOFError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
        msgspec.MsgspecError,
    ) as error:
        raise GridsimError(_("{name} is damaged, or is not a saved run.").format(name=path.name)) from error


def _read_arrays(archive: zipfile.ZipFile, listed: list[_Array]) -> list[NDArray[Any]]:
    sizes = [math.prod(each.shape) * np.dtype(each.dtype).itemsize for each in listed]
    require(sum(sizes) == archive.getinfo("arrays.bin").file_size <= _MOST_ARRAY_BYTES, "size of the arrays")
    with archive.open("arrays.bin") as stream:
        arrays = [
            np.frombuffer(stream.read(size), each.dtype).reshape(each.shape)
            for each, size in zip(listed, sizes, strict=True)
        ]
        stream.read()  # the checksum is tested at the end
    return arrays


def _level(stored: _Level, arrays: list[NDArray[Any]]) -> Level:
    fields = msgspec.structs.asdict(stored)
    return Level(arrays[fields.pop("maps")], **fields)


def _rebuilt(description: _Description, arrays: list[NDArray[Any]]) -> Timeline:
    levels = [check_level(_level(each, arrays)) for each in description.levels]
    same_engine = description.engine == ENGINE

    def checkpoint(stored: _Checkpoint) -> Checkpoint:
        own = {
            name: arrays[place]
            for name, place in stored.arrays.items()
            if same_engine or not name.startswith("memory.")
        }
        marks, outdated = description.marks[stored.marks], Outdated(*(arrays[place] for place in stored.outdated))
        return check_checkpoint(
            Checkpoint(
                levels[stored.level], stored.progress, stored.last_step, marks, outdated, own, stored.changes_made
            )
        )

    now, checkpoints = checkpoint(description.now), [checkpoint(each) for each in description.checkpoints]
    require(bool(now.arrays and checkpoints), "no tables")
    timeline = Timeline(run := Run(now.level))
    timeline.ghosts = tuple(Curve(*(arrays[place] for place in ghost)) for ghost in description.ghosts)
    timeline.changes = [Change(at, levels[what] if kind == "level" else what) for at, kind, what in description.changes]
    timeline.driven, timeline.changes_made, run.grades = description.driven, now.changes_made, description.grades
    log, returns, ended_at = run.tally.log, arrays[description.returns], arrays[description.ended_at]
    log.returns[: len(returns)], log.ended_at[: len(ended_at)] = returns, ended_at
    if checkpoints[-1].steps > now.steps:
        run.restore(checkpoints[-1])
        timeline.future = History.of(log, run.episodes)
    run.restore(now)
    timeline.checkpoints, timeline.replays_from = checkpoints, description.replays_from
    if not same_engine:
        timeline.checkpoints = sorted(
            [*(each for each in checkpoints if each.steps != now.steps), now], key=lambda each: each.steps
        )
        timeline.replays_from = timeline.last_step
    return check_timeline(timeline)
