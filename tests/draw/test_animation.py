import numpy as np
import pytest
from PIL import Image

from gridsim.draw import pictures
from gridsim.draw.animation import FRAMES, frame_steps, save_gif
from gridsim.draw.figures import Finish, board_figure
from gridsim.draw.overlays import ColourScale, Overlays
from gridsim.draw.panels import Panel
from gridsim.draw.scene import scene_from
from gridsim.files.gallery import built_in
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline


def learned(name, steps):
    timeline = Timeline(Run(built_in(name)))
    timeline.advance(steps)
    return timeline


def steps_of(timeline):
    return frame_steps(timeline.span, timeline.run.checkpoint(), ColourScale(-1, 1))


@pytest.mark.parametrize("steps", [80_000, 300_000])
def test_most_frames_show_value_spreading(steps):
    timeline = learned("labyrinth", steps)
    frames, reached = steps_of(timeline), []
    assert frames[:6] == [*range(6)] and frames[-1] == steps and len(frames) <= FRAMES
    assert sum(step <= timeline.run.history.ended_at[0] for step in frames) <= 14
    for step in frames:
        timeline.seek(step)
        reached.append((timeline.run.q.max(axis=1) > 0).sum())
    assert np.diff(reached).max() <= max(reached) / 10 and (np.diff(reached) > 0).sum() > FRAMES / 3


@pytest.mark.parametrize("steps", [3, 89, 90, 130, 1500])
def test_short_runs_and_those_with_no_ending(steps):
    frames = steps_of(learned("labyrinth", steps))
    assert frames == sorted({0, *frames, steps}) and min(steps, 60) < len(frames) <= FRAMES


def test_pale_colours_stay_as_they_are(tmp_path):
    timeline = learned("welcome", 400)
    panel = Panel(scene_from(timeline.run.snapshot(), Overlays()))
    true = pictures.as_array(pictures.picture_of(board_figure([panel], Finish(caption=False), longest=720)))
    save_gif(timeline, tmp_path / "a.gif", Overlays())
    with Image.open(tmp_path / "a.gif") as gif:
        gif.seek(gif.n_frames - 1)
        errors = np.abs(np.asarray(gif.convert("RGB"), int) - true).max(axis=2)
    pale_orange = (true[..., 0] > 245) & (true[..., 2] < 245) & (true[..., 2] > 190)
    assert pale_orange.mean() > 0.1 and np.percentile(errors[pale_orange], 95) <= 2
