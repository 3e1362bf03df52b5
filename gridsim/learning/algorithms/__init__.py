"""The list of algorithms."""

from gridsim.i18n import N_, _
from gridsim.learning.algorithm import Algorithm
from gridsim.learning.algorithms import (
    double_q,
    dyna,
    expected_sarsa,
    monte_carlo,
    n_step_sarsa,
    q_learning,
    sarsa,
    traces,
)
from gridsim.world.schema import BadKey, Settings

GROUPS = {
    N_("Start with these"): (q_learning.Q_LEARNING, sarsa.SARSA, expected_sarsa.EXPECTED_SARSA, dyna.DYNA_Q),
    N_("Reaching further back"): (
        n_step_sarsa.N_STEP_SARSA,
        traces.SARSA_LAMBDA,
        traces.Q_LAMBDA,
        monte_carlo.MONTE_CARLO,
    ),
    N_("For noise and change"): (double_q.DOUBLE_Q, dyna.DYNA_Q_PLUS),
}
ALGORITHMS = tuple(algorithm for group in GROUPS.values() for algorithm in group)


def algorithm_named(name: str) -> Algorithm:
    for algorithm in ALGORITHMS:
        if algorithm.name == name:
            return algorithm
    names = ", ".join(algorithm.name for algorithm in ALGORITHMS)
    message = _("There is no algorithm called {name}. Choose from: {names}.")
    raise BadKey("algorithm", message.format(name=f"{name!r:.40}", names=names))


def applies(key: str, settings: Settings) -> bool:
    """Whether an `[agent]` key makes any difference to that agent's algorithm."""
    return key in algorithm_named(settings.algorithm).extras or not any(key in each.extras for each in ALGORITHMS)
