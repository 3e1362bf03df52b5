"""When a run is checked against the answer key. The step counts are fixed in advance, so results repeat."""

from typing import NamedTuple

UNTIL_OPTIMAL_CAP = 10**8


class Grade(NamedTuple):
    steps: int
    episodes: int
    share_right: float
    optimal: bool


def next_check(steps: int, cells: int, per_doubling: int = 32) -> int:
    """So many checks each time that the run doubles in length, but never so close as to cost more than the steps."""
    closest = max(8, cells // 2 if cells <= 1024 else 4 * cells)
    spacing = 1 << max((closest - 1).bit_length(), steps.bit_length() - per_doubling.bit_length())
    return (steps // spacing + 1) * spacing
