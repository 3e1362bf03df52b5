"""What commit 962f0db gave and stored. The files beside this one were written by it, and are never to be changed."""

import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import platformdirs
import pytest
from msgspec.structs import replace

import gridsim
from gridsim.files.run_file import load_run, save_run
from tests.app.driver import Driver

FOLDER = Path(__file__).with_name("962f0db")
RECORDED = json.loads((FOLDER / "recorded.json").read_text("utf-8"))
CHANGED_SINCE = {"monte-carlo", "sarsa-lambda", "q-lambda"}
UNCHANGED = sorted(RECORDED["runs"].keys() - CHANGED_SINCE)


def digest(array):
    return hashlib.sha256(np.asarray(array).astype("<f8").tobytes()).hexdigest()[:12]


def as_released(level_id):
    """Welcome's steps were free."""
    level = gridsim.load_level(level_id)
    return level.replace(rules=replace(level.rules, step_reward=0)) if level_id == "welcome" else level


def moment(timeline):
    now = timeline.run.snapshot()
    arrays = {"q": now.q, "visits": now.visits, "returns": now.history.returns}
    return {name: digest(array) for name, array in arrays.items()} | {
        "episodes": now.progress.episodes,
        "state": now.progress.state,
    }


@pytest.mark.parametrize("algorithm", UNCHANGED)
def test_a_seed_gives_the_same_table(algorithm):
    recorded = RECORDED["tables"][algorithm]
    options = {"algorithm": algorithm, "steps": 20_000, "seed": 5, "kappa": 0.001}
    assert {level: digest(gridsim.train(as_released(level), **options).q) for level in recorded} == recorded


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("algorithm", RECORDED["runs"])
def test_a_run_with_edits_and_a_branch_opens_whole(algorithm, saved_again):
    recorded, timeline = RECORDED["runs"][algorithm], load_run(FOLDER / f"{algorithm}.run")
    if saved_again:
        save_run(timeline, Path("again.run"))
        timeline = load_run(Path("again.run"))
    assert moment(timeline) == recorded["at"]["203"]
    assert [digest(ghost.mean_return) for ghost in timeline.ghosts] == recorded["ghosts"]
    assert [list(mark) for mark in timeline.run.marks] == recorded["marks"]
    assert timeline.run.level.settings.kappa == 0.001
    exact = {0, 37, 64, 75, 101, 128, 150, 200} if algorithm in UNCHANGED else {0, 64, 128, 200}
    for step in [*exact, 203]:
        timeline.seek(step)
        assert moment(timeline) == recorded["at"][str(step)]
    timeline.advance(500)
    assert timeline.run.steps == 703
    assert algorithm in CHANGED_SINCE or moment(timeline) == recorded["at"]["703"]


@pytest.mark.parametrize("algorithm", ["monte-carlo", "sarsa-lambda", "q-lambda"])
def test_the_episode_under_way_is_still_learned_from(algorithm):
    """Its episodes are too short to have met the old limits, so only rounding and the faintest traces differ."""
    timeline = load_run(FOLDER / f"{algorithm}.run")
    timeline.advance(episodes=1)
    assert timeline.run.q.ravel() == pytest.approx(RECORDED["after_the_episode"][algorithm], abs=1e-4)


def test_a_run_replays_from_where_it_left_an_algorithm_that_has_changed():
    timeline = load_run(FOLDER / "switched.run")
    for step, recorded in RECORDED["switched"].items():
        timeline.seek(int(step))
        assert moment(timeline) == recorded


def test_a_driven_run():
    """Two episodes driven right along the corridor, a change of α, and one more step; then rewound to step 9."""
    timeline = load_run(FOLDER / "driven.run")
    assert (timeline.run.steps, timeline.last_step, timeline.run.q[3:5, 1].tolist()) == (9, 11, [0.225, 0.5])
    timeline.seek(11)
    assert (timeline.run.q[4, 1], timeline.run.level.settings.alpha) == (0.75, 1)
    assert timeline.run.history.lengths.tolist() == [5, 5]


def test_preferences():
    (folder := platformdirs.user_config_path("gridsim")).mkdir(parents=True)
    shutil.copy(FOLDER / "preferences.json", folder)
    with Driver(size=None) as app:
        overlays = app.state.view.overlays
        assert (overlays.fill, overlays.arrows, overlays.path, overlays.key) == ("values", False, True, True)
        assert (app.window.frame.size, app.state.appearance.dark, app.state.appearance.scale) == (
            (1024, 660),
            True,
            1.25,
        )
        assert "学习率" in app.text and app.state.preferences.toured
        app.click("levels")
        assert "迷宫.toml" in app.text


def test_a_recovery_folder():
    (folder := platformdirs.user_state_path("gridsim") / "recovery" / "left").mkdir(parents=True)
    for file in (FOLDER / "recovery").iterdir():
        shutil.copy(file, folder)
    with Driver() as app:
        app.click("answer:restore")
        now = app.snapshot
        assert {"map": app.map, "steps": now.progress.steps, "q": digest(now.q)} == RECORDED["recovery"]
        assert (now.level.settings.kappa, [mark.kind for mark in now.marks]) == (0.001, ["map"])
