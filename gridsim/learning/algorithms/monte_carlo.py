"""First-visit Monte Carlo control: Sutton & Barto (2018), section 5.4, with the constant α of their equation 6.1."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.i18n import N_, _, ngettext
from gridsim.jit import jitable
from gridsim.learning.agent import NO_ACTION, NO_UPDATE, Agent, Step, Update, nudge, tidied
from gridsim.learning.algorithm import Algorithm, Telling, Touch
from gridsim.learning.history import Counts
from gridsim.world.transitions import Floats, Mask

_MOST_SHOWN = 300


class FirstVisits(NamedTuple):
    """The episode so far, with one entry for each distinct move, so that its size does not depend on its length."""

    states: NDArray[np.int32]
    actions: NDArray[np.int32]
    rewards: Floats
    """The discounted sum of the rewards from this first visit up to the next one."""
    discounts: Floats
    """γ to the power of the number of those rewards."""
    entry_count: Counts
    visited: NDArray[np.uint16]
    """[state, action]"""
    over: Counts
    """The episode is over. Its entries stay until the next step, so that the board can show them."""


@jitable
def monte_carlo(agent: Agent, step: Step) -> Update:
    """When the episode is over, Q(s, a) += α [G − Q(s, a)], where G is the return since the move was first made."""
    episode, update = agent.memory, NO_UPDATE
    record(episode, step.state, step.action, step.reward, agent.gamma)
    if step.ended or step.cut:
        episode.over[0], moves = True, episode.entry_count[0]
        later = 0.0 if step.ended else agent.q[step.next_state, step.next_action]
        for i in range(moves - 1, -1, -1):
            state, action = int(episode.states[i]), int(episode.actions[i])
            update = nudge(agent.q, state, action, agent.alpha, episode.rewards[i], episode.discounts[i], later, moves)
            later, episode.visited[state, action] = update.target, False
    return update


@jitable
def record(episode: FirstVisits, state: int, action: int, reward: float, gamma: float) -> None:
    if episode.over[0]:
        episode.entry_count[0], episode.over[0] = 0, False
    count = episode.entry_count[0]
    if not episode.visited[state, action] and count < len(episode.states):
        episode.visited[state, action] = True
        episode.states[count], episode.actions[count] = state, action
        episode.rewards[count], episode.discounts[count] = 0.0, 1.0
        episode.entry_count[0] = count = count + 1
    episode.rewards[count - 1] += episode.discounts[count - 1] * reward
    episode.discounts[count - 1] = tidied(episode.discounts[count - 1] * gamma)


def new_episode(shape: tuple[int, ...]) -> FirstVisits:
    size = shape[0] * shape[1]
    entries = np.zeros(size, np.int32), np.zeros(size, np.int32), np.zeros(size), np.zeros(size)
    return FirstVisits(*entries, np.zeros(1, np.int64), np.zeros(shape, np.uint16), np.zeros(1, np.int64))


def break_off(episode: FirstVisits, q: Floats, cleared: Mask) -> None:
    episode.entry_count[0], episode.visited[:] = 0, False


def latest(episode: FirstVisits) -> list[Touch]:
    entries = range(episode.entry_count[0])[::-1][:_MOST_SHOWN]
    return [Touch(int(episode.states[i]), int(episode.actions[i]), 0.6) for i in entries]


def tell(update: Update) -> Telling:
    if update.action == NO_ACTION:
        remark = _("none until the episode is over")
    else:
        remark = ngettext("its one move", "the first of {n} different moves", update.detail)
    return Telling("", reward="G", remark=remark, future_actions=())


MONTE_CARLO = Algorithm(
    "monte-carlo",
    N_("Monte Carlo"),
    monte_carlo,
    tell,
    chooses_ahead=True,
    new_memory=lambda q, settings: new_episode(q.shape),
    break_off=break_off,
    touched=latest,
)
