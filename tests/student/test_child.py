import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from tests.student.agents import RIGHT, write_agent

HOLDER = "import filelock, time; (lock := filelock.FileLock('held')).acquire(); open('up', 'w'); time.sleep(90)"
STARTS_A_PROCESS = f"""
import os, random, subprocess, sys, time
os.chdir(sys.path[0])
subprocess.Popen([sys.executable, "-c", {HOLDER!r}])
while not os.path.exists("up"):
    time.sleep(0.05)
"""


@pytest.mark.parametrize("ending", ["finishes", "is killed"])
def test_processes_that_their_code_starts_end_with_gridsim(ending):
    write_agent(RIGHT, "import random", STARTS_A_PROCESS)
    steps = "10" if ending == "finishes" else "1000000000"
    command = [sys.executable, "-m", "gridsim", "train", "corridor", "--agent", "agent.py", "--steps", steps]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while not Path("up").exists() and process.poll() is None:
            time.sleep(0.05)
        if ending == "is killed":
            process.kill()
    with FileLock("held", timeout=20):
        assert Path("up").exists()


def test_printing_is_no_fault_where_there_is_no_console():
    write_agent(RIGHT, "import random", "import random; print('hello')")
    script = (
        "import pathlib, gridsim; from gridsim.student.agent import AgentFile; from gridsim.runs.run import Run\n"
        "run = Run(gridsim.load_level('corridor'), AgentFile(pathlib.Path('agent.py')))\n"
        "pathlib.Path('failed').write_text(str(run.agent.failed))"
    )
    if sys.platform == "win32":
        subprocess.run(
            [Path(sys.executable).with_name("pythonw.exe"), "-c", script], creationflags=subprocess.DETACHED_PROCESS
        )
    else:
        with open(os.devnull, "rb") as not_writable:
            subprocess.run([sys.executable, "-c", script], stdout=not_writable, stderr=not_writable)
    assert Path("failed").read_text() == "False"


def test_a_script_that_checks_needs_no_main_guard():
    write_agent(RIGHT)
    Path("mark.py").write_text("import gridsim\nprint(gridsim.check('agent.py')[0].verdict)")
    assert subprocess.check_output([sys.executable, "mark.py"], encoding="utf-8").split() == ["right"]
