import random
import time

import numpy as np
import pytest

from gridsim.app.runtime import messages
from gridsim.app.runtime.rate_limiter import TOP_SPEED
from gridsim.app.runtime.runner import Runner
from gridsim.app.state.document import Document
from gridsim.app.state.playback import Playback
from gridsim.app.state.session import Session
from gridsim.files.gallery import built_in
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.world import edits
from gridsim.world.level import FLOOR, PIT, WALL


def wait_for(runner):
    runner.send(messages.Pause())
    while runner.busy:
        time.sleep(0.001)
    assert all(isinstance(runner.notices.get(), tuple) for _ in range(runner.notices.qsize()))


def any_playback(chance):
    return chance.choice(
        [
            messages.Toggle(),
            messages.Step(),
            messages.Pause(),
            messages.Seek(chance.randrange(300)),
            messages.Seek(-1, relative=True),
            messages.SetSpeed(chance.choice([None, 1000, TOP_SPEED])),
            messages.RunTo(chance.choice(["episode", "learned", "reward", "goal", "arrow"])),
        ]
    )


def any_change(chance, level):
    painted = edits.paint(level, [(chance.randrange(4), chance.randrange(1, 5))], chance.choice([WALL, FLOOR, PIT]))
    return chance.choice(
        [
            messages.Edit(painted),
            messages.Edit(level.with_settings(algorithm=chance.choice(["sarsa", "q-lambda", "dyna-q"]))),
            messages.Edit(edits.move_edges(level, top=1)),
            messages.Reset(level),
            messages.Drive(level, chance.randrange(4)),
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_messages_in_any_order_leave_a_run_that_replays_and_snapshots_that_never_change(seed):
    chance, level, seen = random.Random(seed), built_in("welcome"), []
    session = Session(Document(level), Timeline(Run(level)), None, Playback())
    for _ in range(150):
        match chance.randrange(8):
            case 0 | 1:
                session.commit(any_change(chance, session.level))
            case 2:
                chance.choice([session.undo, session.redo])()
            case 3:
                time.sleep(0.002)
                session.poll()
                seen.append((session.snapshot.q, session.snapshot.q.copy()))
            case _:
                session.runner.send(any_playback(chance))
    wait_for(session.runner)
    session.poll()
    timeline, shown = session.runner.send(messages.Call(Timeline.copy)).result(), session.report.runs[0].snapshot
    assert session.is_up_to_date and all(np.array_equal(*pair) for pair in seen)
    for step in (0, shown.progress.steps // 2, shown.progress.steps):
        timeline.seek(step)
    assert np.array_equal(timeline.run.q, shown.q)
    while session.history.past:
        session.undo()
    wait_for(session.runner)
    assert session.runner.report.runs[0].span.last_level is level
    session.close()


@pytest.mark.parametrize("seed", range(4))
def test_several_runs_keep_in_step_and_each_is_what_it_would_be_alone(seed):
    chance, levels = (
        random.Random(seed),
        [built_in("cliff").with_settings(algorithm=name) for name in ("sarsa", "double-q")],
    )
    runner = Runner([Timeline(Run(level)) for level in levels], 5000)
    for _ in range(60):
        runner.send(chance.choice([messages.Toggle(), messages.Step(), messages.SetSpeed(chance.choice([50, 1e5]))]))
        time.sleep(0.001)
    wait_for(runner)
    for level, run in zip(levels, runner.report.runs, strict=True):
        (alone := Run(level)).advance(runner.report.runs[0].snapshot.progress.steps)
        assert np.array_equal(run.snapshot.q, alone.q)
    runner.send(messages.Close())
