"""SARSA(λ): Sutton & Barto (2018), section 12.7. SARSA's error is shared with earlier moves."""

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.step_sizes import StepSizes
from gridsim.agents.traces import LAMBDA, Traces, decay_and_replace, share_error
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.transitions import Floats


@jitable
def sarsa_lambda(
    Q: Floats, e: Traces, s: int, a: int, r: float, s_: int, a_: int, terminated: bool, truncated: bool,
    step_sizes: StepSizes, gamma: float, lambda_: float,
) -> float:  # fmt: skip
    target = r if terminated else r + gamma * Q[s_, a_]
    delta = target - Q[s, a]
    decay_and_replace(e, s, a, gamma, lambda_, terminated or truncated)
    share_error(Q, e, step_sizes, delta)
    return target


SARSA_LAMBDA = Algorithm("sarsa-lambda", N_("SARSA(λ)"), sarsa_lambda, (LAMBDA,))
