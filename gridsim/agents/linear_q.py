"""Semi-gradient Q-learning with q̂(s, a) = wₐ · x(s): Sutton & Barto (2018), sections 9.4, 10.1 and 11.1."""

from typing import NamedTuple

from gridsim.agents.features import Features
from gridsim.agents.numerics import flush_to_zero
from gridsim.agents.transition import NO_ACTION, Transition, Update
from gridsim.jit import jitable
from gridsim.world.rng import Rng
from gridsim.world.transitions import Floats


class Linear(NamedTuple):
    x: Features
    w: Floats
    """[feature, action]"""


@jitable
def linear_q(model: Linear, step: Transition, Q_s: Floats, alpha: float, gamma: float, rng: Rng) -> Update:
    """Dividing α by x · x, as in section 9.6, moves q̂(s, a) just as far as a table's entry, whatever the features."""
    s, a, r, s_ = step.state, step.action, step.reward, step.next_state
    w, index, x = model.w, model.x.index[s], model.x.value[s]
    target = r if step.terminated else r + gamma * _best(model, s_)
    change = alpha * (target - Q_s[a]) / _dot(x, x)
    for k in range(len(x)):
        w[index[k], a] = flush_to_zero(w[index[k], a] + change * x[k])
    return Update(s, a, Q_s[a], alpha, r, gamma, target, 1, NO_ACTION, 0)


@jitable
def q_hat(model: Linear, s: int, a: int) -> float:
    """Plain Python can give it many states at once."""
    total = 0.0
    for k in range(model.x.index.shape[1]):
        total += model.w[model.x.index[s, k], a] * model.x.value[s, k]
    return total


@jitable
def predict(model: Linear, s: int, Q_s: Floats) -> None:
    for a in range(len(Q_s)):
        Q_s[a] = q_hat(model, s, a)


@jitable
def _best(model: Linear, s: int) -> float:
    best = q_hat(model, s, 0)
    for a in range(1, model.w.shape[1]):
        best = max(best, q_hat(model, s, a))
    return best


@jitable
def _dot(x: Floats, y: Floats) -> float:
    total = 0.0
    for k in range(len(x)):
        total += x[k] * y[k]
    return total
