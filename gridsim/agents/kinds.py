"""From the name of an algorithm to the agent that runs it."""

from collections.abc import Mapping
from typing import Any

from gridsim.agents import algorithm_named
from gridsim.agents.agent import Agent, AgentKind
from gridsim.world.level import Level
from gridsim.world.rng import Rng
from gridsim.world.settings import OF_THE_RUN, Parameter, Settings
from gridsim.world.transitions import World


def kind_of(settings: Settings) -> AgentKind:
    from gridsim.agents.tabular import TabularAgent  # which makes its like with `built_in_agent`

    return algorithm_named(settings.algorithm).agent or TabularAgent


def built_in_agent(world: World, settings: Settings, rng: Rng) -> Agent:
    return kind_of(settings)(world, settings, rng)


def parameters_of(settings: Settings) -> tuple[Parameter, ...]:
    """Those that make a difference to the agent that has these settings."""
    return *kind_of(settings).parameters(settings), *OF_THE_RUN


def require_room(level: Level) -> None:
    """Refuses a level that is too large for its agent."""
    kind_of(level.settings).require_room(level.settings, level.space, level.rules.actions)


def value_in_force(keys: Mapping[str, Any], key: str) -> Any:
    """A key that is None is left to the algorithm."""
    return dict(algorithm_named(keys["algorithm"]).defaults).get(key) if keys[key] is None else keys[key]


def applies(key: str, settings: Settings) -> bool:
    """Whether a key makes any difference to that agent. One that is no parameter is a rule, and always does."""
    return key == "algorithm" or key not in settings or any(each.name == key for each in parameters_of(settings))
