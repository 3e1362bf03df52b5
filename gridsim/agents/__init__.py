"""The loop, the agent interface, and a file for each update rule. Each `Algorithm` here is found by itself."""

import importlib
import pkgutil

from gridsim.agents.algorithm import Algorithm
from gridsim.i18n import N_, _
from gridsim.world.schema import BadKey
from gridsim.world.settings import PARAMETERS

# In teaching order. An algorithm that is not named here goes in a group after them.
_ORDER = {
    N_("Start with these"): ("q-learning", "sarsa", "expected-sarsa", "dyna-q"),
    N_("Reaching further back"): ("n-step-sarsa", "sarsa-lambda", "q-lambda", "monte-carlo"),
    N_("For noise and change"): ("double-q", "dyna-q-plus"),
    N_("Without a table"): ("linear-q", "dqn"),
    N_("Predicting the drawn policy's values"): ("td-0", "td-lambda", "mc-prediction"),
}


def _discover() -> dict[str, list[Algorithm]]:
    modules = (importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    found = {each.name: each for module in modules for each in vars(module).values() if isinstance(each, Algorithm)}
    groups = {group: [found.pop(name) for name in names] for group, names in _ORDER.items()}
    return groups | ({N_("Others"): [*found.values()]} if found else {})


def algorithm_named(name: str) -> Algorithm:
    for algorithm in ALGORITHMS:
        if algorithm.name == name:
            return algorithm
    names = ", ".join(algorithm.name for algorithm in ALGORITHMS)
    message = _("There is no algorithm called {name}. Choose from: {names}.")
    raise BadKey("algorithm", message.format(name=f"{name!r:.40}", names=names))


GROUPS = _discover()
ALGORITHMS = tuple(algorithm for group in GROUPS.values() for algorithm in group)
PARAMETERS.update({each.name: each for algorithm in ALGORITHMS for each in algorithm.parameters})
