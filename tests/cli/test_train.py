import json
import subprocess
import sys
from pathlib import Path

import pytest


def test_levels(gridsim):
    assert {"id": "cliff", "name": "Cliff Walking"}.items() <= next(
        level for level in gridsim("levels --json").json["levels"] if level["id"] == "cliff"
    ).items()
    assert "Cliff Walking" in gridsim("levels").out


def test_json(gridsim):
    Path("a.toml").write_text("map = '''\nS.G\n###'''\n[rules]\nstep_reward = 0")
    result = gridsim("train a.toml --gamma 0.5 --alpha 1 --json")
    assert result.err == ""
    assert result.json["episodes"] == 500
    assert result.json["actions"] == ["up", "right", "down", "left"]
    assert result.json["q"] == [[[0.25, 0.5, 0.25, 0.25], [0.5, 1, 0.5, 0.25], [0, 0, 0, 0]], [None] * 3]
    assert result.json["path"] == [[0, 0], [0, 1], [0, 2]]


def test_the_report_shows_the_policy(gridsim):
    assert "→ → → → → G" in gridsim("train corridor").out


def test_steps_alone_lift_the_limit_on_episodes(gridsim):
    assert gridsim("train corridor --steps 12345 --json").json["steps"] == 12345


def test_a_seed_gives_the_same_run_in_another_process_which_never_loads_pygame(gridsim):
    line = "train cliff --episodes 50 --seed 7 --initial-q random --json"
    other = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gridsim", *line.split()], capture_output=True, check=True
    )
    assert json.loads(other.stdout)["q"] == gridsim(line).json["q"] != gridsim(line.replace("7", "8")).json["q"]
    assert b"pygame" not in other.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train clif", "Did you mean cliff?"),
        ("train cliff --alpha 2", "at most 1"),
        ("train cliff --lambda nan", "from 0 to 1"),
        ("train cliff --algorithm ppo", "no algorithm"),
        ("train .", "folder"),
        ("train walls.toml --json", "nowhere to stand"),
        ("train broken.toml", "broken.toml: Line 1"),
        ("broken.toml", "broken.toml: Line 1"),
    ],
)
def test_bad_input_is_one_message_and_status_2(gridsim, line, message):
    Path("walls.toml").write_text("map = '##'")
    Path("broken.toml").write_text("map = 'S?G'")
    result = gridsim(line)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


@pytest.mark.parametrize("picture", ["S..", "S.X", "S#G"])
def test_without_a_goal_no_policy_is_called_optimal(gridsim, picture):
    Path("a.toml").write_text(f"map = '{picture}'")
    report = gridsim("train a.toml").out
    assert "policy is optimal" not in report and "no route to learn" in report
    assert "Hint: " in report and "Hint: " in gridsim("solve a.toml").out


@pytest.mark.parametrize(
    ("options", "slip", "hint"),
    [
        ("--algorithm monte-carlo", 0, "noisy-returns"),
        ("--algorithm n-step-sarsa", 0, "unsettled"),
        ("--algorithm dyna-q-plus --kappa 0.001", 0, "too-curious"),
        ("--algorithm dyna-q", 0.3, "model-ignores-chance"),
    ],
)
def test_an_algorithm_that_fails_says_why_and_its_options_cure_it(gridsim, options, slip, hint):
    gridsim("maze m.toml --size 15x15 --seed 1")
    Path("m.toml").write_text(Path("m.toml").read_text("utf-8") + f"[rules]\nslip = {slip}", "utf-8")
    lines = [f"train m.toml --steps 500000 --seed {seed} {options} --json" for seed in range(10)]
    failed = [result for line in lines if not (result := gridsim(line).json)["optimal"]]
    assert len(failed) >= 7 and {result["hints"][0]["name"] for result in failed} == {hint}
    assert sum(gridsim(f"{line} {failed[0]['hints'][0]['options']}").json["optimal"] for line in lines) >= 9


def test_dyna_q_plus_learns_a_maze_at_its_defaults(gridsim):
    gridsim("maze m.toml --size 15x15 --seed 1")
    line = "train m.toml --steps 500000 --algorithm dyna-q-plus --json"
    assert all(gridsim(f"{line} --seed {seed}").json["optimal"] for seed in range(10))
