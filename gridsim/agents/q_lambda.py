"""Watkins's Q(λ): Sutton & Barto (2018), section 12.10. The error goes back as far as the last move that explored."""

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.step_sizes import StepSizes
from gridsim.agents.traces import LAMBDA, Traces, clear, decay_and_replace, share_error
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.transitions import Floats


@jitable
def q_lambda(
    Q: Floats, e: Traces, s: int, a: int, r: float, s_: int, terminated: bool, truncated: bool,
    step_sizes: StepSizes, gamma: float, lambda_: float,
) -> float:  # fmt: skip
    if Q[s, a] < max(Q[s]):
        clear(e)
    target = r if terminated else r + gamma * max(Q[s_])
    delta = target - Q[s, a]
    decay_and_replace(e, s, a, gamma, lambda_, terminated or truncated)
    share_error(Q, e, step_sizes, delta)
    return target


Q_LAMBDA = Algorithm("q-lambda", N_("Q(λ)"), q_lambda, (LAMBDA,))
