"""The keys of a level file: their defaults, their ranges, and the words for a value outside them."""

import contextlib
import difflib
import functools
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
import numpy as np
from msgspec import Meta, Struct

from gridsim.errors import GridsimError
from gridsim.i18n import N_, _

MAX_SIDE = 1024
# Sums of rewards this large stay finite over any run.
MAX_REWARD = 1e12

_OTHER_NAMES = {"learning_rate": "alpha", "lr": "alpha", "reward_decay": "gamma", "discount": "gamma"}

Cell = tuple[int, int]

Amount = Annotated[float, Meta(ge=-MAX_REWARD, le=MAX_REWARD)]
_Chance = Annotated[float, Meta(ge=0, le=1)]
Place = Annotated[int, Meta(ge=0, lt=MAX_SIDE)]
_Push = Annotated[int, Meta(ge=-MAX_SIDE, le=MAX_SIDE)]

# The string in each annotation finishes the sentence "It must be ...".
_AMOUNT = N_("a number from -1e12 to 1e12")
_CHANCE = N_("a number from 0 to 1")
Switch = Annotated[bool, N_("true or false")]
Chance = Annotated[_Chance, _CHANCE]
Rate = Annotated[float, Meta(gt=0, le=1), N_("a number above 0 and at most 1")]
Size = Annotated[float, Meta(ge=0, le=MAX_REWARD), N_("a number from 0 to 1e12")]
Count = Annotated[int, Meta(ge=0, le=2**63 - 1), N_("a whole number, 0 or more")]
_Name = Annotated[
    Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{1,24}\Z")] | None, N_('a name of up to 24 letters, such as "red"')
]


class Tile(Struct, frozen=True, omit_defaults=True):
    """What a cell does. Goal, pit, cliff and the rest are mixes of these keys, not types."""

    wall: Switch = False
    start: Switch = False
    reward: Annotated[Amount | None, _AMOUNT] = None
    noise: Size = 0.0
    then: Annotated[Literal["end", "restart", "teleport"] | None, N_('"end", "restart" or "teleport"')] = None
    to: Annotated[tuple[Place, Place] | None, N_("[row, col], inside the map")] = None
    when: Annotated[Literal["enter", "leave"], N_('"enter" or "leave"')] = "enter"
    slip: Annotated[_Chance | None, _CHANCE] = None
    wind: Annotated[tuple[_Push, _Push], N_("[rows, cols], whole numbers from -1024 to 1024")] = (0, 0)
    once: Switch = False
    key: _Name = None
    door: _Name = None

    @property
    def ends(self) -> bool:
        return self.then == "end" and not self.wall

    @property
    def is_goal(self) -> bool:
        """An ending that pays, or that has no reward of its own. Any other ending is a pit."""
        return self.ends and (self.reward is None or self.reward > 0)


class Rules(Struct, frozen=True, omit_defaults=True):
    """What holds in every cell."""

    step_reward: Annotated[Amount, _AMOUNT] = -0.01
    bump_reward: Annotated[Amount | None, _AMOUNT] = None
    noise: Size = 0.0
    slip: Chance = 0.0
    slip_to: Annotated[Literal["sides", "others"], N_('"sides" or "others"')] = "sides"
    stay: Switch = False

    @property
    def actions(self) -> int:
        return 5 if self.stay else 4


Measure = Literal["reward", "steps", "total", "estimate", "error"]


class Comparison(Struct, frozen=True, omit_defaults=True):
    """What Compare opens with: the `[compare]` table."""

    agents: Annotated[
        tuple[dict[str, Any], ...], Meta(min_length=2, max_length=4), N_("two to four tables of agent keys")
    ] = (
        {"algorithm": "q-learning"},
        {"algorithm": "sarsa"},
    )
    runs: Annotated[int, Meta(ge=1, le=100_000), N_("a whole number from 1 to 100000")] = 100
    episodes: Annotated[int, Meta(ge=1, le=100_000), N_("a whole number from 1 to 100000")] = 200
    steps: Annotated[int, Meta(ge=1, le=10**9), N_("a whole number from 1 to 1000000000")] = 5000
    """For the measure "total", which goes by steps."""
    measure: Annotated[Measure, N_('"reward", "steps", "total", "estimate" or "error"')] = "reward"


Method = Literal["value-iteration", "policy-iteration", "evaluation"]
Positive = Annotated[float, Meta(gt=0, le=MAX_REWARD), N_("a number above 0 and at most 1e12")]
Limit = Annotated[Annotated[int, Meta(ge=1, le=2**62)] | None, N_("a whole number, 1 or more")]


