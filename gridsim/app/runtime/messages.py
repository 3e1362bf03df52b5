"""All that a runner can be told. It does these in the order that they are sent."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Literal

from gridsim.runs.grades import Grade
from gridsim.runs.timeline import Timeline
from gridsim.world.level import Level
from gridsim.world.transitions import World

Aim = Literal["episode", "learned", "reward", "goal", "arrow"]


class Message:
    pass


class Toggle(Message):
    """Run, or pause."""


class Pause(Message):
    pass


class Step(Message):
    pass


class Close(Message):
    pass


@dataclass
class RunTo(Message):
    aim: Aim


@dataclass
class Seek(Message):
    step: int
    relative: bool = False


@dataclass
class SetSpeed(Message):
    speed: float | None
    """Steps a second. None lets it hurry while nothing new happens."""


@dataclass
class Load(Message):
    """Other timelines, made on the runner's thread."""

    make: Callable[[], Sequence[Timeline]]


@dataclass
class Retune(Message):
    """Starts again with other values for the settings that belong to the agent itself."""

    own_settings: Mapping[str, float]


@dataclass
class Call(Message):
    """Lends a timeline to a function between two steps. The reply is what that returns."""

    function: Callable[[Timeline], object]
    index: int = 0
    changes_it: bool = False


@dataclass
class Graded(Message):
    """From the evaluator. Without a grade, the world was replaced before it could be solved."""

    lineage: object
    world: World
    grade: Grade | None
    has_an_aim: bool
    awaited: bool


@dataclass
class Change(Message):
    """After any of these, the timeline ends in `level`. The reply is the timeline that was given up, if one was."""

    level: Level


class Edit(Change):
    pass


class Reset(Change):
    pass


class Explore(Change):
    """A burst of random moves from random cells."""


@dataclass
class Drive(Change):
    action: int


@dataclass
class Place(Change):
    state: int


@dataclass
class Replace(Change):
    timeline: Timeline


@dataclass
class Revert(Change):
    """Takes back an earlier change, given the reply to it. With no timeline there, it is an edit at the end."""

    reply: Future[Timeline | None] | None
