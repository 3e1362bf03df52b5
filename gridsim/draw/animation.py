"""A run's learning as a GIF."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from gridsim.draw import pictures
from gridsim.draw.overlays import Overlays
from gridsim.draw.scene import scene_from
from gridsim.draw.theme import LIGHT, Theme
from gridsim.errors import GridsimError
from gridsim.files.disk import replacing
from gridsim.i18n import _
from gridsim.runs.timeline import Timeline

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution

FRAMES = 90
_FRAME_MILLISECONDS, _LAST_MILLISECONDS = 90, 1700
_SINGLE_STEPS = 20


def frame_steps(first: int, last: int) -> list[int]:
    """A step at a time at first, and then ever faster, so that the early episodes can be followed."""
    if last - first < FRAMES:
        return list(range(first, last + 1))
    later = np.geomspace(_SINGLE_STEPS, last - first, FRAMES - _SINGLE_STEPS)
    return sorted({*range(first, first + _SINGLE_STEPS), *(first + later[:-1].astype(np.int64)).tolist(), last})


def save_gif(
    timeline: Timeline,
    path: Path,
    overlays: Overlays,
    *,
    size: pictures.Size | None = None,
    theme: Theme = LIGHT,
    go_on: Callable[[float], bool] = lambda share: True,
    solution: "Solution | None" = None,
) -> bool:
    """Up to where the timeline stands. It is moved about, so pass a copy. Returns False if `go_on` said to stop."""
    run, final = timeline.run, timeline.run.snapshot()
    if run.steps == timeline.span.first_step:
        raise GridsimError(_("There is no learning to show yet. Run it first."))
    scale = scene_from(final, overlays).scale
    size, steps, frames = (
        size or pictures.natural_size(run.level.shape, 720),
        frame_steps(timeline.span.first_step, run.steps),
        [],
    )
    for done, step in enumerate(steps):
        if not go_on(done / len(steps)):
            return False
        timeline.seek(step)
        now = run.snapshot(frozen=False)
        title = _("Episode {episode}, step {step}").format(episode=f"{run.episodes + 1:,}", step=f"{run.steps:,}")
        same_world = now.level.same_world(final.level) and now.stage == final.stage
        scene = scene_from(now, overlays, scale, solution if same_world else None)
        picture = pictures.board_picture(
            scene,
            size,
            title=title,
            theme=theme,
            agent=now.cell(now.progress.state) if now.progress.state >= 0 else None,
        )
        frames.append(Image.fromarray(pictures.as_array(picture)))
    # One palette for all, or colours that have not changed would shimmer.
    samples = np.vstack([np.asarray(frame) for frame in frames[:: -(-len(frames) // 4)] + frames[-1:]])
    palette = Image.fromarray(samples).quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    with replacing(path) as file:
        durations = [_FRAME_MILLISECONDS] * len(rest) + [_LAST_MILLISECONDS]
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return True
