"""Q-learning: Sutton & Barto (2018), section 6.5."""

from gridsim.agents.algorithm import Algorithm
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.transitions import Floats


@jitable
def q_learning(Q: Floats, s: int, a: int, r: float, s_: int, terminated: bool, alpha: float, gamma: float) -> float:
    target = r if terminated else r + gamma * max(Q[s_])
    Q[s, a] += alpha * (target - Q[s, a])
    return target


Q_LEARNING = Algorithm("q-learning", N_("Q-learning"), q_learning)
