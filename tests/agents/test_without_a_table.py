from pathlib import Path

import numpy as np
import pytest

import gridsim
from gridsim.agents.features import features_of, overlap, patches
from gridsim.diagnosis.context import WorldFacts
from gridsim.diagnosis.verdict import judge
from gridsim.errors import GridsimError
from gridsim.files.gallery import built_in
from gridsim.files.run_file import load_run, save_run
from gridsim.planning.solution import solve
from gridsim.runs.run import Diverged, Run
from gridsim.runs.timeline import Timeline
from gridsim.world import edits
from gridsim.world.schema import Tile
from gridsim.world.states import StateSpace

KINDS = ("tiles", "cells", "coordinates", "fourier")
BLOWS_UP = {"algorithm": "linear-q", "features": "coordinates"}


def run_of(name, steps, **settings):
    run = Run(built_in(name).with_settings(**settings))
    run.advance(steps)
    return run


@pytest.mark.parametrize("name", ["cliff", "aima-4x3", "key-and-door"])
@pytest.mark.parametrize("options", [{}, {"initial_q": "random", "exploration": "softmax", "alpha_power": 0.5}])
def test_one_feature_a_cell_is_q_learning(name, options):
    table, linear = (
        gridsim.train(name, steps=3000, algorithm=algorithm, features="cells", **options)
        for algorithm in ("q-learning", "linear-q")
    )
    assert np.array_equal(table.q_by_items, linear.q_by_items) and np.array_equal(table.returns, linear.returns)


def test_compare_follows_its_estimate_of_the_start():
    results = gridsim.compare(
        "morvan", algorithm=["q-learning", "linear-q"], features="cells", runs=3, episodes=60
    ).results
    assert results[0].mean_estimate[-1] > 0 and np.array_equal(*(each.mean_estimate for each in results))


@pytest.mark.parametrize("name", ["morvan", "zhao-5x5", "cliff"])
def test_dqn_learns_with_the_levels_own_settings(name):
    Run(built_in(name).with_settings(algorithm="dqn")).expect_many_steps()
    for seed in range(8):
        assert gridsim.train(name, algorithm="dqn", seed=seed, steps=100_000, until_optimal=True).optimal


def test_tiles_beat_the_table_in_a_big_room():
    table, tiles = gridsim.compare("big-room", algorithm=["q-learning", "linear-q"], runs=10, episodes=100).results
    assert table.mean_steps.sum() / tiles.mean_steps.sum() == pytest.approx(5, abs=1)


@pytest.mark.parametrize("kind", KINDS)
def test_features_tell_every_state_from_every_other_and_know_what_is_held(kind):
    space = StateSpace(7, 6, 2)
    x, dense = features_of(kind, space), np.zeros((space.size, features_of(kind, space).size))
    np.put_along_axis(dense, x.index.astype(int), x.value, axis=1)
    assert len(np.unique(dense.round(9), axis=0)) == space.size


def test_the_tiles_that_are_drawn_are_the_ones_that_it_learns_with():
    space = StateSpace(9, 12)
    for state in range(space.size):
        tiles = patches("tiles", space, space.decode(state))
        shared = [sum(tile.contains(space.decode(other)) for tile in tiles) / 5 for other in range(space.size)]
        assert overlap(features_of("tiles", space), state).tolist() == shared


@pytest.mark.parametrize("kind", KINDS)
def test_a_linear_update_moves_what_it_says(kind):
    run = run_of("windy", 200, algorithm="linear-q", features=kind)
    before = run.q.copy()
    run.advance(1)
    update = run.last_step.update
    assert update.error and run.q[update.state, update.action] == pytest.approx(update.new)
    assert run.snapshot().approximation.moved == pytest.approx(run.q - before, abs=1e-9)


