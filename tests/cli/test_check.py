import csv
from pathlib import Path

import pytest

from tests.student.agents import ON_NUMPY, SCRIPT, changed, write_agent

OWN_ENVIRONMENT = (
    'gym.make("FrozenLake-v1", is_slippery=False)',
    "Lake()",
    "import gymnasium as gym",
    "class Lake: ...",
)


def submit(files):
    for name, text in files.items():
        (path := Path("class", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def test_each_file_or_subfolder_gets_its_row(gridsim):
    submit(
        {
            "ann/rates.py": "ALPHA = 0.125",
            "ann/work/agent.py": "",
            "ann/agent.py": "from rates import ALPHA\n" + changed(ON_NUMPY, "0.4", "ALPHA"),
            "bob.py": changed(SCRIPT, "        here = there\n", ""),
            "cy.py": changed(SCRIPT, *OWN_ENVIRONMENT, "lake.observation_space.n, lake.action_space.n", "16, 4"),
            "di.py": changed(SCRIPT, "1 - game / 5000", "0"),
            "ed.py": SCRIPT + '    test = gym.make("FrozenLake-v1", is_slippery=False); test.reset(); test.step(0)',
            "notes.txt": "",
        }
    )
    result = gridsim("check class --json")
    rows = [
        (Path(each["file"]).name, each["verdict"], each["alpha"], each["mistake"]) for each in result.json["results"]
    ]
    assert rows == [
        ("agent.py", "right", 0.125, None),
        ("bob.py", "wrong", None, "stale-state"),
        ("cy.py", "right", 0.5, None),
        ("di.py", "stuck", 0.5, "never-explores"),
        ("ed.py", "right", 0.5, None),
    ]
    assert result.status == 1 and "your permissions" in result.err


@pytest.mark.parametrize(
    ("source", "limit", "words"),
    [("while True: pass", "--timeout 1", "still busy"), ("x = b'x' * 2**29\nwhile x: pass", "--memory 400", "400 MB")],
)
def test_a_limit_costs_only_that_row(gridsim, source, limit, words):
    submit({"a.py": source, "b.py": "x = 1"})
    first, second = gridsim(f"check class --json {limit}").json["results"]
    assert (first["verdict"], second["verdict"], second["agent"]) == ("failed", "unchecked", None)
    assert words in first["message"]


def test_the_status_the_expected_algorithm_and_a_csv_that_stays_text(gridsim):
    write_agent(ON_NUMPY + ON_NUMPY.replace("Agent", "Broken").replace("+=", "=")).rename("=1+1.py")
    assert gridsim("check =1+1.py:Agent --level corridor").status == 0
    assert "2 wrong" in gridsim("check =1+1.py --expect sarsa --csv out.csv").out
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert {(each["file"], each["agent"], each["mistake"]) for each in rows} == {
        ("'=1+1.py", "Agent", "other-algorithm"),
        ("'=1+1.py", "Broken", "assignment"),
    }


@pytest.mark.parametrize(
    "line",
    ["", "nothing.py", "notes.txt", "agent.py --expect dqn", "agent.py --level nowhere", "agent.py --csv notes.txt"],
)
def test_a_wrong_call_is_status_2(gridsim, line):
    write_agent(ON_NUMPY)
    Path("notes.txt").write_text("mine")
    assert gridsim(f"check {line}").status == 2