class Planning(Struct, frozen=True):
    """How to plan: the options of `gridsim plan`."""

    method: Annotated[Method, N_('"value-iteration", "policy-iteration" or "evaluation"')] = "value-iteration"
    in_place: Switch = False
    theta: Positive = 1e-6
    sweeps: Annotated[Annotated[int, Meta(ge=0)] | None, N_("a whole number, 0 or more")] = None
    eval_sweeps: Limit = None
    epsilon: Chance = 0.0


class View(Struct, frozen=True, omit_defaults=True):
    """How the window shows the level when it opens: the `[view]` table. A key that is left out changes nothing."""

    fill: Annotated[Literal["q", "values", "visits", "none"] | None, N_('"q", "values", "visits" or "none"')] = None
    arrows: Annotated[bool | None, N_("true or false")] = None
    path: Annotated[bool | None, N_("true or false")] = None
    key: Annotated[bool | None, N_("true or false")] = None
    speed: Annotated[
        Annotated[float, Meta(ge=0.5, le=1e6)] | Literal["top", "auto"] | None,
        N_('steps a second, from 0.5 to 1000000, or "top" or "auto"'),
    ] = None


Table = TypeVar("Table", bound=Struct)


class BadKey(GridsimError):
    """A key that does not exist, or whose value is not allowed."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


class BadValue(BadKey):
    def __init__(self, key: str, value: object, allowed: str) -> None:
        self._facts = {"value": f"{value!r:.40}", "allowed": allowed}
        super().__init__(key, self.naming(key))

    def naming(self, name: str) -> str:
        """The message, with that in place of the key."""
        return _("{key} is {value}, but it must be {allowed}.").format(key=name, **self._facts)


@contextlib.contextmanager
def blamed_on(key: str) -> Iterator[None]:
    """Any fault inside is that key's, or a key's under it."""
    try:
        yield
    except GridsimError as error:
        raise BadKey(f"{key}.{error.key}" if isinstance(error, BadKey) else key, str(error)) from None


def updated(table: Table, values: Mapping[str, Any], *, typed: bool = False) -> Table:
    """A copy of `table` with some keys changed and checked. If `typed`, numbers may be given as text."""
    fields = _fields(type(table))
    table = msgspec.structs.replace(
        table, **checked(values, {key: each.type for key, each in fields.items()}, typed=typed)
    )
    if isinstance(table, Tile) and (table.once or table.key) and (table.then or table.when == "leave"):
        key = "once" if table.once else "key"
        raise BadKey(
            key,
            _('{key} cannot go with then or when = "leave": the agent has to stand there to collect it.').format(
                key=key
            ),
        )
    return table


def checked(values: Mapping[str, Any], types: Mapping[str, Any], *, typed: bool = False) -> dict[str, Any]:
    """The values under their keys' proper spellings, each converted to that key's type."""
    converted = {}
    for key, value in values.items():
        if (name := canonical_key(key)) not in types:
            raise unknown_key(key, types)
        if name in converted:
            raise BadKey(key, _("{key} is given twice.").format(key=name))
        plain = _as_toml_spells_it(value, pair=name in ("to", "wind")) if typed and isinstance(value, str) else value
        plain = plain.item() if isinstance(plain, np.generic) else plain
        try:
            converted[name] = msgspec.convert(plain.lower() if isinstance(plain, str) else plain, types[name])
        except msgspec.ValidationError:
            raise BadValue(key, value, _(get_args(types[name])[-1])) from None
    return converted


def canonical_key(key: str) -> str:
    return key.lower().replace("-", "_").removesuffix("_")


def typed_number(text: str) -> float | None:
    """None for no text."""
    number = _as_toml_spells_it(text)
    if number is None or (isinstance(number, int | float) and abs(number) <= 1e300):
        return number
    raise GridsimError(_("{text} is not a number.").format(text=f"{text!r:.40}"))


def unknown_key(key: str, known: Iterable[str]) -> BadKey:
    known = list(known)
    if close := difflib.get_close_matches(_OTHER_NAMES.get(key, key[:40].lower()), known, n=1, cutoff=0.7):
        advice = _("Did you mean {name}?").format(name=close[0])
    else:
        advice = _("The keys here are {keys}.").format(keys=", ".join(known))
    return BadKey(key, _("Unknown key {key}. {advice}").format(key=f"{key!r:.40}", advice=advice))


@functools.cache
def _fields(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def _as_toml_spells_it(text: str, *, pair: bool = False) -> object:
    if pair:
        return [_as_toml_spells_it(part) for part in re.split(r"[,;，\s]+", text.strip("()[] "))]
    text = text.strip().replace("−", "-")
    if re.fullmatch(r"[-+]?(0,\d+|\d+,\d{1,2})", text):  # a decimal comma, but 1,000 could be either
        text = text.replace(",", ".")
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return {"true": True, "false": False, "": None}.get(text.lower(), text)
