"""A run's learning as a GIF."""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from gridsim.draw import pictures
from gridsim.draw.figures import Finish, Size, board_figure
from gridsim.draw.overlays import ColourScale, Overlays
from gridsim.draw.palette import Palette
from gridsim.draw.panels import Panel
from gridsim.draw.scene import scene_from
from gridsim.draw.theme import LIGHT, Theme
from gridsim.errors import GridsimError
from gridsim.files.disk import replacing
from gridsim.i18n import _
from gridsim.runs.checkpoint import Checkpoint
from gridsim.runs.timeline import Span, Timeline
from gridsim.world.tables import best_of
from gridsim.world.transitions import Floats

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution

FRAMES = 90
_FRAME_MILLISECONDS, _LAST_MILLISECONDS = 90, 1700
_SINGLE_STEPS, _REST_OF_THE_FIRST_EPISODE = 6, 8
_MOST_STATES = 5000


def frame_steps(span: Span, end: Checkpoint, scale: ColourScale) -> list[int]:
    """A few single steps and a glimpse of the first episode. Then each frame has an equal share of the learning."""
    first, last = span.first_step, end.steps
    if last - first < FRAMES:
        return list(range(first, last + 1))
    steps = [*range(first, first + _SINGLE_STEPS)]
    if steps[-1] < (ended := span.history.step_at(1, last)) <= last - FRAMES:
        rest = np.geomspace(_SINGLE_STEPS, ended - first, _REST_OF_THE_FIRST_EPISODE + 1)[1:]
        steps += (first + rest).round().astype(np.int64).tolist()
    begin = max(steps)
    known = [*(each for each in span.checkpoints if each.arrays and begin < each.steps < last), end]
    times = np.array([begin, *(each.steps for each in known)])
    changes = [_change(*pair) for pair in itertools.pairwise(_shades(each, scale) for each in known)] or [0.0]
    # No table was kept at `begin`, so the first stretch counts as much as the second.
    learned, waited = np.cumsum([0.0, changes[0], *changes])[: len(times)], np.log(times - first)
    # Time has a small share too, so that a spell in which nothing changes is not skipped altogether.
    done = 0.85 * learned / (learned[-1] or 1) + 0.15 * (waited - waited[0]) / (waited[-1] - waited[0])
    later = np.interp(np.linspace(0, done[-1], FRAMES - len(steps) + 1), done, times)
    return sorted({*steps, *later[:-1].round().astype(np.int64).tolist(), last})


def _shades(moment: Checkpoint, scale: ColourScale) -> Floats:
    """Where the states' values lie on the scale, whose middle is 0. On a large map, of a sample."""
    q = moment.arrays["q"]
    values = np.nan_to_num(best_of(q[:: len(q) // _MOST_STATES | 1])).clip(*scale)
    return np.asarray((2 * values - scale.low - scale.high) / (scale.high - scale.low))


def _change(before: Floats, after: Floats) -> float:
    """A rise counts for more than a fall: it is good news spreading, where a fall is mostly the cost of wandering."""
    if before.shape != after.shape:
        return 0.0
    return float(np.maximum(after - before, (before - after) / 3).mean())


def save_gif(
    timeline: Timeline,
    path: Path,
    overlays: Overlays,
    *,
    size: Size | None = None,
    theme: Theme = LIGHT,
    decimals: int | None = None,
    go_on: Callable[[float], bool] = lambda share: True,
    solution: "Solution | None" = None,
) -> bool:
    """Up to where the timeline stands. It is moved about, so pass a copy. Returns False if `go_on` said to stop."""
    run, final = timeline.run, timeline.run.snapshot()
    if run.steps == timeline.span.first_step:
        raise GridsimError(_("There is no learning to show yet. Run it first."))
    scale, finish = scene_from(final, overlays).scale, Finish(theme, decimals, caption=False)

    def draw_frame() -> Image.Image:
        now = run.snapshot(frozen=False)
        title = _("Episode {episode}, step {step}").format(episode=f"{run.episodes + 1:,}", step=f"{run.steps:,}")
        same_world = now.level.same_world(final.level) and now.stage == final.stage
        scene = scene_from(now, overlays, scale, solution if same_world else None)
        panel = Panel(scene, agent=now.cell(now.progress.state) if now.progress.state >= 0 else None)
        picture = pictures.picture_of(board_figure([panel], finish, title, longest=720), size)
        return Image.fromarray(pictures.as_array(picture))

    last, frames = draw_frame(), []
    size, palette = last.size, Palette(last, theme, visits=overlays.fill == "visits")
    steps = frame_steps(timeline.span, run.checkpoint(), scene_from(final, Overlays()).scale)
    for done, step in enumerate(steps):
        if not go_on(done / len(steps)):
            return False
        timeline.seek(step)
        frames.append(palette.apply(draw_frame()))
    first, *rest = frames
    with replacing(path) as file:
        durations = [_FRAME_MILLISECONDS] * len(rest) + [_LAST_MILLISECONDS]
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return True
