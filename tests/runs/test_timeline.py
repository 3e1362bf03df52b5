from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridsim.agents import ALGORITHMS
from gridsim.agents.progress import KEPT_EPISODES
from gridsim.files.gallery import built_in
from gridsim.files.run_file import Capture, load_run, save_run
from gridsim.runs import timeline as timeline_module
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.world import edits
from gridsim.world.level import FLOOR, PIT, WALL
from tests.worlds import level


def everything(run):
    arrays = {name: array.tobytes() for name, array in run.checkpoint().arrays.items()}
    history = run.history
    return arrays, run.progress, run.last_step, run.marks, history.returns.tobytes(), history.ended_at.tobytes()


def straight(first, script, steps):
    """A run that never looks back, given the changes and the driven actions for each step."""
    run = Run(first)
    while True:
        action = None
        for at, kind, what in script:
            if at == run.steps and kind == "drive":
                action = what
            elif at == run.steps:
                getattr(run, kind)(what)
        if run.steps == steps:
            return run
        run.advance(1, action=action)


cells = st.tuples(st.integers(0, 3), st.integers(1, 4))
operations = st.one_of(
    st.tuples(st.just("steps"), st.integers(1, 90)),
    st.tuples(st.just("seek"), st.floats(0, 1)),
    st.tuples(st.just("paint"), st.tuples(cells, st.sampled_from([WALL, PIT, FLOOR]))),
    st.tuples(st.just("resize"), st.tuples(st.integers(2, 4), st.integers(3, 6))),
    st.tuples(
        st.just("set"),
        st.sampled_from([{"alpha": 0.25}, {"gamma": 0.5}, {"epsilon": 1}, {"random_starts": True}, {"n": 2}]),
    ),
    st.tuples(st.just("set"), st.sampled_from([{"algorithm": each.name} for each in ALGORITHMS])),
    st.tuples(st.just("drive"), st.integers(0, 3)),
    st.tuples(st.just("place"), st.integers(0, 5)),
    st.tuples(st.sampled_from(["back", "undo", "save"]), st.none()),
)


@settings(max_examples=150)
@given(st.sampled_from(ALGORITHMS), st.lists(operations, min_size=4, max_size=25))
def test_any_sequence_equals_a_straight_run(algorithm, sequence):
    changes = "[[changes]]\nat_step = 70\nmap = '''\nS.#.\n....\n.X.G'''"
    first = level("S.../..#./...G", "slip = 0.2", agent=f"max_steps = 25/algorithm = '{algorithm.name}'", more=changes)
    timeline, script, drawn = Timeline(Run(first)), [], [first]

    def change(kind, what):
        now = timeline.run.steps
        script[:] = [entry for entry in script if entry[0] < now or (entry[0] == now and entry[1] != "drive")]
        script.append((now, kind, what))
        drawn.append(timeline.run.level)
        timeline.advance(1, action=what) if kind == "drive" else timeline.change(what)

    for name, argument in sequence:
        run = timeline.run
        match name:
            case "steps":
                timeline.advance(argument)
            case "seek":
                timeline.seek(round(argument * timeline.last_step))
            case "back":
                timeline.seek(run.steps - 1)
            case "paint":
                change("edit", edits.paint(run.level, [argument[0]], argument[1]))
            case "resize":
                change("edit", edits.resize(run.level, *argument))
            case "set":
                change("edit", run.level.with_settings(**argument))
            case "undo":
                change("edit", drawn[-1])
            case "save":
                save_run(timeline, Path("work.run"))
                timeline = load_run(Path("work.run"))
            case _ if (run.steps, name, argument) not in script or name == "place":
                change(name, argument)
        assert everything(timeline.run) == everything(straight(first, script, timeline.run.steps))


def test_a_seek_among_binned_episodes_is_exact():
    timeline, reference = Timeline(Run(level("SG", "noise = 1"))), Run(level("SG", "noise = 1"))
    timeline.advance(2 * KEPT_EPISODES)
    timeline.seek(1000)
    for run in (timeline, reference):
        run.advance(1_500_001 - (1000 if run is timeline else 0))
    timeline.seek(timeline.last_step)
    timeline.seek(1_500_001)
    assert everything(timeline.run) == everything(reference)


def test_a_branch_and_a_reset_leave_ghosts():
    timeline = Timeline(Run(built_in("cliff")))
    timeline.advance(episodes=40)
    returns = timeline.run.history.returns.tolist()
    timeline.seek(500)
    assert timeline.span.history.episodes == 40
    timeline.change(timeline.run.level.with_settings(epsilon=1))
    timeline.advance(5000)
    assert (timeline.last_step, timeline.ghosts[0].mean_return.tolist()) == (5500, returns)
    assert len(timeline.restarted(timeline.run.level).ghosts) == 2


def test_memory_is_capped_by_thinning_and_then_by_forgetting(monkeypatch):
    monkeypatch.setattr(timeline_module, "MOST_BYTES", 60_000)
    monkeypatch.setattr(timeline_module, "_WIDEST_GAP", 20_000)
    timeline, reference = Timeline(Run(built_in("cliff"))), Run(built_in("cliff"))
    timeline.advance(20_000)
    assert timeline.span.first_step == 0
    timeline.advance(980_000)
    assert timeline.span.first_step > 0 and sum(each.nbytes for each in timeline.checkpoints) <= 60_000
    timeline.seek(0)
    reference.advance(timeline.run.steps)
    assert np.array_equal(timeline.run.q, reference.q)


@pytest.mark.parametrize(("episodes", "step"), [(0, 0), (0.5, 2), (2, 8), (2.5, 9), (7, 10)])
def test_from_a_place_on_the_chart_to_a_step(episodes, step):
    run = Run(level("S", agent="max_steps = 4"))
    run.advance(10)
    assert run.history.step_at(episodes, 10) == step


def test_back_starts_from_the_recent_checkpoint_but_never_from_that_of_another_branch():
    timeline, straight = Timeline(Run(built_in("cliff"))), Run(built_in("cliff"))
    timeline.advance(1003)
    timeline.keep_recent()
    timeline.advance(3)
    assert (timeline.jump_towards(1005), timeline.run.steps) == (1005, 1003)
    timeline.seek(1000)
    timeline.change(wild := timeline.run.level.with_settings(epsilon=1))
    timeline.advance(6)
    timeline.seek(1005)
    straight.advance(1000)
    straight.edit(wild)
    straight.advance(5)
    assert everything(timeline.run) == everything(straight)


@pytest.mark.parametrize("saved_at", [700, 2000])
def test_a_brief_capture_still_replays_to_any_step(saved_at, tmp_path):
    timeline = Timeline(Run(built_in("cliff")))
    timeline.advance(500)
    timeline.change(timeline.run.level.with_settings(epsilon=1))
    timeline.advance(1500)
    timeline.seek(saved_at)
    Capture(timeline, brief=True).write(tmp_path / "a.run")
    loaded = load_run(tmp_path / "a.run")
    assert len(loaded.checkpoints) <= 2 < len(timeline.checkpoints)
    for step in (saved_at, 300, 1999, 2000):
        for each in (timeline, loaded):
            each.seek(step)
        assert everything(loaded.run) == everything(timeline.run)
