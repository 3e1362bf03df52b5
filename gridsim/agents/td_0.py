"""TD(0): Sutton & Barto (2018), section 6.1."""

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.prediction import PredictionAgent
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.transitions import Floats


@jitable
def td_0(V: Floats, s: int, r: float, s_: int, terminated: bool, alpha: float, gamma: float) -> float:
    target = r if terminated else r + gamma * V[s_]
    V[s] += alpha * (target - V[s])
    return target


TD_0 = Algorithm("td-0", N_("TD(0)"), td_0, agent=PredictionAgent)
