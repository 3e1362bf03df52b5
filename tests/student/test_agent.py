import contextlib
import sys

import pytest

from gridsim.files.gallery import built_in
from gridsim.runs.run import Halt, Run
from gridsim.student import child
from gridsim.student.agent import AgentFile
from tests.student.agents import ON_PANDAS, RIGHT, write_agent

UPDATE = "self.row(s)[a] += self.lr * (target - self.row(s)[a])"
ADD_ROW = "self.q_table.loc[state] = [0.0] * len(self.actions)"
ONES = "[0.0] *", "[1.0] *"


def tried(source, *replacements, level="corridor", steps=600, **options):
    run = Run(built_in(level), AgentFile(write_agent(source, *replacements), **options))
    with contextlib.closing(run.agent), contextlib.suppress(Halt):
        run.advance(steps)
    return run


def names(run):
    return [advice.name for advice in run.agent.all_advice()]


@pytest.mark.parametrize(
    "replacements",
    [
        (),
        ONES,
        ("[0.0] * len(self.actions)", "[random.random() for a in self.actions]"),
        ("setdefault(state,", "setdefault(str(state),"),
        ("[0.0] * len(self.actions)", "numpy.zeros(4, 'float32')", "import random", "import numpy, random"),
        (UPDATE, "self.row(s)[a] = (1 - self.lr) * self.row(s)[a] + self.lr * target; self.lr *= 0.999"),
        (UPDATE, "self.lr *= 0.999; " + UPDATE),
        ("max(self.row(s_))", "max(self.q_table.get(s_, [1.0]))", *ONES),
        (
            "e_greedy=0.9",
            "epsilon=1.0",
            "e_greedy",
            "epsilon",
            "< self.epsilon",
            "> self.epsilon",
            UPDATE,
            UPDATE + "; self.epsilon *= 0.99",
        ),
        (
            "e_greedy=0.9",
            "epsilon=1.0",
            "e_greedy",
            "epsilon",
            "< self.epsilon",
            "> self.epsilon / (1 + len(self.q_table))",
        ),
        ("import random", "import random\nprint('x' * 10**6)", UPDATE, UPDATE + "; print(self.q_table)"),
    ],
)
def test_a_right_class_is_told_so_however_it_is_written(replacements):
    run = tried(RIGHT, *replacements, level="morvan", steps=1500)
    assert (names(run), run.steps) == (["right"], 1500)


def test_its_own_defaults_and_table_are_the_ones_shown():
    run = tried(RIGHT, steps=3000)
    assert run.snapshot().rates == {"alpha": 0.25, "gamma": 0.8, "epsilon": 0.1}
    assert run.q[:5, 1] == pytest.approx([0.8**4, 0.8**3, 0.8**2, 0.8, 1])
    assert tried(RIGHT, steps=3000, chosen={"gamma": 0.5}).q[3, 1] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("name", "replacements"),
    [
        ("gamma-left-out", ("self.gamma * max", "max")),
        ("past-the-ending", ('r if s_ == "terminal" else ', "", *ONES)),
        ("wrong-cell", ("max(self.row(s_))", "max(self.row(s))")),
        ("wrong-cell", ("max(self.row(s_))", "max(self.row(s))", 'r if s_ == "terminal" else ', "")),
        ("assigns", ("+=", "=")),
        ("no-update", (UPDATE, "pass")),
        (
            "whole-numbers",
            ("[0.0] * len(self.actions)", "numpy.array([0, 0, 0, 0])", "import random", "import numpy, random"),
        ),
        ("wrong-sign", ("+=", "-=")),
        ("alpha-left-out", ("self.lr * ", "")),
        ("wrong-entry", ("self.row(s)[a] +=", "self.row(s)[0] +=")),
        ("unknown", (UPDATE, UPDATE + " + 0.125")),
    ],
)
def test_a_mistake_pauses_the_run_and_is_named(name, replacements):
    run = tried(RIGHT, *replacements, level="cliff" if name == "alpha-left-out" else "corridor")
    assert names(run)[0] == name and run.steps < 600


def test_both_numbers_are_given():
    assert "should now be 0.25, but yours is 0" in tried(RIGHT, UPDATE, "pass").agent.all_advice()[0].title


@pytest.mark.parametrize(
    ("name", "replacements"),
    [
        ("first-of-ties", ("random.choice([a for a in self.actions if row[a] == max(row)])", "row.index(max(row))")),
        ("epsilon-reversed", ("< self.epsilon", "> self.epsilon")),
        ("always-random", ("< self.epsilon", "< 0")),
        ("never-explores", ("< self.epsilon", "< 1")),
        ("avoids-the-best", ("== max(row)", "== min(row)")),
        ("other-alpha", ("self.lr * (", "self.lr / 2 * (")),
        ("unchecked", ("learning_rate", "speed", "self.lr", "self.speed", "+=", "=")),
    ],
)
def test_hints_do_not_pause(name, replacements):
    run = tried(RIGHT, *replacements, level="cliff", steps=2000)
    assert (names(run), run.steps) == ([name], 2000)


def test_the_check_can_be_turned_off():
    run = tried(RIGHT, "+=", "=", checking=False)
    assert (names(run), run.steps) == ([], 600)


def test_the_tutorials_class_on_pandas_works():
    assert names(tried(ON_PANDAS, steps=300)) == ["right"]


@pytest.mark.parametrize(
    ("name", "replacements"),
    [
        ("returns-none", ("        return action", "            return action")),
        ("dataframe-append", (ADD_ROW, "self.q_table = self.q_table.append(pd.Series([0] * 4, name=state))")),
        (
            "integer-rows",
            (
                ADD_ROW,
                "self.q_table = pd.concat([self.q_table, pd.Series([0] * 4, name=state).to_frame().T])",
                ", dtype=float",
                ", dtype=int",
            ),
        ),
    ],
)
def test_the_three_faults_of_the_most_copied_version(name, replacements):
    assert names(tried(ON_PANDAS, *replacements)) == [name]


@pytest.mark.parametrize(
    ("replacements", "words"),
    [
        ((UPDATE, "1 / 0"), "agent.py, line 20: ZeroDivisionError: division by zero"),
        ((UPDATE, "if True"), "agent.py, line 20: SyntaxError"),
        ((UPDATE, "exit()"), "agent.py, line 20: your code ended its process"),
        ((UPDATE, "import os; os._exit(3)"), "ended its process"),
        ((UPDATE, "while True: pass"), "agent.py, line 20: still busy after 1 seconds"),
        (("import random", "import seaborn_xyz"), f"{sys.executable} -m pip install seaborn_xyz"),
        (("def learn", "def study"), "no agent in it"),
        (("self.q_table", "self.q"), "has no q_table"),
    ],
)
def test_trouble_is_reported_with_its_place(monkeypatch, replacements, words):
    monkeypatch.setattr(child, "SECONDS_PER_CALL", 1.0)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: True)  # this environment has pip
    run = tried(RIGHT, *replacements)
    assert run.agent.failed and words in str(run.agent.all_advice()[0])
