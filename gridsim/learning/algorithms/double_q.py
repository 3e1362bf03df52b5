"""Double Q-learning: Sutton & Barto (2018), section 6.7. It acts on, and shows, the mean of its two tables."""

from typing import NamedTuple

import numpy as np

from gridsim.i18n import N_, _
from gridsim.jit import jitable
from gridsim.learning.agent import Agent, Step, Update, greedy, nudge
from gridsim.learning.algorithm import Algorithm, Telling
from gridsim.world.chance import below
from gridsim.world.transitions import Floats, Mask


class Tables(NamedTuple):
    both: Floats


@jitable
def double_q(agent: Agent, step: Step) -> Update:
    """One table, by the toss of a coin, picks the best next action, and the other says what that is worth."""
    coin = below(agent.rng, 2)
    own, other = agent.memory.both[coin], agent.memory.both[1 - coin]
    best_action = 0 if step.ended else greedy(agent, own, step.next_state)[0]
    future = 0.0 if step.ended else other[step.next_state, best_action]
    update = nudge(own, step.state, step.action, agent.alpha, step.reward, agent.gamma, future, 2 * best_action + coin)
    agent.q[step.state, step.action] = (update.new + other[step.state, step.action]) / 2
    return update


def tell(update: Update) -> Telling:
    best_action, coin = divmod(update.detail, 2)
    own, other = "AB"[coin], "BA"[coin]
    remark = _("table {own}. The board shows the mean").format(own=own)
    return Telling(
        f"{other}(s′,argmax {own})", estimate=f"{own}(s,a)", remark=remark, badge=own, future_actions=(best_action,)
    )


def break_off(memory: Tables, q: Floats, cleared: Mask) -> None:
    memory.both[:, cleared] = q[cleared]


DOUBLE_Q = Algorithm(
    "double-q",
    N_("Double Q-learning"),
    double_q,
    tell,
    new_memory=lambda q, settings: Tables(np.stack([q, q])),
    break_off=break_off,
)
