"""The examples in the manual, run as they stand."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from importlib import resources
from pathlib import Path

import pytest

import gridsim
from gridsim.lessons.lesson_file import parse_lesson
from gridsim.lessons.verification import faults_in
from gridsim.runs.run import Run
from gridsim.student.starter import write_starter

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *(ROOT / "docs").glob("*.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("example", blocks("python.md", "python"), ids=lambda example: example.split("\n")[2][:20])
def test_python_examples(example):
    assert "assert" in example
    exec(example, {})


def test_the_example_level():
    assert gridsim.level_from_text(blocks("levels.md", "toml")[0]).shape == (2, 5)


def test_the_example_lesson():
    assert [*faults_in(parse_lesson(blocks("lessons.md", "toml")[0], "lesson.toml"))] == []


def test_the_starter_runs_by_itself_and_the_page_makes_it_learn():
    def printed(*words):
        return subprocess.check_output([sys.executable, *words], encoding="utf-8")

    write_starter(path := Path("my_agent.py"))
    assert "episode 100" in printed(path)
    methods = textwrap.indent("\n".join(blocks("your-agent.md", "python")), "    ")
    path.write_text(
        re.sub(r"    def choose_action.*        pass\n", methods, path.read_text("utf-8"), flags=re.DOTALL), "utf-8"
    )
    assert "reward 0.8 in 6 steps" in printed(path)
    report = printed("-m", "gridsim", "train", "morvan", "--agent", path)
    assert "Your class is right" in report and "The policy is optimal" in report


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_recipe_for_an_algorithm_needs_one_file_and_compiles():
    package = Path(gridsim.__file__).parent
    for source, name in {
        package: "",
        **{Path(str(resources.files(f"gridsim.{each}"))): each for each in ("assets", "levels")},
    }.items():
        for file in (each for each in source.rglob("*.*") if each.is_file() and "__pycache__" not in each.parts):
            (target := Path("gridsim", name, file.relative_to(source))).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
    Path("gridsim/agents/blend.py").write_text(blocks("algorithms.md", "python")[0], "utf-8")

    def table(options):
        command = [sys.executable, "-X", "importtime", "-m", "gridsim", "train", "cliff", "--steps", "200000", "--json"]
        done = subprocess.run(
            [*command, *options.split()], capture_output=True, check=True, env=os.environ | {"NUMBA_CACHE_DIR": "cache"}
        )
        assert b"numba" in done.stderr
        return json.loads(done.stdout)["q"]

    assert table("--algorithm blend --greed 0") == gridsim.train("cliff", algorithm="sarsa", steps=200_000).q.tolist()


def test_the_first_lessons_numbers():
    run, news = Run(gridsim.load_level("corridor")), []
    for _ in range(25):
        run.advance(1, action=1)
        news.append(run.last_step.update.new)
    assert (news[4], news[8:10], news[15], news[20] > 0) == (0.5, [0.225, 0.75], 0, True)
