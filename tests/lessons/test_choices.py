from gridsim.lessons.task import Attempt
from tests.lessons.scenes import said, scene_of

UP, RIGHT, DOWN, LEFT = range(4)


def test_the_best_move_by_the_truth_and_why_each_other_is_not():
    scene = scene_of('level = "never-explore"\ncell = [0, 1]\ntask = "move"')
    assert said(scene, RIGHT) == (True, "Going right is worth 0.729, and no move is worth more.")
    assert "pays more at once, but only 0.1" in said(scene, LEFT)[1] and "bumps" in said(scene, UP)[1]
    assert "is a fall" in said(scene_of('level = "cliff"\ncell = [3, 0]\ntask = "move"'), RIGHT)[1]


def test_the_best_move_by_the_board_may_be_a_wrong_one():
    scene = scene_of('level = "never-explore"\nmoves = "<"\ncell = [0, 1]\ntask = { kind = "move", by = "board" }')
    assert [said(scene, action)[0] for action in range(4)] == [False, False, False, True]


def test_either_of_two_tied_moves_is_right():
    scene = scene_of('level = "corners-4x4"\ncell = [1, 1]\ntask = "move"')
    assert [said(scene, action)[0] for action in range(4)] == [True, False, False, True]


def test_the_best_move_depends_on_what_is_held():
    scenes = [scene_of(f'level = "key-and-door"\ncell = [0, 2]\nholding = {held}\ntask = "move"') for held in ([], [0])]
    assert [each.task.solve(each.setup, Attempt(each.setup.level)).answer for each in scenes] == [LEFT, RIGHT]


def test_the_winner_has_the_most_reward_or_the_fewest_steps():
    """One that always moves at random needs more steps than one that learns, and so pays more for them."""
    for measure in ("reward", "steps"):
        scene = scene_of(f"""level = {{ map = "S . . . G" }}
            workspace = "compare"
            compare.agents = [{{ epsilon = 1 }}, {{ epsilon = 0 }}]
            compare.runs = 5
            compare.measure = "{measure}"
            task = "winner" """)
        assert scene.task.choices(scene.setup) == ["ε 1", "ε 0"]
        assert [said(scene, choice)[0] for choice in (0, 1)] == [False, True]
