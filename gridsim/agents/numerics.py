"""Keeping floating point quick."""

from gridsim.jit import jitable


@jitable
def flush_to_zero(value: float) -> float:
    """Arithmetic near the smallest float is ten times slower and never quite reaches 0, so that little is 0."""
    return 0.0 if abs(value) < 1e-280 else value
