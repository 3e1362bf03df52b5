"""TD(λ): Sutton & Barto (2018), section 12.2, with replacing traces. TD(0)'s error is shared with earlier states."""

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.prediction import PredictionAgent
from gridsim.agents.step_sizes import StepSizes
from gridsim.agents.traces import LAMBDA, Traces, decay_and_replace, share_error
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.transitions import Floats


@jitable
def td_lambda(
    V: Floats, e: Traces, s: int, r: float, s_: int, terminated: bool, truncated: bool,
    step_sizes: StepSizes, gamma: float, lambda_: float,
) -> float:  # fmt: skip
    target = r if terminated else r + gamma * V[s_]
    delta = target - V[s]
    decay_and_replace(e, s, 0, gamma, lambda_, terminated or truncated)
    share_error(V[:, None], e, step_sizes, delta)
    return target


TD_LAMBDA = Algorithm("td-lambda", N_("TD(λ)"), td_lambda, (LAMBDA,), agent=PredictionAgent)
