"""The list of algorithms."""

from gridsim.i18n import _
from gridsim.learning.agent import Algorithm
from gridsim.learning.algorithms.q_learning import Q_LEARNING
from gridsim.world.schema import BadKey

ALGORITHMS = (Q_LEARNING,)


def algorithm_named(name: str) -> Algorithm:
    for algorithm in ALGORITHMS:
        if algorithm.name == name:
            return algorithm
    names = ", ".join(algorithm.name for algorithm in ALGORITHMS)
    message = _("There is no algorithm called {name}. Choose from: {names}.")
    raise BadKey("algorithm", message.format(name=f"{name!r:.40}", names=names))
