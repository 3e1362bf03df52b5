"""Expected SARSA: Sutton & Barto (2018), section 6.6."""

from gridsim.i18n import N_, _
from gridsim.jit import jitable
from gridsim.learning.agent import Agent, Step, Update, best_value, nudge
from gridsim.learning.algorithm import Algorithm, Telling


@jitable
def expected_sarsa(agent: Agent, step: Step) -> Update:
    """Q(s, a) += α [r + γ Σ π(a′|s′) Q(s′, a′) − Q(s, a)], where π is its own ε-greedy choice."""
    future = 0.0
    if not step.ended:
        for action in range(len(agent.actions)):
            future += agent.q[step.next_state, action]
        future = agent.epsilon * future / len(agent.actions) + (1 - agent.epsilon) * best_value(agent, step.next_state)
    return nudge(agent.q, step.state, step.action, agent.alpha, step.reward, agent.gamma, future, len(agent.actions))


def tell(update: Update) -> Telling:
    return Telling(
        "Σ π Q(s′,a′)", remark=_("from all next moves, by their chances"), future_actions=(*range(update.detail),)
    )


EXPECTED_SARSA = Algorithm("expected-sarsa", N_("Expected SARSA"), expected_sarsa, tell)
