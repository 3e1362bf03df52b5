import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.student.agents import RIGHT, write_agent

WRITERS = {
    "maze {} --size 5x5": "a.toml",
    "convert cliff {}": "a.toml",
    "new-agent {}": "a.py",
    "train corridor --save {}": "a.run",
    "train corridor --q-csv {}": "a.csv",
    "train key-and-door --steps 9 --q-csv {}": "a.csv",
    "train corridor --episodes-csv {}": "a.csv",
    "compare corridor --runs 1 --alpha 0.1,0.2 --csv {}": "a.csv",
    "compare corridor --runs 1 --plot {}": "a.png",
    "render corridor -o {}": "a.png",
    "render corridor --steps 3 -o {}": "a.gif",
}
GRIDSIM = [sys.executable, "-m", "gridsim"]


@pytest.mark.parametrize(("line", "name"), WRITERS.items())
def test_only_what_the_command_writes_is_replaced_unless_it_is_forced(gridsim, line, name):
    Path(name).write_text("0,1\n2,3\n")
    refused = gridsim(line.format(name))
    assert (refused.status, Path(name).read_text()) == (2, "0,1\n2,3\n") and "--force" in refused.err
    assert gridsim(line.format(name) + " --force").status == 0 and b"0,1\n2,3" not in Path(name).read_bytes()
    assert gridsim(line.format(name)).status == (2 if name.endswith((".toml", ".py")) else 0)


@pytest.mark.parametrize(("line", "name"), WRITERS.items())
@pytest.mark.parametrize("make", [os.mkdir, *([os.mkfifo] if hasattr(os, "mkfifo") else [])])
def test_what_is_no_plain_file_is_refused_even_by_force(gridsim, line, name, make):
    make(name)
    assert "not a file" in gridsim(line.format(name) + " --force").err and not Path(name).is_file()


def test_two_outputs_on_one_path_are_refused_before_the_work(gridsim):
    assert "two outputs" in gridsim("train cliff --steps 1000000000000 --q-csv a --save ./a").err
    assert not Path("a").exists()


def test_an_input_is_never_replaced_but_a_run_is_carried_on(gridsim):
    assert gridsim(f"train cliff --agent {write_agent(RIGHT)} --q-csv agent.py --force").status == 2
    gridsim("train cliff --steps 5 --save a.run")
    assert gridsim("train a.run --q-csv a.run --force").status == 2
    assert gridsim("train a.run --steps 5 --save a.run --json").json["steps"] == 10


def test_access_denied_says_who_may_have_the_file(gridsim, monkeypatch):
    def denied(*paths):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", denied)
    assert "Another program may have the file open" in gridsim("train corridor --q-csv q.csv").err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_file_name_that_is_not_utf_8(gridsim):
    name = os.fsdecode("迷宫".encode("gbk"))
    Path(name).write_text("S.G")
    assert gridsim(f"train {name} --save {name}.run").out.startswith("迷宫")
    assert gridsim(f"convert {name}.run {name}.toml").status == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")
@pytest.mark.parametrize("words", ["levels", "solve cliff --json"])
@pytest.mark.parametrize(
    ("redirection", "said"),
    [(">/dev/full", "Cannot write to standard output: No space left on device.\n"), (">&-", ""), ("| true", "")],
)
def test_a_full_or_closed_standard_output_gives_no_traceback(words, redirection, said):
    done = subprocess.run(
        f"{sys.executable} -m gridsim {words} {redirection}", shell=True, capture_output=True, text=True
    )
    assert done.stderr == said


def test_both_streams_are_utf_8_when_piped():
    done = subprocess.run(
        [*GRIDSIM, "train", "迷宫"], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "迷宫" in done.stderr.decode("utf-8")


def test_version(gridsim):
    project = (Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8")
    name, version = gridsim("--version").out.split()
    assert name == "gridsim" and f'version = "{version}"' in project


def test_machine_code_is_kept_in_the_users_cache_folder(tmp_path):
    script = f"""
import pathlib, platformdirs
platformdirs.user_cache_path = lambda *names, **options: pathlib.Path({str(tmp_path)!r})
import gridsim
gridsim.train("corridor", steps=10**7)"""
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ | {"NUMBA_CACHE_DIR": ""})
    assert [*tmp_path.rglob("*.nbc")]
