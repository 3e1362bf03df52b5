"""A random generator whose whole state is one number in an array.

That makes a run a plain value to copy or save, and the same seed gives the same run with any NumPy.
The method is SplitMix64 (Steele, Lea and Flood, 2014).
"""

import math

import numpy as np
from numpy.typing import NDArray

from gridsim.jit import jitable

Rng = NDArray[np.uint64] | list[int]
"""An array for compiled code. Plain Python is faster with a list."""

_64_BITS, _53_BITS = 2**64 - 1, 2**53 - 1


def seeded(seed: int) -> NDArray[np.uint64]:
    return np.array([seed], np.uint64)


@jitable
def _draw(rng: Rng) -> int:
    """53 random bits, which is as many as a float holds."""
    rng[0] = bits = (int(rng[0]) + 0x9E3779B97F4A7C15) & _64_BITS
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _64_BITS
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _64_BITS
    return (bits ^ (bits >> 31)) >> 11 & _53_BITS  # the mask makes it a signed number in compiled code


@jitable
def uniform(rng: Rng) -> float:
    """A number in [0, 1)."""
    return _draw(rng) * 2.0**-53


@jitable
def bernoulli(rng: Rng, chance: float) -> bool:
    """`uniform(rng) < chance`, which a processor settles sooner in whole numbers."""
    return _draw(rng) < math.ceil(chance * 2.0**53)


@jitable
def randint(rng: Rng, count: int) -> int:
    """One of 0 to `count` − 1, evenly."""
    bits = _draw(rng)
    if count == 1 or count == 4:  # the same answer as below, sooner, for the commonest counts
        return bits >> 51 if count == 4 else 0
    return int(bits * 2.0**-53 * count)
