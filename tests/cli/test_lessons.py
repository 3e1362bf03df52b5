from pathlib import Path

import pytest

from gridsim.files.gallery import LESSON_IDS

ARROW = """[[scenes]]
title = "Impatient"
level = "never-explore"
cell = [0, 1]
controls = ["gamma", "epsilon"]
"""


def test_the_list(gridsim):
    listed = gridsim("lessons --json").json["lessons"]
    assert [each["id"] for each in listed] == [*LESSON_IDS] and (listed[0]["name"], listed[0]["scenes"]) == (
        "The tour",
        5,
    )


def test_every_built_in_task_works(gridsim):
    assert gridsim("lessons --verify").status == 0


@pytest.mark.parametrize(
    ("task", "fault"),
    [
        ("task = { kind = 'arrow', solution.gamma = 0.8 }", "fails after the solution. Its best move is still"),
        ("settings.epsilon = 1\ntask = { kind = 'learn', solution.epsilon = 0.9 }", "passes before anything is done"),
        ("task = { kind = 'move', by = 'board' }", "Every choice is right"),
    ],
)
def test_a_task_that_cannot_be_done_or_needs_nothing_done(gridsim, task, fault):
    Path("mine.toml").write_text(ARROW + task)
    result = gridsim("lessons --verify mine.toml")
    assert result.status == 1 and "Scene 1 “Impatient”" in result.out and fault in result.out


@pytest.mark.parametrize("line", ["lessons --verify mine.toml", "mine.toml"])
def test_a_broken_lesson_is_bad_input(gridsim, line):
    Path("mine.toml").write_text(ARROW + "sweps = 2")
    result = gridsim(line)
    assert result.status == 2 and "mine.toml: Scene 1 “Impatient”, sweps: " in result.err


def test_a_lesson_is_no_level(gridsim):
    assert "This is a lesson" in gridsim("train tour").err
