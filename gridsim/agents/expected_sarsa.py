"""Expected SARSA: Sutton & Barto (2018), section 6.6. The expectation is over its own way of choosing."""

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.policy import Softmax, expected_value
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.transitions import Floats


@jitable
def expected_sarsa(
    Q: Floats, s: int, a: int, r: float, s_: int, terminated: bool, alpha: float, gamma: float,
    epsilon: float, softmax: Softmax | None,
) -> float:  # fmt: skip
    target = r if terminated else r + gamma * expected_value(Q[s_], epsilon, softmax)
    Q[s, a] += alpha * (target - Q[s, a])
    return target


EXPECTED_SARSA = Algorithm("expected-sarsa", N_("Expected SARSA"), expected_sarsa)
