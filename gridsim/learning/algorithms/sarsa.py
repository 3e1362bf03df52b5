"""SARSA: Sutton & Barto (2018), section 6.4."""

from gridsim.i18n import N_, _
from gridsim.jit import jitable
from gridsim.learning.agent import Agent, Step, Update, nudge
from gridsim.learning.algorithm import Algorithm, Telling


@jitable
def sarsa(agent: Agent, step: Step) -> Update:
    """Q(s, a) += α [r + γ Q(s′, a′) − Q(s, a)], where a′ is the action that it will really take."""
    future = 0.0 if step.ended else agent.q[step.next_state, step.next_action]
    return nudge(agent.q, step.state, step.action, agent.alpha, step.reward, agent.gamma, future)


def tell(update: Update) -> Telling:
    return Telling("Q(s′,a′)", remark=_("from its next move, a′ = {next}"))


SARSA = Algorithm("sarsa", N_("SARSA"), sarsa, tell, chooses_ahead=True)
