"""Every expected number is worked by hand, or is from Sutton and Barto."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim.errors import GridsimError
from tests.lessons.scenes import said, scene_of

SECOND_TRIP = 'level = "corridor"\nmoves = ">>>>> >>>>"\ntask = "update"'
# Q is 0.5 × (−0.1) and the next cell's best is 0.5, so the target is 0.35 and the error 0.4.
WITH_A_COST = f"{SECOND_TRIP}\nsettings = {{ step_reward = -0.1 }}"
BOOK_GRID = 'level = "book-grid"\nworkspace = "plan"\ntask = "backup"\n'


@pytest.mark.parametrize("guess", [0.225, 0.23, 0.22])
def test_an_update_is_right_to_two_decimals(guess):
    assert said(scene_of(SECOND_TRIP), guess) == (True, "It is 0.225.")


@pytest.mark.parametrize(
    ("guess", "words"),
    [
        (0.35, "That is the target"),
        (0.4, "That is the error"),
        (0.2, "That is the change"),
        (-0.05, "That is the old estimate"),
        (0.175, "That leaves out γ"),
        (-0.075, "That counts the reward alone"),
        (0.125, "The old estimate is taken from the target first"),
        (7, "too high"),
        (-7, "too low"),
        (None, "Type a number"),
    ],
)
def test_a_wrong_update_is_told_what_it_got_wrong(guess, words):
    scene = scene_of(WITH_A_COST)
    right, told = said(scene, guess)
    assert not right and words in told and said(scene, 0.15)[0]


@given(st.integers(1, 100), st.integers(1, 100))
def test_the_answer_follows_the_settings(alpha, gamma):
    alpha, gamma = alpha / 100, gamma / 100
    scene = scene_of(f"{SECOND_TRIP}\nsettings = {{ alpha = {alpha}, gamma = {gamma} }}")
    assert said(scene, alpha * gamma * alpha)[0] and not said(scene, 0)[0]


def test_sarsa_is_told_apart_from_q_learning():
    """At ε = 1 its next move is seldom the best one, which is worth 0.5. Any other is worth 0."""
    scenes = [
        scene_of(f"{SECOND_TRIP}\nsettings = {{ algorithm = 'sarsa', epsilon = 1, seed = {seed} }}")
        for seed in range(20)
    ]
    strayed = [scene for scene in scenes if scene.setup.timeline().run.last_step.transition.next_action != 1]
    assert strayed and all(said(each, 0)[0] and "best next move" in said(each, 0.225)[1] for each in strayed)


def test_a_step_that_makes_no_update_is_no_task():
    with pytest.raises(GridsimError, match="makes no update"):
        said(scene_of('level = "corridor"\nmoves = ">"\ntask = "update"\nsettings.algorithm = "monte-carlo"'), 0)


@pytest.mark.parametrize(
    ("guess", "words"),
    [
        (0.72, "It is 0.72."),
        (0.8, "leaves out γ"),
        (0.9, "never slipped"),
        (1, "both γ and"),
        (0.225, "average over the moves"),
        (0.09, "going up alone"),
        (0, "before the sweep"),
    ],
)
def test_a_backup_with_slip(guess, words):
    right, told = said(scene_of(f"{BOOK_GRID}sweeps = 1\ncell = [0, 2]"), guess)
    assert right == (guess == 0.72) and words in told


def test_a_backup_of_the_random_policy_is_figure_4_1s():
    scene = scene_of(
        BOOK_GRID.replace("book-grid", "corners-4x4") + "plan.method = 'evaluation'\nsweeps = 1\ncell = [0, 1]"
    )
    assert said(scene, -1.75)[0] and said(scene, -2) == (False, "That is the value of going up alone.")


@pytest.mark.parametrize(
    ("level", "cell", "guess", "words"),
    [
        ("corridor", 0, 0.656, "It is 0.656."),
        ("corridor", 0, 0.59, "one γ too many"),
        ("corridor", 0, 0.729, "one γ too few"),
        ("corridor", 0, 1, "leaves out γ"),
        ("random-walk", 5, 5 / 6, "It is 0.833."),
        ("random-walk", 5, 1, "keeps to its policy"),
    ],
)
def test_a_true_value(level, cell, guess, words):
    right, told = said(scene_of(f'level = "{level}"\ncell = [0, {cell}]\ntask = "value"'), guess)
    assert words in told and right == words.startswith("It is")


@pytest.mark.parametrize(
    ("guess", "words"), [(1600, "It is"), (1599, "too low"), (25, "the cells"), (150, "doubles"), (6400, "Q-values")]
)
def test_counting_states(guess, words):
    right, told = said(scene_of('level = "six-coins"\ntask = "states"'), guess)
    assert words in told and right == (guess == 1600)


def test_a_true_value_is_of_the_map_that_is_on_show():
    """The short way is 10 moves, and the way round the wall that has moved is 16."""
    for steps, moves in ((0, 10), (1500, 16)):
        scene = scene_of(f'level = "blocking-maze"\nsteps = {steps}\ncell = [5, 3]\ntask = "value"')
        assert said(scene, 0.95 ** (moves - 1))[0]


def test_a_true_value_allows_for_the_plans_epsilon():
    """From beside the goal, with ε 0.4 it goes right with chance 0.7 and otherwise bumps: V = 0.7 + 0.3 × 0.5 V."""
    keys = """level = { map = "S G", policy = "> ." }
        settings = { gamma = 0.5, step_reward = 0 }
        workspace = "plan"
        cell = [0, 0]
        task = "value"
        plan.epsilon = 0.4
        """
    assert said(scene_of(keys + 'plan.method = "evaluation"'), 0.7 / 0.85) == (True, "It is 0.824.")
    with pytest.raises(GridsimError, match="can have ε only"):
        scene_of(keys)
