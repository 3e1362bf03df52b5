from pathlib import Path

import pytest


def test_solve(gridsim):
    result = gridsim("solve aima-4x3 --json").json
    assert result["values"][1] == pytest.approx([0.762, None, 0.660, -1], abs=5e-4)
    assert result["path"] == [[2, 0], [1, 0], [0, 0], [0, 1], [0, 2], [0, 3]]
    assert gridsim("solve corners-4x4 --policy random --json").json["values"][0] == pytest.approx([0, -14, -20, -22])
    assert "value is 0.0625" in gridsim("solve corridor --gamma 0.5").out


@pytest.mark.parametrize(("step", "sign"), [(1, 1), (-1, -1)])
def test_what_is_not_finite_is_null(gridsim, step, sign):
    Path("a.toml").write_text(f"map = 'S.'\n[rules]\nstep_reward = {step}\n[agent]\ngamma = 1")
    solved, trained = gridsim("solve a.toml --json").json, gridsim("train a.toml --json").json
    assert (solved["values"], solved["start_value"], solved["unbounded"]) == ([[None, None]], None, sign)
    assert (trained["optimal"], trained["optimal_value"], trained["unbounded"]) == (False, None, sign)


def test_until_optimal_stops_at_the_same_step_each_time_or_at_its_cap(gridsim):
    first, second = (gridsim("train cliff --until-optimal --json").json for _ in range(2))
    assert (first["optimal"], first["policy_value"], first["steps"]) == (True, -13, second["steps"])
    capped = gridsim("train cliff --until-optimal --steps 100 --json")
    assert (capped.status, capped.json["optimal"], capped.json["steps"]) == (0, False, 100)


def test_train_is_judged_on_the_map_in_force(gridsim):
    assert gridsim("train blocking-maze --steps 1000 --json").json["optimal_value"] == pytest.approx(0.95**15)
    assert gridsim("solve blocking-maze --json").json["start_value"] == pytest.approx(0.95**9)


def test_a_generated_maze_is_learned_without_tuning(gridsim):
    assert gridsim("maze m.toml --size 11x15 --seed 4").status == 0
    assert gridsim("train m.toml --until-optimal --json").json["optimal"]
    assert gridsim("maze m.toml --size big").status == gridsim("maze m.toml --size 3x3").status == 2
