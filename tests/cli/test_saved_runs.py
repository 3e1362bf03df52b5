import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest


def test_5000_steps_saved_and_5000_more_equal_10000(gridsim):
    gridsim("train frozen-lake --steps 5000 --save half.run")
    resumed, whole = (
        gridsim("train half.run --steps 5000 --json").json,
        gridsim("train frozen-lake --steps 10000 --json").json,
    )
    assert resumed | {"seconds": 0} == whole | {"seconds": 0}


@pytest.mark.parametrize("line", ["train cliff --save no/folder.run", "train cliff --save mine.toml", "train junk.run"])
def test_what_cannot_be_saved_or_opened_is_refused_and_harms_nothing(gridsim, line):
    Path("mine.toml").write_text("map = 'SG'")
    Path("junk.run").write_text("junk")
    assert gridsim(line).status == 2 and Path("mine.toml").read_text() == "map = 'SG'"


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_still_saves_and_reports(gridsim):
    script = (
        "import pathlib; from gridsim.cli import main; from gridsim.runs.timeline import Timeline\n"
        "advance = Timeline.advance\n"
        "Timeline.advance = lambda *given: (advance(*given), pathlib.Path('began').touch())\n"
        "main()"
    )
    words = "train cliff --steps 1000000000000 --save cut.run --json"
    with subprocess.Popen([sys.executable, "-c", script, *words.split()], stdout=subprocess.PIPE) as process:
        while not Path("began").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        reported = json.loads(process.communicate(timeout=60)[0])
    assert 0 < reported["steps"] == gridsim("train cut.run --steps 0 --json").json["steps"]
