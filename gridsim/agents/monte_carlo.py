"""First-visit Monte Carlo control: Sutton & Barto (2018), section 5.4, with the constant α of their equation 6.1."""

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.first_visits import FirstVisits, finish, record
from gridsim.agents.numerics import flush_to_zero
from gridsim.agents.step_sizes import StepSizes, next_alpha
from gridsim.agents.transition import NO_ACTION, NO_UPDATE, Update
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.transitions import Floats


@jitable
def monte_carlo(
    Q: Floats, episode: FirstVisits, s: int, a: int, r: float, s_: int, a_: int, terminated: bool, truncated: bool,
    step_sizes: StepSizes, gamma: float,
) -> Update:  # fmt: skip
    """When the episode is over, each move learns from G, the return since it was first made."""
    record(episode, s, a, r, gamma)
    if not (terminated or truncated):
        return NO_UPDATE
    moves, old, alpha = finish(episode), 0.0, 0.0
    G = 0.0 if terminated else Q[s_, a_]
    for i in range(moves - 1, -1, -1):
        s, a = episode.states[i], episode.actions[i]
        G = episode.rewards[i] + episode.discounts[i] * G
        old, alpha = Q[s, a], next_alpha(step_sizes, s, a)
        Q[s, a] = flush_to_zero(old + alpha * (G - old))
    return Update(s, a, old, alpha, reward=G, discount=0.0, target=G, moves=moves, next_action=NO_ACTION, table=0)


MONTE_CARLO = Algorithm("monte-carlo", N_("Monte Carlo"), monte_carlo)
