"""An agent's settings, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from gridsim.agents import algorithm_named
from gridsim.agents.kinds import applies, value_in_force
from gridsim.errors import GridsimError
from gridsim.explain import numbers
from gridsim.files.tables import keys_that_differ
from gridsim.i18n import _
from gridsim.world.level import Level
from gridsim.world.schema import BadValue
from gridsim.world.settings import PARAMETERS, RULES


def setting_words(keys: Mapping[str, Any], key: str, between: str = " ") -> str:
    value, parameter = value_in_force(keys, key), PARAMETERS.get(key) or RULES[key]
    if key == "algorithm":
        return _(algorithm_named(value).title)
    if key == "features":
        return _(dict(parameter.choices)[value]).lower()
    if key == "epsilon_episodes":
        return _("falling over {count}").format(count=value)
    name = parameter.symbol or _(parameter.title).lower()
    if value is not None and value == parameter.off:
        return _("{setting} off").format(setting=name)
    return f"{name}{between}{numbers.plain(value) if isinstance(value, float) else value}"


def names_of(agents: Sequence[Level]) -> list[str]:
    """By what tells them apart."""
    keys = keys_that_differ([each.keys for each in agents])
    return [
        _(", ").join(
            setting_words(each.keys, key)
            for key in [key for key in keys if applies(key, each.settings) and each.keys[key] is not None]
            or ["algorithm"]
        )
        for each in agents
    ]


def in_the_windows_terms(error: GridsimError) -> str:
    """A setting is named by its label, and not by its key."""
    if isinstance(error, BadValue) and (parameter := (PARAMETERS | RULES).get(error.key)):
        return error.naming(_(parameter.title))
    return str(error)
