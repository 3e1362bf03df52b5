"""Q-learning: Sutton & Barto (2018), section 6.5."""

from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.learning.agent import Agent, Step, Update, best_value, nudge
from gridsim.learning.algorithm import Algorithm, Telling


@jitable
def q_learning(agent: Agent, step: Step) -> Update:
    """Q(s, a) += α [r + γ max Q(s′, a′) − Q(s, a)]"""
    future = 0.0 if step.ended else best_value(agent, step.next_state)
    return nudge(agent.q, step.state, step.action, agent.alpha, step.reward, agent.gamma, future)


Q_LEARNING = Algorithm("q-learning", N_("Q-learning"), q_learning, lambda update: Telling("max Q(s′,a′)"))
