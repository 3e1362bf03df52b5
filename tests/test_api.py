import subprocess
import sys

import numpy as np
import pytest

import gridsim


def test_train_and_solve():
    run = gridsim.train("cliff", episodes=500, seed=np.int64(1))
    assert (run.q.shape, run.returns.shape, run.optimal, run.policy_value) == ((4, 12, 4), (500,), True, -13)
    assert run.path == gridsim.solve("cliff").path
    assert gridsim.solve(gridsim.load_level("S.\n#G"), gamma=0.5).values.tolist() == [[0.49, 1], [0, 0]]


def test_carrying_on_equals_one_longer_run():
    first = gridsim.train("frozen-lake", steps=500)
    assert np.array_equal(gridsim.train(first, steps=500).q, gridsim.train("frozen-lake", steps=1000).q)
    assert first.steps == 500


@pytest.mark.parametrize("options", [{"alhpa": 1}, {"alpha": 0}, {"steps": -1}, {"algorithm": "ppo"}])
def test_bad_arguments(options):
    with pytest.raises(gridsim.GridsimError):
        gridsim.train("cliff", **options)


def test_a_notebook_shows_the_board():
    assert all(each._repr_png_().startswith(b"\x89PNG") for each in (gridsim.train("morvan"), gridsim.solve("morvan")))


def test_the_commands_start_without_the_checks_on_a_persons_code():
    script = "import sys, gridsim.cli; print('gridsim.student.judging' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_importing_loads_neither_pygame_nor_pandas():
    script = "import sys, gridsim; gridsim.train('corridor'); print({'pygame', 'pandas'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
