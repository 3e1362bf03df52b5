"""n-step SARSA: Sutton & Barto (2018), section 7.2."""

from typing import Annotated

from msgspec import Meta

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.numerics import flush_to_zero
from gridsim.agents.step_sizes import StepSizes, next_alpha
from gridsim.agents.trajectory import Trajectory, append, move_at
from gridsim.agents.transition import NO_ACTION, NO_UPDATE, Update
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.settings import Parameter
from gridsim.world.transitions import Floats


@jitable
def n_step_sarsa(
    Q: Floats, trajectory: Trajectory, s: int, a: int, r: float, s_: int, a_: int, terminated: bool, truncated: bool,
    step_sizes: StepSizes, gamma: float, n: int,
) -> Update:  # fmt: skip
    """The move made n steps ago learns from the n rewards since. When the episode is over, so do all later ones."""
    over = terminated or truncated
    waiting = append(trajectory, s, a, r, over, n)
    if waiting < n and not over:
        return NO_UPDATE
    update = _look_back(Q, trajectory, waiting, s_, a_, terminated, step_sizes, gamma)
    if over:
        for k in range(waiting - 1, 0, -1):
            _look_back(Q, trajectory, k, s_, a_, terminated, step_sizes, gamma)
    return update


@jitable
def _look_back(
    Q: Floats, trajectory: Trajectory, n: int, s_: int, a_: int, terminated: bool, step_sizes: StepSizes, gamma: float
) -> Update:
    """G = r₁ + γ r₂ + … + γⁿ Q(s′, a′), for the move made n steps ago."""
    rewards, discount = 0.0, 1.0
    for age in range(n):
        rewards, discount = move_at(trajectory, age)[2] + gamma * rewards, discount * gamma
    G = rewards if terminated else rewards + discount * Q[s_, a_]
    s, a, _ = move_at(trajectory, n - 1)
    old, alpha = Q[s, a], next_alpha(step_sizes, s, a)
    Q[s, a] = flush_to_zero(old + alpha * (G - old))
    return Update(s, a, old, alpha, rewards, discount, G, moves=n, next_action=NO_ACTION, table=0)


N = Parameter(
    "n",
    Annotated[int, Meta(ge=1, le=1000), N_("a whole number from 1 to 1000")],
    default=4,
    title=N_("Steps ahead"),
    meaning=N_("How many real rewards an update uses"),
    symbol="n",
    sweep=(1, 2, 4, 8, 16),
)
N_STEP_SARSA = Algorithm("n-step-sarsa", N_("n-step SARSA"), n_step_sarsa, (N,), sized_by=N)
