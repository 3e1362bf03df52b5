"""First-visit Monte Carlo control: Sutton & Barto (2018), section 5.4, with the constant α of their equation 6.1."""

from gridsim.i18n import N_, _, ngettext
from gridsim.jit import jitable
from gridsim.learning.agent import NO_ACTION, NO_UPDATE, Agent, Step, Update, nudge
from gridsim.learning.algorithm import Algorithm, Telling
from gridsim.learning.algorithms.trail import add_move, break_off, latest, new_trail, place_of, touches

# A longer episode is learned from in parts of this length, each treated as if it had been cut short.
LONGEST_EPISODE = 4096


@jitable
def monte_carlo(agent: Agent, step: Step) -> Update:
    """When the episode is over, Q(s, a) += α [G − Q(s, a)], where G is the return since the move was first made."""
    trail, update = agent.memory, NO_UPDATE
    moves = add_move(trail, step)
    trail.numbers[place_of(trail, 0)] = agent.q[step.state, step.action]
    if trail.over[0] or moves == LONGEST_EPISODE:
        trail.over[0] = True
        later = 0.0 if step.ended else agent.q[step.next_state, step.next_action]
        for age in range(moves):
            place = place_of(trail, age)
            state, action = int(trail.states[place]), int(trail.actions[place])
            agent.q[state, action] = trail.numbers[place]  # undoes a later visit, so that only the first counts
            update = nudge(agent.q, state, action, agent.alpha, trail.rewards[place], agent.gamma, later, moves)
            later = update.target
    return update


def tell(update: Update) -> Telling:
    if update.action == NO_ACTION:
        remark = _("none until the episode is over, or {most} steps on").format(most=f"{LONGEST_EPISODE:,}")
    else:
        remark = ngettext("its one move", "the first of {n} moves. G is r + γ × the next G", update.detail)
    return Telling("", reward="G", remark=remark, future_actions=())


MONTE_CARLO = Algorithm(
    "monte-carlo",
    N_("Monte Carlo"),
    monte_carlo,
    tell,
    chooses_ahead=True,
    new_memory=lambda q, settings: new_trail(LONGEST_EPISODE),
    break_off=break_off,
    touched=lambda trail: touches(trail, latest(trail)),
)
