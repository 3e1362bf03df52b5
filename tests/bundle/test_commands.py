"""The built app, from a terminal."""

import ast
import json
import struct
from importlib import metadata
from pathlib import Path

import pytest

import gridsim
from tests.student.agents import ON_PANDAS, RIGHT


def test_it_is_under_150_megabytes(archive):
    assert archive.stat().st_size < 150_000_000


def test_it_has_the_licences(unpacked):
    text = (unpacked / "THIRD-PARTY-LICENCES.txt").read_text("utf-8")
    for name in ("Python", "gridsim's fonts", "llvmlite", "numpy", "pandas", "pygame-ce", "pygame_gui", "pyinstaller"):
        assert f"=\n{name}" in text


def test_on_windows_only_the_commands_have_a_console(built):
    if not built.under_wine:
        pytest.skip("is about Windows")

    def subsystem(name):
        program = (built.folder / name).read_bytes()
        (header,) = struct.unpack_from("<I", program, 0x3C)
        return {2: "window", 3: "console"}[program[header + 92]]

    assert (subsystem("gridsim.exe"), subsystem("gridsim.com")) == ("window", "console")


def test_it_learns_as_the_source_does_and_keeps_its_machine_code(built):
    def train():
        q = json.loads(built.run("train", "cliff", "--steps", "3000000", "--json"))["q"]
        return q, {file: file.stat().st_mtime_ns for file in built.data.rglob("*.nb?")}

    q, cached = train()
    assert q == gridsim.train("cliff", steps=3_000_000).q.tolist() and cached
    assert train() == (q, cached)


def test_the_other_commands(built):
    assert built.run("--version").split() == ["gridsim", metadata.version("gridsim")]
    assert "compare" in built.run("--help")
    assert "-13" in built.run("solve", "cliff") and "-13" in built.run("plan", "cliff")
    assert "sarsa" in built.run("compare", "cliff", "--algorithm", "q-learning,sarsa", "--runs", "3")
    built.run("lessons", "--verify")
    built.run("solve", "no-such-level", status=2)


@pytest.mark.parametrize(("kind", "mark"), [("png", b"PNG"), ("gif", b"GIF8"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_it_draws_figures(built, kind, mark):
    Path("迷宫.toml").write_text("name = '迷宫'\nmap = 'S..G'", "utf-8")
    built.run("render", "迷宫.toml", "--episodes", "5", "--out", f"迷宫.{kind}")
    assert mark in Path(f"迷宫.{kind}").read_bytes()[:200]


def check(built, source, status=0):
    Path("作业.py").write_text(source, "utf-8")
    (result,) = json.loads(built.run("check", "作业.py", "--timeout", "200", "--json", status=status))["results"]
    return result


def test_it_checks_an_agent_on_pandas(built):
    result = check(built, ON_PANDAS)
    assert (result["verdict"], result["algorithm"]) == ("right", "q-learning")
    assert (result["alpha"], result["gamma"]) == pytest.approx((0.5, 0.9))


def test_it_has_what_students_import_and_what_gridsim_imports_late(built):
    modules = {"colorsys", "fractions", "numpy.polynomial", "pandas.testing", "sqlite3", "statistics", "timeit"}
    lines = {f"import {module}" for module in modules}
    for file in Path(gridsim.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith(("scipy", "PIL", "openpyxl", "rich")):
                lines.add(ast.unparse(node))
    # In a method, as an import that fails at the top of a file is forgiven.
    body = "; ".join([*sorted(lines), "exit, quit"])
    result = check(built, RIGHT.replace("self.q_table = {}", f"self.q_table = {{}}; {body}"))
    assert result["verdict"] == "right", result["message"]


@pytest.mark.parametrize("line", ["import torch", "import pandas; pandas.DataFrame().to_markdown()"])
def test_it_never_advises_pip(built, line):
    result = check(built, RIGHT.replace("self.q_table = {}", line), status=1)
    assert "This app cannot add packages" in result["message"] and "pip" not in result["message"]
