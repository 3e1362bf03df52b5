import contextlib
import json
from pathlib import Path

import pytest

from gridsim.files.gallery import built_in
from gridsim.runs.run import Halt, Run
from gridsim.student import child
from gridsim.student.agent import AgentFile
from gridsim.world.transitions import REACHES_GOAL
from tests.student.agents import ON_NUMPY, RIGHT, SCRIPT, changed, write_agent

UPDATE = "self.row(s)[a] += self.lr * (target - self.row(s)[a])"


@contextlib.contextmanager
def running(path, level="corridor", may_choose_level=False, **options):
    run = AgentFile(path, **options).run_on(built_in(level), may_choose_level=may_choose_level)
    with contextlib.closing(run.agent), contextlib.suppress(Halt):
        yield run


def tried(source, *replacements, steps=600, **options):
    with running(write_agent(source, *replacements), **options) as run:
        run.advance(steps)
    return run


def names(run):
    return [advice.name for advice in run.agent.all_advice()]


def test_its_own_defaults_and_table_are_the_ones_shown():
    with running(write_agent(RIGHT)) as run:
        run.advance(3000)
        assert names(run) == ["right"]
        assert run.snapshot().rates == {"alpha": 0.25, "gamma": 0.8, "epsilon": 0.1}
        assert run.q[:5, 1] == pytest.approx([0.8**4, 0.8**3, 0.8**2, 0.8, 1])
        other = run.anew(run.level, gamma=0.5, epsilon=0.2)
        other.advance(3000)
        assert (other.q[3, 1], other.snapshot().rates["epsilon"]) == pytest.approx((0.5, 0.2))


def test_batches_give_the_run_that_single_steps_give():
    with running(write_agent(ON_NUMPY), "frozen-lake") as whole:
        whole.advance(500)
        stepped = whole.anew(whole.level)
        for _ in range(500):
            stepped.advance(1)
        assert (whole.q == stepped.q).all() and (whole.visits == stepped.visits).all()
        assert (whole.progress, whole.last_step.transition) == (stepped.progress, stepped.last_step.transition)
        assert whole.history.ended_at.tolist() == stepped.history.ended_at.tolist()
        assert (whole.visits.sum(), whole.endings.sum()) == (500, whole.episodes)


def test_it_can_be_driven_placed_and_stopped_at_a_goal_or_an_episode():
    with running(write_agent(RIGHT)) as run:
        run.place(4)
        run.advance(1, action=1)
        assert (run.q[4, 1], run.agent.describe().report.expected.new, run.episodes) == (0.25, 0.25, 1)
        run.advance(until=REACHES_GOAL)
        assert (run.last_step.transition.terminated, run.episodes) == (True, 2)
        run.advance(episodes=30)
        assert (run.episodes, run.progress.episode_began) == (32, run.steps)


def test_a_mistake_pauses_the_run_where_it_first_shows_with_both_numbers():
    run = tried(RIGHT, UPDATE, "pass")
    assert (names(run), run.episodes, run.last_step.transition.terminated) == (["no-update"], 1, True)
    assert "Q((0, 4), right) should now be 0.25, but yours is 0." in run.agent.all_advice()[0].text


def test_the_check_can_be_turned_off():
    run = Run(built_in("corridor"), AgentFile(write_agent(RIGHT, "+=", "="), checking=False))
    with contextlib.closing(run.agent):
        run.advance(600)
    assert (names(run), run.steps) == ([], 600)


def test_a_class_may_take_cells_as_x_and_y():
    replacements = "n_states, n_actions, alpha", "width, height, alpha", "(n_states, n_actions)", "(width, height, 4)"
    run = tried(ON_NUMPY, *replacements, "[s, a]", "[s][a]", steps=3000)
    assert run.q[3:5, 1] == pytest.approx([0.85, 1])


def test_a_script_runs_on_the_world_that_it_asks_for_with_its_actions_and_leaves_no_files():
    ending = """
import time, pathlib, matplotlib.pyplot as plt
figure, (left, right) = plt.subplots(2)
time.sleep(999); plt.show()
assert (lake.unwrapped.nrow, lake.unwrapped.desc[1, 1], lake.unwrapped.P[14][2]) == (4, b"H", [(1, 15, 1, True)])
np.save("values.npy", values); (pathlib.Path(__file__).parent / "notes.txt").write_text("done")
"""
    run = tried(SCRIPT + ending, may_choose_level=True, steps=10**6)
    assert (run.level.name, run.level.rules.slip, run.episodes, names(run)[-1]) == ("Frozen Lake", 0, 1000, "finished")
    assert (run.q[14, 1], run.q[10, 2]) == pytest.approx((1, 0.75))  # right, and down
    assert [each.name for each in Path().iterdir()] == ["agent.py"]


def test_a_notebook_for_the_old_gym_runs_on_a_level_that_is_named():
    old = changed(SCRIPT, "gymnasium as ", "", "here, info =", "here =", "ended, cut,", "ended,", " or cut", "")
    cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in ("!pip install gym\n%time x = 1", old)]
    Path("work.ipynb").write_text(json.dumps({"cells": [{"cell_type": "markdown", "source": "# Hi"}, *cells]}))
    with running(Path("work.ipynb")) as run:
        run.advance(episodes=200)
    assert names(run)[0] == "right" and run.q[2:5, 1] == pytest.approx([0.75**2, 0.75, 1])


def test_a_table_too_small_for_the_level_is_not_their_lines_fault():
    run = tried(SCRIPT, "lake.observation_space.n", "16", level="cliff")
    advice = run.agent.all_advice()[0]
    assert (advice.name, advice.source) == ("misfit", "") and "a level of 4 × 12 cells" in advice.text


def test_with_no_level_named_a_table_of_a_fixed_size_gets_a_room_that_it_fits():
    run = tried(
        ON_NUMPY,
        "n_states, n_actions, alpha",
        "alpha",
        "n_states, n_actions",
        "16, 4",
        level="cliff",
        may_choose_level=True,
    )
    assert (run.level.shape, names(run)[0], run.steps) == ((4, 4), "right", 600)


@pytest.mark.parametrize(
    ("replacements", "words"),
    [
        ((UPDATE, "1 / 0"), "agent.py, line 20: ZeroDivisionError: division by zero"),
        ((UPDATE, "if True"), "agent.py, line 20: SyntaxError"),
        ((UPDATE, "exit()"), "agent.py, line 20: your code ended its process"),
        ((UPDATE, "import os; os._exit(3)"), "ended its process"),
        ((UPDATE, UPDATE + "\n        while r == -100: pass"), "agent.py, line 21: still busy after 1 seconds"),
        (("import random", "import xyz as random"), "agent.py, line 2: No module named 'xyz'"),
        (
            ("import random", "import randon"),
            "line 2: No module named 'randon'\n    import randon\nDid you mean random?",
        ),
        ((UPDATE, "raise ImportError('Use conda') from ModuleNotFoundError(name='xyz')"), "No module named 'xyz'"),
        (
            (UPDATE, "import numpy.randon"),
            "No module named 'numpy.randon'\n    import numpy.randon\nLook at its spelling",
        ),
        (("def learn", "def study"), "The nearest is the class Agent: choose_action, row, study."),
        (("row = self.row(observation)", "row = observation.cells"), "gridsim could not run it here"),
    ],
)
def test_trouble_is_reported_with_its_place(monkeypatch, replacements, words):
    monkeypatch.setattr(child, "SECONDS_PER_CALL", 1.0)
    run = tried(RIGHT, *replacements, level="cliff")
    assert run.agent.failed and words in str(run.agent.all_advice()[0])
