"""The `.run` file: a ZIP of one JSON description and one stream of raw arrays. See docs/files.md."""

import itertools
import math
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from gridsim.agents.progress import Log, Progress, with_room_for
from gridsim.agents.transition import StepRecord
from gridsim.errors import GridsimError
from gridsim.files import migrations
from gridsim.files.disk import first_bytes, replacing
from gridsim.files.run_checks import check_checkpoint, check_level, check_timeline, require
from gridsim.i18n import _
from gridsim.runs.checkpoint import Checkpoint
from gridsim.runs.grades import Grade
from gridsim.runs.history import Curve, History
from gridsim.runs.outdated import Outdated
from gridsim.runs.run import Run
from gridsim.runs.snapshot import Mark
from gridsim.runs.timeline import Change, Timeline
from gridsim.world.level import Level
from gridsim.world.schema import BadKey, Comparison, Rules, Tile, View
from gridsim.world.settings import Settings

FORMAT = 2
ENGINE = 2
"""Goes up whenever a seed would give another run than it did. `migrations.py` says which algorithms still replay."""

_MOST_ARRAY_BYTES = 2**30
_MOST_DESCRIPTION_BYTES = 64 * 2**20
_SKIPPED_AT_A_TIME = 2**20
_CHECKPOINT_ARRAYS = {"q", "visits", "endings", "rng", "updates", "chances", *(f"log.{name}" for name in Log._fields)}

Arrays = dict[int, NDArray[Any]]
Index = Annotated[int, Meta(ge=0, le=2**62)]


class _Array(Struct, array_like=True):
    dtype: Literal["<f8", "<f4", "<i8", "<u8", "|u1", "<u2", "<i4", "<u4"]
    shape: Annotated[tuple[Index, ...], Meta(min_length=1, max_length=3)]


class _Level(Struct):
    maps: Index
    legend: dict[str, Tile]
    change_steps: tuple[Index, ...]
    rules: Rules
    settings: dict[str, Any]
    """Every key, so that a later change of a default cannot change the run."""
    name: str
    about: str
    source: str
    translations: dict[str, dict[str, str]]
    comparison: Comparison | None
    view: View = msgspec.field(default_factory=View)
    origin: tuple[int, int] = (0, 0)
    policy: Index | None = None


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
    grades: tuple[Grade, ...]
    ghosts: list[tuple[Index, Index, Index, Index]]


class _Format(Struct):
    format: int
    engine: int = 0


def is_run_file(path: Path) -> bool:
    """By its name or its content."""
    return os.path.isfile(path) and (path.suffix.lower() == ".run" or begins_like_a_run(first_bytes(path)))


def begins_like_a_run(head: bytes) -> bool:
    return head.startswith(b"PK\3\4") and b"run.json" in head[:64]


def check_savable(run: Run) -> None:
    if not run.agent.copyable:
        raise GridsimError(_("A run of your own agent cannot be saved: gridsim cannot copy your object."))


class Capture:
    """All that is to be saved. Taking it is quick; it can then be written on any thread while the run goes on."""

    def __init__(self, timeline: Timeline, *, brief: bool = False) -> None:
        """A `brief` one leaves out the checkpoints that a replay can give back, so rewinding it is slower."""
        run = timeline.run
        check_savable(run)
        self._now = run.checkpoint()._replace(changes_made=timeline.changes_made)
        self._checkpoints = timeline.needed_checkpoints() if brief else [*timeline.checkpoints]
        self._changes, self._driven = [*timeline.changes], dict(timeline.driven)
        self._history, self._grades = timeline.span.history.copy(), run.grades
        self._ghosts, self._replays_from = timeline.ghosts, timeline.replays_from
        self._arrays, self._levels, self._marks = _Index(), _Index(), _Index()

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
        levels = [_stored_level(each, array) for each in self._levels]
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


class _Index:
    """Numbers each distinct object, in the order that they are first met."""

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
            if (stored_format := msgspec.json.decode(text, type=_Format).format) > FORMAT:
                raise GridsimError(_("This run was saved by a newer gridsim. Update gridsim to open it."))
            if stored_format == 1:
                text = msgspec.json.encode(migrations.upgrade_format_1(msgspec.json.decode(text)))
            description = msgspec.json.decode(text, type=_Description)
            return _rebuilt(description, _read_arrays(archive, description.arrays, _arrays_in_use(description)))
    except BadKey as error:
        raise GridsimError(
            _("{name} is damaged, or is not a saved run.").format(name=path.name) + f" {error}"
        ) from None
    except GridsimError as error:
        raise GridsimError(f"{path.name}: {error}") from None
    except (
        OSError,
        ValueError,
        LookupError,
        EOFError,
        RuntimeError,
        AttributeError,
        ArithmeticError,
        TypeError,
        zipfile.BadZipFile,
        zlib.error,
        msgspec.MsgspecError,
    ) as error:
        raise GridsimError(_("{name} is damaged, or is not a saved run.").format(name=path.name)) from error


