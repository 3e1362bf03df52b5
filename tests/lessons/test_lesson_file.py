import contextlib
import re
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from gridsim.errors import GridsimError
from gridsim.files.gallery import LESSON_IDS, LEVEL_IDS
from gridsim.files.opening import IsALesson, load_level
from gridsim.i18n import set_language
from gridsim.lessons.lesson_file import TASKS, load_lesson, parse_lesson
from gridsim.lessons.verification import faults_in
from tests.lessons.scenes import scene_of

FIRST = '[[scenes]]\nlevel = "corridor"\n'
LESSON = f"""name = "Café γ"
zh.name = "咖啡"

{FIRST}title = "One"
text = '''
A line
that goes on.

Another.'''
settings = {{ alpha = 0.25 }}

[[scenes]]
controls = ["run", "step_reward"]
"""


def test_a_scene_keeps_the_last_level_but_not_its_settings():
    first, second = parse_lesson(LESSON, "lesson.toml").scenes
    assert first.words["text"] == "A line that goes on.\nAnother."
    assert [each.setup.level.settings.alpha for each in (first, second)] == [0.25, 0.5]
    assert second.setup.level.name == "Corridor"


def test_words_fall_back_to_the_lessons_own():
    lesson = parse_lesson(LESSON, "lesson.toml")
    set_language("zh")
    assert (lesson.words["name"], lesson.scenes[0].words["title"]) == ("咖啡", "One")


@pytest.mark.parametrize(
    "saved",
    [
        LESSON.replace("\n", "\r\n").encode("utf-8-sig"),
        LESSON.encode("utf-16"),
        LESSON.encode("gb18030"),
        LESSON.replace("scenes", "Scenes").replace("corridor", "Corridor").replace("step_r", "Step-R").encode(),
        LESSON.replace("title = ", "title\xa0=\xa0").encode(),
    ],
    ids=["windows", "utf-16", "gbk", "case", "from a slide"],
)
def test_a_file_as_people_save_it(saved):
    Path("lesson.toml").write_bytes(saved)
    lesson = load_lesson("lesson.toml")
    assert (lesson.words["name"], lesson.scenes[1].controls) == ("Café γ", ("run", "step_reward"))
    with pytest.raises(IsALesson):
        load_level("lesson.toml")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("titel = 'x'", "titel: Unknown key 'titel'. Did you mean title?"),
        ("text = 3", "text: This must be text"),
        ("level = 'clif'", "level: There is no file or built-in level called clif. Did you mean cliff?"),
        ("level = '../maze.toml'", "level: A level's file must be in the lesson's own folder"),
        ("level = '//server/share/maze.toml'", "level: A level's file must be in the lesson's own folder"),
        ("level = { map = 'SG', rules = { slip = 2 } }", "level.rules.slip: slip is 2"),
        ("level = { map = 'S?' }", "level.map: "),
        ("[scenes.level]\nmap = 'SG'\nafter = 'x'", "level.after: after is the scene's key"),
        ("settings = { alpha = 2 }", "settings.alpha: alpha is 2"),
        ("settings = { algorithm = 'magic' }", "settings.algorithm: "),
        ("settings = 3", "settings: This must be a table"),
        ("view = { fill = 'red' }", "view.fill: "),
        ("workspace = 'garage'", "workspace: "),
        ("controls = ['runn']", "controls: Unknown key 'runn'. Did you mean run?"),
        ("moves = 'RRL'", "moves: This must be up to 2000 of the marks ^ > v <"),
        ("cell = [3, 3]", r"cell: (3, 3) is outside"),
        ("workspace = 'compare'\ncompare.runs = 100000", "compare.runs: "),
        ("holding = [0]", "holding: "),
        ("steps = 1000000000", "steps: "),
        ("zh = { titel = 'x' }", "zh.titel: "),
        ("task = 'riddle'", "task.kind: This must be one of"),
        ("task = 'update'", "moves: "),
        ("task = 'move'", "cell: This task needs cell"),
        ("task = 'move'\ncell = [0, 5]", "cell: The agent makes no move"),
        ("task = 'backup'", 'workspace: This task needs workspace = "plan"'),
        ("task = { kind = 'states', answer = 6 }", "task.answer: Unknown key"),
        ("task = 'route'", "task.solution: "),
        (
            "task = { kind = 'learn', solution = { alpha = 1 } }",
            "task.solution.alpha: The scene's controls give no way",
        ),
        ("task = { kind = 'route', solution = { map = 'S?' } }", "task.solution.map: "),
    ],
)
def test_a_broken_lesson_names_its_scene_and_key(keys, message):
    with pytest.raises(GridsimError, match=re.escape(f"Scene 2 “Two”, {message}")):
        parse_lesson(f"{FIRST}[[scenes]]\ntitle = 'Two'\n{keys}", "lesson.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = 'x'", "1 to 100 scenes"),
        (FIRST * 101, "1 to 100 scenes"),
        (f"format = 2\n{FIRST}", "Update gridsim"),
        ("[[scenes]]\ntitle = 'x'", "first scene needs a level"),
        ("[[scenes]]\ntitle = “x”", "not valid TOML.*curled its quotes"),
        (f"[[scenes]]\nlevel.map = '''\n{('.' * 200 + chr(10)) * 200}'''", "up to 20,000 states"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_lesson(text, message):
    with pytest.raises(GridsimError, match=message):
        parse_lesson(text, "lesson.toml")


def test_a_level_is_found_beside_the_lesson():
    Path("课/mazes").mkdir(parents=True)
    Path("课/mazes/one.txt").write_text("S..\n#.G")
    Path("课/lesson.toml").write_text("[[scenes]]\nlevel = 'mazes\\one.txt'")
    assert load_lesson("课/lesson.toml").scenes[0].setup.level.shape == (2, 3)


VALUES = st.recursive(
    st.sampled_from(
        [*TASKS, "all", "plan", "compare", "", ">>", "S.G", "wall", "gamma", 0, 1, 3, -1, 0.5, 1e300, True]
    ),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["kind", "solution", "map", "moves", "gamma", "agents", "method", "to"]), inner
        )
    ),
    max_leaves=4,
)
KEYS = [
    "title",
    "level",
    "workspace",
    "settings",
    "view",
    "plan",
    "compare",
    "controls",
    "moves",
    "task",
    "steps",
    "sweeps",
    "cell",
    "holding",
    "zh",
]


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, min_size=1, max_size=3))
def test_any_keys_give_a_lesson_that_can_be_checked_or_a_message(keys):
    with contextlib.suppress(GridsimError):
        lesson = parse_lesson(tomlkit.dumps({"scenes": [{"level": "corridor", **keys}]}), "lesson.toml")
        assert all(fault.startswith("Scene 1") for fault in faults_in(lesson))


@pytest.mark.parametrize("lesson_id", LESSON_IDS)
def test_a_built_in_lesson_is_whole_in_both_languages_and_mostly_tasks(lesson_id):
    lesson = load_lesson(lesson_id)
    for words in (lesson.words, *(scene.words for scene in lesson.scenes)):
        assert words.own.keys() == words.translations["zh"].keys()
    assert all(bool(scene.task) == bool(scene.words["after"]) for scene in lesson.scenes)
    assert sum(bool(scene.task) for scene in lesson.scenes) > len(lesson.scenes) / 2 and lesson_id not in LEVEL_IDS


def test_the_episodes_then_the_steps_then_the_moves():
    run = scene_of('level = "corridor"\nepisodes = 2\nsteps = 1\nmoves = "<"').setup.timeline().run
    assert (run.episodes, run.steps - run.progress.episode_began, run.last_step.transition.action) == (2, 2, 3)