def test_a_linear_agent_keeps_its_values_through_a_change_of_algorithm_features_or_size():
    run = run_of("morvan", 3000)
    learned, floor = run.q.copy(), run.world.standable
    for change in ({"algorithm": "linear-q", "features": "fourier"}, {"features": "cells"}):
        run.edit(run.level.with_settings(**change))
        assert run.q[floor] == pytest.approx(learned[floor], abs=1e-3)
    run.edit(edits.resize(run.level, 6, 4))
    assert run.q[floor] == pytest.approx(learned[floor], abs=1e-3) and learned.max() > 0.5


@pytest.mark.parametrize("algorithm", ["linear-q", "dqn"])
def test_a_new_item_keeps_what_was_learned(algorithm):
    run = run_of("morvan", 300, algorithm=algorithm)
    learned = run.q.copy()
    run.edit(edits.paint(run.level, [(3, 3)], Tile(reward=0.5, once=True)))
    assert learned.any() and run.q == pytest.approx(np.tile(learned, (2, 1)), abs=1e-6)
    run.advance(20)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("cliff", BLOWS_UP),
        ("morvan", {"algorithm": "dqn", "adam_rate": 1, "target_every": 1, "layers": 3, "hidden": 128}),
    ],
)
def test_weights_that_blow_up_stop_the_run_with_a_hint_that_helps(name, settings):
    for seed in range(4):
        timeline = Timeline(run := Run(built_in(name).with_settings(seed=seed, **settings)))
        run.expect_many_steps()
        with pytest.raises(Diverged):
            timeline.advance(60_000)
        assert np.isfinite(run.q).all()
        last = run.steps
        save_run(timeline, Path("work.run"))
        timeline = load_run(Path("work.run"))
        timeline.seek(last - 1)
        assert not timeline.run.agent.diverged
        timeline.seek(last)
        (hint,) = judge(timeline.run.snapshot(), WorldFacts(solve(run.world, run.level.settings.gamma))).hints
        timeline.change(hint.cure())
        timeline.advance(2 * last)
        assert (hint.name, timeline.run.steps) == ("blew-up", 3 * last)


def test_python_is_told_of_a_blow_up():
    with pytest.warns(RuntimeWarning, match="blew up at step"):
        assert gridsim.train("cliff", steps=10**6, **BLOWS_UP).diverged
    with pytest.raises(GridsimError, match="blew up at step"):
        gridsim.compare("cliff", steps=10**6, runs=2, **BLOWS_UP)


@pytest.mark.parametrize(
    ("side", "settings", "words"),
    [
        (257, {"algorithm": "linear-q"}, "65,536 states"),
        (100, {"algorithm": "dqn", "features": "cells"}, "may have 26,843"),
        (5, {"algorithm": "dqn", "hidden": 257}, "1 to 256"),
        (5, {"algorithm": "dqn", "replay": 10**9}, "1 to 100000"),
    ],
)
def test_too_large_is_refused_with_the_limit(side, settings, words):
    with pytest.raises(GridsimError, match=words):
        gridsim.train(edits.blank(side, side), **settings)


@pytest.mark.parametrize(
    ("algorithm", "name", "spoil"),
    [
        ("linear-q", "w", lambda w: w * np.nan),
        ("linear-q", "w", lambda w: w[1:]),
        ("dqn", "theta", lambda theta: theta[1:]),
        ("dqn", "moves", lambda moves: moves + 16),
        ("dqn", "slots", lambda slots: slots + 10_000),
        ("dqn", "seen", lambda seen: -seen),
        ("dqn", "v", lambda v: v - 1),
    ],
)
def test_a_file_with_unsound_weights_or_memory_is_refused(algorithm, name, spoil):
    timeline = Timeline(Run(built_in("morvan").with_settings(algorithm=algorithm)))
    timeline.advance(40)
    arrays = timeline.checkpoints[-1].arrays
    arrays[f"model.{name}"] = spoil(arrays[f"model.{name}"])
    save_run(timeline, Path("work.run"))
    with pytest.raises(GridsimError, match="damaged"):
        load_run(Path("work.run"))
