"""An agent's settings, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from gridsim.agents import algorithm_named
from gridsim.agents.kinds import applies, value_in_force
from gridsim.agents.named_schedules import SCHEDULE_PARAMETERS, keys_in_use
from gridsim.errors import GridsimError
from gridsim.explain import numbers
from gridsim.files.tables import keys_that_differ
from gridsim.i18n import _
from gridsim.world.level import Level
from gridsim.world.schema import BadValue
from gridsim.world.settings import PARAMETERS, RULES

_SCHEDULED_RATE = {each.name: rate for rate, parameters in SCHEDULE_PARAMETERS.items() for each in parameters}


def setting_words(keys: Mapping[str, Any], key: str, between: str = " ") -> str:
    value, parameter = value_in_force(keys, key), PARAMETERS.get(key) or RULES[key]
    if key == "algorithm":
        return _(algorithm_named(value).title)
    if parameter.choices:
        return _uncapitalised(_(dict(parameter.choices)[value]))
    if key == "epsilon_episodes":
        first, last = (numbers.plain(min(keys["epsilon"], keys[each])) for each in ("epsilon", "epsilon_min"))
        return _("ε {first} → {last} in {count} episodes").format(first=first, last=last, count=value)
    if key == "alpha_power":
        return "α/n" if value == 1 else f"α/n^{numbers.plain(value)}"
    name = parameter.symbol or _uncapitalised(_(parameter.title))
    if value is True:
        return name
    if value is False or (value is not None and value == parameter.off):
        return _("{setting} off").format(setting=name)
    return f"{name}{between}{numbers.plain(value) if isinstance(value, float) else value}"


def _uncapitalised(title: str) -> str:
    return title[0].lower() + title[1:]


def differences(agent: Level, among: Sequence[Level]) -> dict[str, str]:
    """What tells it from the others: words for each key, and for each schedule of theirs that it does without."""
    words, settings = {}, agent.settings
    for key in keys_that_differ([each.keys for each in among]):
        if not applies(key, settings):
            continue
        if (rate := _SCHEDULED_RATE.get(key)) and key not in settings.changed:
            if not (rate in words or keys_in_use(settings, rate)):
                words[f"{rate}-schedule"] = _("constant {rate}").format(rate=PARAMETERS[rate].symbol)
        elif agent.keys[key] is not None:
            words[key] = setting_words(agent.keys, key)
    said_twice = ("epsilon", "epsilon_min") if "epsilon_episodes" in words else ()
    return {key: text for key, text in words.items() if key not in said_twice}


def names_of(agents: Sequence[Level]) -> list[str]:
    """By what tells them apart."""
    return [
        _(", ").join(differences(each, agents).values()) or setting_words(each.keys, "algorithm") for each in agents
    ]


def in_the_windows_terms(error: GridsimError) -> str:
    """A setting is named by its label, and not by its key."""
    if isinstance(error, BadValue) and (parameter := (PARAMETERS | RULES).get(error.key)):
        return error.naming(_(parameter.title))
    return str(error)