def _arrays_in_use(description: _Description) -> set[int]:
    used = {description.returns, description.ended_at, *(level.maps for level in description.levels)}
    used.update(level.policy for level in description.levels if level.policy is not None)
    for each in (description.now, *description.checkpoints):
        each.arrays = {
            name: place
            for name, place in each.arrays.items()
            if name in _CHECKPOINT_ARRAYS or name.startswith(("memory.", "model."))
        }
        used.update(each.arrays.values(), each.outdated)
    return used.union(*description.ghosts)


def _read_arrays(archive: zipfile.ZipFile, listed: list[_Array], wanted: set[int]) -> Arrays:
    sizes = [math.prod(each.shape) * np.dtype(each.dtype).itemsize for each in listed]
    require(sum(sizes) == archive.getinfo("arrays.bin").file_size <= _MOST_ARRAY_BYTES, "size of the arrays")
    arrays = {}
    with archive.open("arrays.bin") as stream:
        for place, (each, size) in enumerate(zip(listed, sizes, strict=True)):
            if place in wanted:
                arrays[place] = np.frombuffer(stream.read(size), each.dtype).reshape(each.shape)
            else:
                for done in range(0, size, _SKIPPED_AT_A_TIME):
                    stream.read(min(size - done, _SKIPPED_AT_A_TIME))
        stream.read()  # the checksum is tested at the end
    return arrays


def _stored_level(level: Level, place_of: Callable[[object], int]) -> _Level:
    fields = {key: getattr(level, key) for key in _Level.__struct_fields__}
    policy = None if level.policy is None else place_of(level.policy)
    fields.update(maps=place_of(level.maps), policy=policy, settings=dict(level.settings))
    return _Level(**fields)


def _level(stored: _Level, arrays: Arrays) -> Level:
    fields = msgspec.structs.asdict(stored)
    fields["policy"] = None if stored.policy is None else arrays[stored.policy]
    return Level(arrays[fields.pop("maps")], settings=Settings().updated(fields.pop("settings")), **fields)


def _rebuilt(description: _Description, arrays: Arrays) -> Timeline:
    levels = [check_level(_level(each, arrays)) for each in description.levels]

    def checkpoint(stored: _Checkpoint) -> Checkpoint:
        own = {name: arrays[place] for name, place in stored.arrays.items()}
        marks, outdated = description.marks[stored.marks], Outdated(*(arrays[place] for place in stored.outdated))
        read = Checkpoint(
            levels[stored.level], stored.progress, stored.last_step, marks, outdated, own, stored.changes_made
        )
        if description.engine != ENGINE:
            read = migrations.upgrade_memory(read) if description.engine == 1 else migrations.without_memory(read)
        return check_checkpoint(read)

    now, checkpoints = checkpoint(description.now), [checkpoint(each) for each in description.checkpoints]
    require(bool(now.arrays and checkpoints), "no tables")
    timeline = Timeline(run := Run(now.level))
    timeline.ghosts = tuple(Curve(*(arrays[place] for place in ghost)) for ghost in description.ghosts)
    timeline.changes = [Change(at, levels[what] if kind == "level" else what) for at, kind, what in description.changes]
    timeline.driven, timeline.changes_made, run.grades = description.driven, now.changes_made, description.grades
    returns, ended_at = arrays[description.returns], arrays[description.ended_at]
    log = run.log = with_room_for(run.log, max(len(returns), now.progress.episodes, checkpoints[-1].progress.episodes))
    log.returns[: len(returns)], log.ended_at[: len(ended_at)] = returns, ended_at
    if checkpoints[-1].steps > now.steps:
        run.restore(checkpoints[-1])
        timeline.future = History.of(log, run.episodes)
    run.restore(now)
    timeline.checkpoints, timeline.replays_from = checkpoints, description.replays_from
    if description.engine != ENGINE:
        _limit_the_replay(timeline, now, description.engine)
    return check_timeline(timeline)


def _limit_the_replay(timeline: Timeline, now: Checkpoint, engine: int) -> None:
    """Steps by an algorithm that has since changed cannot be taken again, so only their checkpoints can be visited."""
    checkpoints = sorted(
        [*(each for each in timeline.checkpoints if each.steps != now.steps), now], key=lambda each: each.steps
    )
    for earlier, later in itertools.pairwise(checkpoints):
        changes = timeline.changes[earlier.changes_made : later.changes_made]
        levels = [earlier.level, *(change.what for change in changes if isinstance(change.what, Level))]
        if not all(migrations.replays_alike(level.settings.algorithm, engine, ENGINE) for level in levels):
            timeline.checkpoints, timeline.replays_from = checkpoints, max(timeline.replays_from, later.steps)


def engine_of(path: Path) -> int:
    """Of a run that is known to load."""
    with zipfile.ZipFile(path) as archive:
        return msgspec.json.decode(archive.read("run.json"), type=_Format).engine
