"""The examples in the manual, run as they stand."""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import gridsim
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
    path.write_text(re.sub(r"    def choose_action.*        pass\n", methods, path.read_text(), flags=re.DOTALL))
    assert "reward 1 in" in printed(path)
    report = printed("-m", "gridsim", "train", "morvan", "--agent", path)
    assert "Your class is right" in report and "The policy is optimal" in report


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
