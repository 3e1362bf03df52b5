"""The usual schedules for α and ε by name, each a mix of `[agent]` keys, and their curves."""

import math
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy as np

from gridsim.agents.schedules import alpha_decay, decayed, epsilon_decay
from gridsim.i18n import N_
from gridsim.world.settings import ALPHA_SCHEDULE, EPSILON_SCHEDULE, Parameter, Settings
from gridsim.world.transitions import Floats

Rate = Literal["alpha", "epsilon"]
_USUAL_LENGTH, _LONGEST_CURVE = 100, 20_000


class NamedSchedule(NamedTuple):
    name: str
    title: str
    keys: Mapping[str, Any]
    """Those that it uses, with the values that they are first given."""


_CONSTANT = NamedSchedule("constant", N_("Constant"), {})
SCHEDULES: dict[Rate, tuple[NamedSchedule, ...]] = {
    "alpha": (
        _CONSTANT,
        NamedSchedule("decay", N_("Exponential decay"), {"alpha_decay": 0.99, "alpha_min": 0.01}),
        NamedSchedule("average", N_("1/n, the average"), {"alpha_power": 1.0}),
    ),
    "epsilon": (
        _CONSTANT,
        NamedSchedule("decay", N_("Exponential decay"), {"epsilon_decay": 0.99, "epsilon_min": 0.01}),
        NamedSchedule("line", N_("Linear decay"), {"epsilon_episodes": 100, "epsilon_min": 0.01}),
    ),
}
SCHEDULE_PARAMETERS: dict[Rate, tuple[Parameter, ...]] = {"epsilon": EPSILON_SCHEDULE, "alpha": ALPHA_SCHEDULE}


def schedule_of(settings: Settings, rate: Rate) -> NamedSchedule:
    """The last whose first key is in use."""
    in_use = (each for each in SCHEDULES[rate][:0:-1] if next(iter(each.keys)) in settings.changed)
    return next(in_use, _CONSTANT)


def keys_in_use(settings: Settings, rate: Rate) -> list[str]:
    """A level may mix two schedules, so these can be more than its schedule's own."""
    own = schedule_of(settings, rate).keys
    return [each.name for each in SCHEDULE_PARAMETERS[rate] if each.name in own or each.name in settings.changed]


def keys_for(rate: Rate, schedule: NamedSchedule) -> dict[str, Any]:
    """Those to set, so as to change to it from any other. The average needs α = 1 too."""
    usual = {each.name: each.default for each in SCHEDULE_PARAMETERS[rate]}
    return {**usual, **schedule.keys, **({"alpha": 1.0} if "alpha_power" in schedule.keys else {})}


def curve(settings: Settings, rate: Rate) -> Floats:
    """The rate in each episode, until it has all but stopped falling. With a power, at an estimate's each update."""
    if rate == "alpha" and settings.alpha_power:
        return np.asarray(settings.alpha / np.arange(1.0, 31) ** settings.alpha_power)
    decay, rates = (alpha_decay if rate == "alpha" else epsilon_decay)(settings), [settings[rate]]
    length = 1.25 * decay.episodes or (-4 / math.log(decay.factor) if decay.factor < 1 else _USUAL_LENGTH)
    for episode in range(min(max(int(length), 10), _LONGEST_CURVE)):
        rates.append(decayed(rates[-1], decay, episode))
    return np.array(rates)
