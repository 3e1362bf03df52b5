from pathlib import Path

import pytest

from tests.student.agents import RIGHT, SCRIPT, write_agent


def test_train_with_an_agent_that_prints(gridsim):
    write_agent(RIGHT, "import random", "import random; print('hello')")
    result = gridsim("train corridor --agent agent.py --episodes 60 --alpha 1 --json").json
    assert (result["optimal"], result["q"][0][3][1], result["advice"][0]["name"]) == (True, 0.8, "right")


def test_a_mistake_is_in_the_report_and_an_exception_is_status_2(gridsim):
    write_agent(RIGHT, "self.gamma * ", "")
    assert "γ is left out" in gridsim("train corridor --agent agent.py --episodes 9").out
    write_agent(RIGHT, "max(row)", "max(rwo)")
    result = gridsim("train corridor --agent agent.py")
    assert result.status == 2 and "agent.py, line 15: NameError" in result.err


def test_python_given_as_a_level_is_not_run(gridsim):
    Path("trap.py").write_text("open('ran', 'w')")
    assert gridsim("train trap.py").status == 2 and not Path("ran").exists()


def test_the_starter_never_replaces_a_file(gridsim):
    assert (gridsim("new-agent").status, gridsim("new-agent").status) == (0, 2)


def test_with_no_level_a_script_gets_the_world_that_it_asks_for_and_runs_to_its_end(gridsim):
    write_agent(SCRIPT)
    result = gridsim("train --agent agent.py --episodes 2000 --json").json
    assert (result["episodes"], result["optimal"], result["optimal_value"]) == (1000, True, pytest.approx(0.75**5))
    assert gridsim("train").status == 2
