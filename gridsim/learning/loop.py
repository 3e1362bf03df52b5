"""The learning loop: choose, move, learn. One step and a billion steps both run this function."""

from collections.abc import Callable
from typing import NamedTuple

from gridsim.jit import jitable, unsigned
from gridsim.learning.agent import NO_ACTION, Agent, Step, Update, best_value, tidied
from gridsim.learning.algorithm import Algorithm
from gridsim.learning.history import Counts, Log, log_episode
from gridsim.world.moves import Move, draw_start, make_move
from gridsim.world.transitions import ENDS, Floats, States, World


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
    why: int = 0


class Schedule(NamedTuple):
    """How episodes begin and what happens between them."""

    starts: States
    max_steps: int
    alpha_decay: float
    epsilon_decay: float


class Tally(NamedTuple):
    visits: Counts
    """[state, action]"""
    endings: Counts
    """[state]: how many episodes ended there."""
    log: Log
    estimates: Floats
    """[episode]: the first start's best Q-value after it, for as many episodes as there is room."""


class Stop(NamedTuple):
    """The loop returns when the run has this many steps or episodes, or a move has one of these events."""

    steps: int
    episodes: int
    events: int


class StepRecord(NamedTuple):
    why: int
    step: Step
    move: Move
    update: Update


Loop = Callable[[World, Agent, Schedule, Tally, Progress, Stop], tuple[Progress, StepRecord]]


@jitable
def with_rates(agent: Agent, alpha: float, epsilon: float) -> Agent:
    return Agent(agent.q, agent.actions, alpha, agent.gamma, epsilon, agent.rng, agent.memory, agent.extras)


def loop_for(algorithm: Algorithm) -> Loop:
    """The loop with one algorithm's functions in it, as plain Python."""
    choose, learn, chooses_ahead = algorithm.choose, algorithm.learn, algorithm.chooses_ahead

    def loop(
        world: World, agent: Agent, schedule: Schedule, tally: Tally, progress: Progress, stop: Stop
    ) -> tuple[Progress, StepRecord]:
        state, steps, episodes, episode_began, episode_return, alpha, epsilon, action, why = progress
        while True:
            agent, state = with_rates(agent, alpha, epsilon), unsigned(state)
            if action == NO_ACTION:
                action, why = choose(agent, state)
            action = unsigned(action)
            move = make_move(world, agent.rng, state, action)
            tally.visits[state, action] += 1
            steps += 1
            episode_return += move.reward

            ended = move.events & ENDS != 0
            cut = not ended and steps - episode_began >= schedule.max_steps
            next_action, next_why = NO_ACTION, 0
            if chooses_ahead and not ended:
                next_action, next_why = choose(agent, move.next_state)
            step = Step(state, action, move.reward, move.next_state, next_action, ended, cut, steps)
            record = StepRecord(why, step, move, learn(agent, step))

            state, action, why = move.next_state, next_action, next_why
            if ended or cut:
                tally.endings[state] += ended
                log_episode(tally.log, episodes, episode_return, steps)
                if episodes < len(tally.estimates):
                    tally.estimates[episodes] = best_value(agent, world.starts[0])
                episodes, episode_began, episode_return = episodes + 1, steps, 0.0
                alpha, epsilon = tidied(alpha * schedule.alpha_decay), tidied(epsilon * schedule.epsilon_decay)
                state, action = draw_start(schedule.starts, agent.rng), NO_ACTION

            if steps >= stop.steps or episodes >= stop.episodes or move.events & stop.events:
                now = Progress(state, steps, episodes, episode_began, episode_return, alpha, epsilon, action, why)
                return now, record

    return loop
