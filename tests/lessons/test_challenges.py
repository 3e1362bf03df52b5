import pytest

from gridsim.errors import GridsimError
from gridsim.files.map_text import parse_map
from gridsim.lessons.setup import Setup, drive
from gridsim.lessons.task import Attempt
from gridsim.world.edits import with_map
from tests.lessons.scenes import said, scene_of


def redrawn(scene, rows):
    return with_map(scene.setup.level, parse_map(rows.replace("/", "\n"), scene.setup.level.legend))


def test_goals_count_from_when_the_scene_opened():
    scene = scene_of('level = "corridor"\nmoves = ">>>>>"\ntask = { kind = "goal", times = 2 }')
    timeline, results = scene.setup.timeline(), []
    for _trip in range(3):
        results.append(scene.task.check(scene.setup, Attempt(scene.setup.level, timeline=timeline))[:2])
        drive(timeline, (1,) * 5)
    assert results == [(False, ""), (False, "Goals reached: 1 of 2"), (True, "")]


def test_a_scene_that_opens_with_goals_reached_cannot_be_reset_to_before_them():
    text = 'level = "corridor"\nmoves = "{}"\ncontrols = ["drive", "reset"]\ntask = "goal"'
    assert scene_of(text.format(">>>>")).task
    with pytest.raises(GridsimError, match="cannot offer reset"):
        scene_of(text.format(">>>>>"))


def test_the_set_up_is_played_once_however_often_goals_are_counted(monkeypatch):
    scene = scene_of('level = "corridor"\nmoves = ">>>>>"\ntask = "goal"')
    attempt = Attempt(scene.setup.level, timeline=scene.setup.timeline())
    assert not scene.task.check(scene.setup, attempt).right
    monkeypatch.delattr(Setup, "timeline")
    drive(attempt.timeline, (1,) * 5)
    assert scene.task.check(scene.setup, attempt).right


def test_an_arrow_turns_where_gamma_cubed_is_a_tenth():
    scene = scene_of("""level = "never-explore"
        cell = [0, 1]
        controls = ["gamma"]
        task = { kind = "arrow", to = "left", solution = { gamma = 0.1 } }""")
    told = {gamma: said(scene, level=scene.setup.level.with_settings(gamma=gamma)) for gamma in (0.46, 0.47, 0.95)}
    assert told[0.46][0] and told[0.47] == (False, "Its best move is still to go right.")
    assert told[0.95] == (False, "Its best move is still to go right. Try γ the other way.")


def test_a_maze_whose_best_plan_is_the_pit():
    """The goal is worth 1 − 0.6 for each step before it, and a pit beside the start −1."""
    scene = scene_of("""level = { map = "S . G . . . .", rules.step_reward = -0.6, agent.gamma = 1 }
        controls = ["pit", "goal"]
        task = { kind = "route", ends = "pit", solution.map = "X S . . . . G" }""")
    assert said(scene, level=redrawn(scene, "X S . . . . G")) == (True, "The best plan ends in a pit, after 1 step.")
    assert "worth −0.8, and no pit" in said(scene, level=redrawn(scene, "X S . . . G ."))[1]
    assert said(scene, level=redrawn(scene, "X S # G . . ."))[1].startswith("Now no goal can be reached")


def test_a_route_of_some_length_by_a_cell():
    scene = scene_of("""level.map = "S . G\\n. . .\\n. . ."
        cell = [1, 1]
        controls = ["wall"]
        task = { kind = "route", at_least = 4, solution.map = "S # G\\n. . .\\n. . ." }""")
    assert said(scene, level=redrawn(scene, "S#G/.../..."))[0]
    assert "does not go by" in said(scene, level=redrawn(scene, "S#G/.#./..."))[1]
    assert "Make that 4 or more" in said(scene, level=redrawn(scene, "S#./.G./..."))[1]


def test_learning_in_time_is_tried_on_ten_seeds_and_a_failure_is_explained():
    scene = scene_of("""level = "never-explore"
        controls = ["epsilon"]
        task = { kind = "learn", steps = 2000, solution.epsilon = 1 }""")
    failed = scene.task.check(scene.setup, Attempt(scene.setup.level))
    assert not failed.right and "never explores" in failed.words and failed.timeline.run.steps == 2000
    assert said(scene, level=scene.setup.level.with_settings(epsilon=1)) == (
        True,
        "10 of 10 agents learned the best route.",
    )
