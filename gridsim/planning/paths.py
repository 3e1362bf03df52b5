"""Where the arrows lead."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from gridsim.world.tables import ActionSets
from gridsim.world.transitions import ENDS, REACHES_GOAL, Counts, Floats, Mask, World


class GreedyPath(NamedTuple):
    states: list[int]
    """From the first start to where the episode ends, or to the first state that repeats."""
    landings: list[int]
    """Where each move's walk stopped, before any teleport or restart."""
    outcome: Literal["goal", "pit", "loop", "leans", "nowhere"]
    """"leans" is a repeat that a slip can get out of, which even the best policy may have."""
    decided: int | None = None
    """If it comes to a cell where all actions tie, how many moves it has made by then."""


def greedy_path(world: World, q: Floats, visits: Counts) -> GreedyPath:
    """The walk that always takes the best action, and the lowest of equals."""
    path = walk(world, lambda state: int(q[state].argmax()))
    lost = np.flatnonzero(has_no_idea(world, q, visits, path.states[: len(path.landings)]))
    return path._replace(decided=int(lost[0])) if len(lost) and path.outcome != "goal" else path


def policy_path(world: World, policy: ActionSets) -> GreedyPath:
    """The walk that takes the lowest of each state's actions."""
    return walk(world, lambda state: lowest_action(int(policy[state])))


def lowest_action(actions: int) -> int:
    return (actions & -actions).bit_length() - 1


def has_no_idea(world: World, q: Floats, visits: Counts, states: list[int]) -> Mask:
    """For each state: its moves lead to different places, and nothing has been learned that tells them apart."""
    rows, onward = q[states], world.next_state[states]
    blank = (rows[:, 0] == 0) | ~visits[states].any(axis=1)
    return np.asarray(blank & (rows == rows[:, :1]).all(axis=1) & (onward != onward[:, :1]).any(axis=1))


def walk(world: World, policy: Callable[[int], int]) -> GreedyPath:
    """Follows a policy from the first start, with slip off."""
    if not len(world.starts):
        return GreedyPath([], [], "nowhere")
    state = int(world.starts[0])
    places, landings = {state: 0}, []
    while True:
        move = state, policy(state)
        events, arrived = world.events.item(move), world.next_state.item(move)
        landings.append(world.landing.item(move))
        if events & ENDS:
            states = [*places] if arrived == state else [*places, arrived]
            return GreedyPath(states, landings, "goal" if events & REACHES_GOAL else "pit")
        if arrived in places:
            circle = [*places][places[arrived] :]
            return GreedyPath([*places, arrived], landings, "leans" if world.slip[circle].any() else "loop")
        places[arrived] = len(places)
        state = arrived
