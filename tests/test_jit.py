import json
import subprocess
import sys
import threading

import numpy as np
import pytest

from gridsim import jit


def printed(script):
    return json.loads(subprocess.check_output([sys.executable, "-c", f"import json, sys, gridsim\n{script}"]))


@pytest.mark.parametrize(
    ("job", "loads"),
    [
        ("gridsim.train('cliff', episodes=500).optimal", False),
        ("gridsim.solve('frozen-lake').path", False),
        ("gridsim.plan('frozen-lake', 'policy-iteration', gamma=0.9).rounds", False),
        ("gridsim.train('random-walk', alpha_power=0.5).error", False),
        ("gridsim.compare('corridor', runs=3, episodes=20)", False),
        ("gridsim.train('cliff', steps=10**6)", True),
        ("[gridsim.train('cliff', episodes=500) for _ in range(60)]", True),
    ],
)
def test_only_a_large_job_loads_numba(job, loads):
    assert printed(f"{job}\nprint(json.dumps('numba' in sys.modules))") == loads


def test_seconds_leave_out_the_wait_for_the_compiler():
    script = """
import time; from gridsim import jit
compile = jit.Compilable._compile
jit.Compilable._compile = lambda *given: (time.sleep(4), compile(*given))
print(gridsim.train('corridor', steps=10**5).seconds)"""
    assert printed(script) < 4


def test_a_thread_that_must_not_wait_carries_on_in_plain_python_until_the_machine_code_is_ready():
    def first(values):
        return values[0]

    function, results = jit.Compilable(first), []

    def work():
        jit.never_wait()
        function.prepare(np.ones(1))
        results.append((function(np.ones(1)), function.ready))

    with jit._compiler:  # as if it were busy
        (thread := threading.Thread(target=work)).start()
        thread.join()
    function.prepare(np.ones(1))
    assert results == [(1, False)] and function.ready
