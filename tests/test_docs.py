"""The examples in the manual, run as they stand."""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import gridsim
from gridsim.learning.loop import loop_for
from gridsim.learning.run import Run
from gridsim.own_agent.starter import write_starter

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


def test_the_starter_runs_by_itself_and_the_page_makes_it_learn():
    def printed(*words):
        return subprocess.check_output([sys.executable, *words], encoding="utf-8")

    write_starter(path := Path("my_agent.py"))
    assert "episode 100" in printed(path)
    methods = textwrap.indent("\n".join(blocks("your-agent.md", "python")), "    ")
    path.write_text(
        re.sub(r"    def choose_action.*        pass\n", methods, path.read_text("utf-8"), flags=re.DOTALL), "utf-8"
    )
    assert "reward 1 in" in printed(path)
    report = printed("-m", "gridsim", "train", "morvan", "--agent", path)
    assert "Your class is right" in report and "The policy is optimal" in report


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_algorithm_learns():
    exec(blocks("algorithms.md", "python")[0], names := {"__name__": __name__})
    run = Run(gridsim.load_level("corridor"))
    run.algorithm, run.compiled_loop = names["HALFWAY"], lambda: loop_for(names["HALFWAY"])
    run.advance(episodes=30)
    assert run.snapshot().path.outcome == "goal" and 0.5 < run.table[0].max() < 0.66


def test_the_first_lessons_numbers():
    run, news = Run(gridsim.load_level("corridor")), []
    for _ in range(25):
        run.advance(1, action=1)
        news.append(run.last_step.update.new)
    assert (news[4], news[8:10], news[15], news[20] > 0) == (0.5, [0.225, 0.75], 0, True)
