"""Adam: Kingma & Ba (2015), in the form at the end of their section 2."""

import math
from typing import NamedTuple

import numpy as np

from gridsim.jit import jitable
from gridsim.simd import Singles, each
from gridsim.world.transitions import Floats

BETA_1, BETA_2, EPSILON = np.float32(0.9), np.float32(0.999), np.float32(1e-8)
_ONE, _TINY = np.float32(1), np.float32(1e-30)


class Adam(NamedTuple):
    rate: float
    m: Singles
    """A running mean of the gradient."""
    v: Singles
    """And of its square."""
    unbiased: Floats
    """1 − β₁ᵗ and 1 − β₂ᵗ, which make up for the means' starting at 0."""


@jitable
def adam_step(adam: Adam, theta: Singles, g: Singles) -> None:
    m, v, unbiased = adam.m, adam.v, adam.unbiased
    unbiased[0] += (1 - unbiased[0]) * (_ONE - BETA_1)
    unbiased[1] += (1 - unbiased[1]) * (_ONE - BETA_2)
    alpha = np.float32(adam.rate * math.sqrt(unbiased[1]) / unbiased[0])
    for i in each(len(theta)):
        # Without _TINY, the means of a unit that is never on would sink to where arithmetic is slow.
        m[i] = BETA_1 * m[i] + (_ONE - BETA_1) * g[i] + _TINY
        v[i] = BETA_2 * v[i] + (_ONE - BETA_2) * g[i] * g[i] + _TINY
        theta[i] -= alpha * m[i] / (np.sqrt(v[i]) + EPSILON)
