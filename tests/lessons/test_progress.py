from html.parser import HTMLParser
from pathlib import Path

import pytest

from gridsim.errors import GridsimError
from gridsim.files.preferences import config_folder
from gridsim.lessons.lesson_file import parse_lesson
from gridsim.lessons.progress import Progress, Result, load_progress, save_progress
from gridsim.lessons.report import save_report


def lesson_of(*titles):
    return parse_lesson(
        "".join(f"[[scenes]]\nlevel = 'cliff'\ntitle = '{each}'\ntask = 'states'\n" for each in titles), "a"
    )


def test_the_first_outcome_stands():
    lesson, progress = lesson_of("One"), Progress()
    for outcome in (None, None, "shown", None, "solved"):
        progress = progress.after_a_try(lesson, 0, outcome, f"{outcome}")
    assert progress.result_of(lesson, 0) == Result("shown", 2, "shown")


def test_a_result_stays_with_its_scene_when_another_is_put_in():
    save_progress(Progress().after_a_try(lesson_of("Same", "Same"), 1, "solved", ""))
    longer = lesson_of("New", "Same", "Same")
    assert [load_progress().result_of(longer, scene).outcome for scene in range(3)] == [None, None, "solved"]


def test_a_damaged_file_is_kept_and_complained_of_once():
    save_progress(Progress())
    (config_folder() / "lessons.json").write_text('{"student": ')
    with pytest.raises(GridsimError, match=r"lessons\.damaged"):
        load_progress()
    assert load_progress() == Progress() and (config_folder() / "lessons.damaged").read_text() == '{"student": '


def test_the_page_says_how_each_task_went_and_text_stays_text():
    lesson = lesson_of("<script>{x}</script>", "Two", "Three")
    progress = (
        Progress("<img src=x> 小明").after_a_try(lesson, 0, None, "").after_a_try(lesson, 0, "solved", "It is 48.")
    )
    save_report(lesson, progress.after_a_try(lesson, 1, "shown", ""), Path("page.html"))
    parser, tags, texts = HTMLParser(), set(), []
    parser.handle_starttag, parser.handle_data = lambda tag, attributes: tags.add(tag), texts.append
    parser.feed(Path("page.html").read_text("utf-8"))
    assert not tags & {"script", "img"} and any(text.startswith("1 of 3 tasks solved") for text in texts)
    assert {"<img src=x> 小明", "<script>{x}</script>", "Solved in 2 tries", "It is 48.", "Shown", "Not done"} <= {
        *texts
    }
