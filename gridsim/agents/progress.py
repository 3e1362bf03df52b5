"""Counting steps and logging episodes.

The first million episodes have a slot each in the log. Later ones share a fixed number of bins; when those are full,
neighbours merge and every bin holds twice as many.
"""

import math
from typing import NamedTuple

import numpy as np

from gridsim.agents.schedules import Decay, decayed
from gridsim.agents.transition import NO_ACTION, Transition, Update
from gridsim.jit import jitable, unsigned
from gridsim.world.moves import Move
from gridsim.world.transitions import Counts, Floats, States

KEPT_EPISODES = 1_000_000
BINS = 1024
_FIRST_SLOTS = 1024


class Progress(NamedTuple):
    """Where a run stands between two steps."""

    state: int
    steps: int
    episodes: int
    episode_began: int
    episode_return: float
    alpha: float
    epsilon: float
    action: int = NO_ACTION
    """The next action, if it is already settled."""
    reason: int = 0


class Schedule(NamedTuple):
    """How episodes begin, and what happens between them."""

    starts: States
    max_steps: int
    alpha: Decay
    epsilon: Decay


class Stop(NamedTuple):
    """The loop returns when the run has this many steps or episodes, or a move has one of these events."""

    steps: int
    episodes: int
    events: int
    largest_value: float = math.inf
    """For a loop that may blow up: it returns too when an update's numbers are larger than this."""


class Log(NamedTuple):
    returns: Floats
    ended_at: Counts
    """The run's step count when the episode was over."""
    bin_returns: Floats
    bin_ended_at: Counts
    bin_doublings: Counts


class Statistics(NamedTuple):
    visits: Counts
    """[state, action]"""
    endings: Counts
    """[state]: how many episodes ended there."""
    log: Log
    start_values: Floats
    """A view of the first start's Q-values."""
    estimates: Floats
    """[episode]: the best of those after it, for as many episodes as there is room."""


@jitable
def count_step(statistics: Statistics, now: Progress, transition: Transition, next_reason: int) -> Progress:
    statistics.visits[unsigned(transition.state), unsigned(transition.action)] += 1
    if transition.terminated:
        statistics.endings[transition.next_state] += 1
    return Progress(
        transition.next_state,
        now.steps + 1,
        now.episodes,
        now.episode_began,
        now.episode_return + transition.reward,
        now.alpha,
        now.epsilon,
        transition.next_action,
        next_reason,
    )


@jitable
def next_episode(statistics: Statistics, schedule: Schedule, now: Progress, start: int) -> Progress:
    """Logs the episode that is over, and lets α and ε decay."""
    _log_episode(statistics.log, now.episodes, now.episode_return, now.steps)
    if now.episodes < len(statistics.estimates):
        statistics.estimates[now.episodes] = max(statistics.start_values)
    alpha = decayed(now.alpha, schedule.alpha, now.episodes)
    epsilon = decayed(now.epsilon, schedule.epsilon, now.episodes)
    return Progress(start, now.steps, now.episodes + 1, now.steps, 0.0, alpha, epsilon, NO_ACTION, 0)


@jitable
def is_due(stop: Stop, now: Progress, move: Move) -> bool:
    return now.steps >= stop.steps or now.episodes >= stop.episodes or move.events & stop.events != 0


@jitable
def has_blown_up(stop: Stop, update: Update) -> bool:
    """NaN fails every comparison, so it counts."""
    return not abs(update.old) + abs(update.target) <= stop.largest_value


def new_log() -> Log:
    slots = np.zeros(_FIRST_SLOTS), np.zeros(_FIRST_SLOTS, np.int64)
    return Log(*slots, np.zeros(BINS), np.zeros(BINS, np.int64), np.zeros(1, np.int64))


def with_room_for(log: Log, episodes: int) -> Log:
    """The log itself if it has slots for that many episodes, or else a larger copy."""
    if len(log.returns) >= min(episodes, KEPT_EPISODES):
        return log
    more = min(4 * episodes, KEPT_EPISODES) - len(log.returns)
    return log._replace(returns=np.pad(log.returns, (0, more)), ended_at=np.pad(log.ended_at, (0, more)))


@jitable
def _log_episode(log: Log, episode: int, episode_return: float, steps: int) -> None:
    if episode < KEPT_EPISODES:
        log.returns[episode], log.ended_at[episode] = episode_return, steps
        return
    slot = (episode - KEPT_EPISODES) >> log.bin_doublings[0]
    if slot == BINS:
        slot = BINS // 2
        for merged in range(slot):
            log.bin_returns[merged] = log.bin_returns[2 * merged] + log.bin_returns[2 * merged + 1]
            log.bin_ended_at[merged] = log.bin_ended_at[2 * merged + 1]
        for emptied in range(slot, BINS):
            log.bin_returns[emptied], log.bin_ended_at[emptied] = 0.0, 0
        log.bin_doublings[0] += 1
    log.bin_returns[slot] += episode_return
    log.bin_ended_at[slot] = steps
