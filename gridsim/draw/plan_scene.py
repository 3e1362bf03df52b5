"""What a board shows of a plan, in the window and in a figure."""

import functools
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gridsim.draw.overlays import ColourScale, Overlays
from gridsim.draw.scene import Scene
from gridsim.world.level import Level
from gridsim.world.transitions import Floats

if TYPE_CHECKING:
    from gridsim.planning.frames import Frame


def planned_values(frame: "Frame", overlays: Overlays) -> Floats:
    """[state, action]"""
    return frame.q if overlays.fill == "q" else frame.value_table


def plan_scene(
    frame: "Frame", level: Level, stage: int, overlays: Overlays, scale: ColourScale, collected: int
) -> Scene:
    """`level` is as it looks with those items collected. It may have been drawn on since the frame was made."""
    q = planned_values(frame, overlays)
    visits = zeros(q.shape, np.int64)
    return Scene(
        level, stage, q, visits, overlays, scale, arrows=frame.arrows, turned=frame.turned, collected=collected
    )


@functools.lru_cache(maxsize=2)
def zeros(shape: tuple[int, ...], kind: type = float) -> NDArray[Any]:
    """The very same array each time, as that is how a board knows that it has not changed."""
    return np.zeros(shape, kind)
