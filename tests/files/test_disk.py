import subprocess
import sys
from pathlib import Path

import psutil

from gridsim.files.disk import replacing

HALF_WAY = """
import os, pathlib, sys
from gridsim.files.disk import replacing
with replacing(pathlib.Path("work.txt")) as file:
    file.write(b"theirs")
    print(os.getpid(), flush=True)
    sys.stdin.readline()
"""


def saving():
    """A process that is in the middle of a save until it is sent a line."""
    return subprocess.Popen([sys.executable, "-c", HALF_WAY], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def save(data):
    with replacing(Path("work.txt")) as file:
        file.write(data)


def test_what_a_killed_save_left_goes_at_the_next_save():
    Path("film.part").write_bytes(b"another program's")
    with saving() as other:
        writer = psutil.Process(int(other.stdout.readline()))  # on Windows, `other` may only have launched it
        writer.kill()
        other.wait()
    assert len([*Path().glob("*.part")]) == 2 and not Path("work.txt").exists()
    save(b"mine")
    assert [each.name for each in Path().glob("*.part")] == ["film.part"]


def test_a_save_that_is_under_way_in_another_process_is_left_to_finish():
    with saving() as other:
        other.stdout.readline()
        save(b"mine")
        assert Path("work.txt").read_bytes() == b"mine"
        other.communicate(b"\n")
    assert other.returncode == 0 and Path("work.txt").read_bytes() == b"theirs" and not [*Path().glob("*.part")]
