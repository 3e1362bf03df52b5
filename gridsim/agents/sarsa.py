"""SARSA: Sutton & Barto (2018), section 6.4. a′ is the action that it will really take."""

from gridsim.agents.algorithm import Algorithm
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.transitions import Floats


@jitable
def sarsa(Q: Floats, s: int, a: int, r: float, s_: int, a_: int, terminated: bool, alpha: float, gamma: float) -> float:
    target = r if terminated else r + gamma * Q[s_, a_]
    Q[s, a] += alpha * (target - Q[s, a])
    return target


SARSA = Algorithm("sarsa", N_("SARSA"), sarsa)
