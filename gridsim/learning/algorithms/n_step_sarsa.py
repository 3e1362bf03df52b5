"""n-step SARSA: Sutton & Barto (2018), section 7.2."""

from gridsim.i18n import N_, _, ngettext
from gridsim.jit import jitable
from gridsim.learning.agent import NO_ACTION, NO_UPDATE, Agent, Step, Update, nudge
from gridsim.learning.algorithm import Algorithm, Telling, Touch
from gridsim.learning.algorithms.trail import Trail, add_move, break_off, latest, new_trail, place_of, touches


@jitable
def n_step_sarsa(agent: Agent, step: Step) -> Update:
    """The move made n steps ago learns from the n rewards since. When the episode is over, so do all later ones."""
    trail, n = agent.memory, agent.extras.n
    waiting = trail.numbers[0] = min(add_move(trail, step), n)
    if waiting < n and not trail.over[0]:
        return NO_UPDATE
    update = _learn_from_the_last(agent, step, waiting)
    if trail.over[0]:
        for moves in range(waiting - 1, 0, -1):
            _learn_from_the_last(agent, step, moves)
    return update


@jitable
def _learn_from_the_last(agent: Agent, step: Step, moves: int) -> Update:
    trail, rewards, discount = agent.memory, 0.0, 1.0
    for age in range(moves):
        rewards = trail.rewards[place_of(trail, age)] + agent.gamma * rewards
        discount *= agent.gamma
    future = 0.0 if step.ended else agent.q[step.next_state, step.next_action]
    first = place_of(trail, moves - 1)
    return nudge(
        agent.q, int(trail.states[first]), int(trail.actions[first]), agent.alpha, rewards, discount, future, moves
    )


def tell(update: Update) -> Telling:
    remark = ngettext("from its one reward", "from the {n} rewards since", update.detail)
    return Telling(
        "Q(s′,a′)", "Σ γⁱr", "γⁿ", remark=_("none yet: it waits for n steps") if update.action == NO_ACTION else remark
    )


def tail(trail: Trail) -> list[Touch]:
    return touches(trail, latest(trail, int(trail.numbers[0])))


N_STEP_SARSA = Algorithm(
    "n-step-sarsa",
    N_("n-step SARSA"),
    n_step_sarsa,
    tell,
    extras=("n",),
    chooses_ahead=True,
    new_memory=lambda q, settings: new_trail(1 << settings.n.bit_length()),
    break_off=break_off,
    touched=tail,
)
