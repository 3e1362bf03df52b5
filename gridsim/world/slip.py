"""Where a move goes when it slips."""

import numpy as np
from numpy.typing import NDArray

from gridsim.jit import jitable
from gridsim.world.rng import Rng, randint, uniform

Directions = NDArray[np.int64]

_QUARTER_TURNS = {"sides": [1, 3], "others": [1, 2, 3]}


def slip_directions(slip_to: str) -> Directions:
    """[action, k]: the directions that each of the four moves can slip to, all equally likely. Staying cannot slip."""
    return np.asarray((np.arange(4)[:, None] + _QUARTER_TURNS[slip_to]) % 4, np.int64)


def direction_chances(slips: NDArray[np.float64], directions: Directions, actions: int) -> NDArray[np.float64]:
    """[i, action, direction]: the chance of going each way, for each chance of a slip `slips[i]`."""
    chances = np.tile(np.eye(actions), (len(slips), 1, 1))
    for action, astray in enumerate(directions):
        chances[:, action, action] = 1 - slips
        chances[:, action, astray] = slips[:, None] / len(astray)
    return chances


@jitable
def sample_direction(slip: float, directions: Directions, rng: Rng, action: int) -> int:
    if slip > 0 and action < len(directions) and uniform(rng) < slip:
        return int(directions[action, randint(rng, directions.shape[1])])
    return action
