"""What each known mistake in an update computes."""

from collections.abc import Iterator

import numpy as np

from gridsim.student.fitting import Formula, Samples
from gridsim.world.states import StateSpace
from gridsim.world.transitions import Floats

WRONG_FORMULAS: list[tuple[str, Formula]] = [
    ("assignment", lambda old, r, future, gamma: (0, r + gamma * future - old)),
    ("assignment", lambda old, r, future, gamma: (0, r + gamma * future)),
    ("sign", lambda old, r, future, gamma: (old, r + gamma * future + old)),
    ("sign", lambda old, r, future, gamma: (old, r - gamma * future - old)),
    ("sign", lambda old, r, future, gamma: (old, r - gamma * future + old)),
    ("sign", lambda old, r, future, gamma: (old, -r + gamma * future - old)),
    ("sign", lambda old, r, future, gamma: (old, -r - gamma * future + old)),
    ("sign", lambda old, r, future, gamma: (old, -r - gamma * future - old)),
    ("sign", lambda old, r, future, gamma: (-old, r + gamma * future + old)),
    ("sign", lambda old, r, future, gamma: (-old, r + gamma * future - old)),
    ("old-not-subtracted", lambda old, r, future, gamma: (old, r + gamma * future)),
    ("bracket", lambda old, r, future, gamma: (old, r + gamma * (future - old))),
    ("bracket", lambda old, r, future, gamma: (old, gamma * (r + future) - old)),
    ("bracket", lambda old, r, future, gamma: (gamma * future, r)),
    ("bracket", lambda old, r, future, gamma: (old + gamma * future, r - old)),
]


def wrong_futures(samples: Samples, space: StateSpace) -> Iterator[tuple[str, Floats]]:
    """What each mistake would read in place of the next cell's best value."""
    rows, here, tables = samples.next_rows, samples.rows(samples.state), np.nan_to_num(samples.tables)
    each_update = np.arange(len(rows))
    yield "wrong-state", here.max(axis=1)
    yield "wrong-state", here[each_update, samples.next_action]
    yield "min-for-max", rows.min(axis=1)
    yield "wrong-axis", tables[each_update, :, samples.action].max(axis=1)
    yield "wrong-axis", tables.max(axis=(1, 2))
    yield "wrong-action", samples.next_values(samples.action)
    yield "wrong-action", samples.next_values(here.argmax(axis=1))
    for action in range(rows.shape[1]):
        yield "wrong-action", rows[:, action]
        yield "wrong-action", np.delete(rows, action, axis=1).max(axis=1)
    row, col = space.decode(samples.next_state)
    if space.rows == space.cols:
        yield "rows-and-columns", samples.rows(np.asarray(space.encode((col, row)), np.int64)).max(axis=1)


def argmax_future(samples: Samples, positions: list[int]) -> Floats:
    """`positions` are the actions' places in their own rows."""
    return np.asarray(samples.next_rows[:, np.argsort(positions)].argmax(axis=1), float)
