"""Every-visit Monte Carlo prediction with a constant α: Sutton & Barto (2018), section 5.1 and equation 6.1."""

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.every_visit import Visits, finish, is_full, record
from gridsim.agents.numerics import flush_to_zero
from gridsim.agents.prediction import PredictionAgent
from gridsim.agents.step_sizes import StepSizes, next_alpha
from gridsim.agents.transition import NO_ACTION, NO_UPDATE, Update
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.transitions import Floats


@jitable
def mc_prediction(
    V: Floats, episode: Visits, s: int, r: float, s_: int, terminated: bool, truncated: bool,
    step_sizes: StepSizes, gamma: float,
) -> Update:  # fmt: skip
    """When the episode is over, each visit to a state learns from G, the return that followed it."""
    record(episode, s, r)
    if not (terminated or truncated or is_full(episode)):
        return NO_UPDATE
    T, old, alpha = finish(episode), 0.0, 0.0
    G = 0.0 if terminated else V[s_]
    for t in range(T - 1, -1, -1):
        s = episode.states[t]
        G = episode.rewards[t] + gamma * G
        old, alpha = V[s], next_alpha(step_sizes, s, 0)
        V[s] = flush_to_zero(old + alpha * (G - old))
    return Update(s, 0, old, alpha, reward=G, discount=0.0, target=G, moves=T, next_action=NO_ACTION, table=0)


MC_PREDICTION = Algorithm("mc-prediction", N_("MC prediction"), mc_prediction, agent=PredictionAgent)
