"""How α and ε fall from one episode to the next."""

from typing import NamedTuple

from gridsim.agents.numerics import flush_to_zero
from gridsim.jit import jitable
from gridsim.world.settings import Settings


class Decay(NamedTuple):
    factor: float
    floor: float
    episodes: int = 0
    """Unless it is 0, the rate falls in a straight line to the floor over this many, and `factor` plays no part."""


def alpha_decay(settings: Settings) -> Decay:
    return Decay(settings.alpha_decay, settings.alpha_min)


def epsilon_decay(settings: Settings) -> Decay:
    return Decay(settings.epsilon_decay, settings.epsilon_min, settings.epsilon_episodes or 0)


@jitable
def decayed(rate: float, decay: Decay, episode: int) -> float:
    """The rate after that episode, counting from 0. One that is below its floor is not raised to it."""
    if (decay.factor == 1 and not decay.episodes) or rate <= decay.floor:
        return rate
    if decay.episodes:
        left = max(decay.episodes - episode, 1)
        return decay.floor + (rate - decay.floor) * ((left - 1) / left)
    return max(flush_to_zero(rate * decay.factor), decay.floor)
