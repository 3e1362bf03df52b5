"""The learning loop: choose, move, learn. One step and a billion steps, of any agent, run this function."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gridsim.agents.progress import Progress, Schedule, Statistics, Stop, count_step, has_blown_up, is_due, next_episode
from gridsim.agents.transition import NO_ACTION, StepRecord, Transition, Update
from gridsim.jit import Compilable
from gridsim.world.moves import sample_move, sample_start
from gridsim.world.rng import Rng
from gridsim.world.transitions import ENDS, World

Act = Callable[[Any, int, float], tuple[int, int]]
Learn = Callable[[Any, Transition, float, float], Update]
Loop = Callable[[Any, World, Rng, Schedule, Statistics, Progress, Stop], tuple[Progress, StepRecord]]


def make_loop(act: Act, learn: Learn, chooses_ahead: bool, may_blow_up: bool = False) -> Loop:
    def loop(
        agent: Any, world: World, rng: Rng, schedule: Schedule, statistics: Statistics, now: Progress, stop: Stop
    ) -> tuple[Progress, StepRecord]:
        while True:
            # Choose.
            s, t = now.state, now.steps + 1
            a, reason = act(agent, s, now.epsilon) if now.action == NO_ACTION else (now.action, now.reason)

            # Move.
            move = sample_move(world, rng, s, a)
            r, s_, terminated = move.reward, move.next_state, move.events & ENDS != 0
            truncated = not terminated and t - now.episode_began >= schedule.max_steps

            # Learn.
            a_, next_reason = act(agent, s_, now.epsilon) if chooses_ahead and not terminated else (NO_ACTION, 0)
            transition = Transition(s, a, r, s_, a_, terminated, truncated, t)
            update = learn(agent, transition, now.alpha, now.epsilon)

            now = count_step(statistics, now, transition, next_reason)
            if terminated or truncated:
                now = next_episode(statistics, schedule, now, sample_start(schedule.starts, rng))
            if is_due(stop, now, move) or (may_blow_up and has_blown_up(stop, update)):
                return now, StepRecord(reason, transition, move, update)

    return loop


def run_compilable(
    loop: Compilable[..., tuple[Progress, StepRecord]],
    few_steps: int,
    agent: Any,
    world: World,
    rng: Rng,
    schedule: Schedule,
    statistics: Statistics,
    now: Progress,
    stop: Stop,
) -> tuple[Progress, StepRecord]:
    """Until the loop's machine code is ready, it returns after a few steps, to look for that again."""
    if loop.ready:
        return loop(agent, world, rng, schedule, statistics, now, stop)
    stop = stop._replace(steps=min(stop.steps, now.steps + few_steps))
    now, record = loop(agent, world, rng, schedule, statistics, now, stop)
    # Machine code returns Python's own numbers, and plain Python those of NumPy.
    return now, record._replace(update=Update._make(np.asarray(each).item() for each in record.update))
