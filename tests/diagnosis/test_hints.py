import time

import pytest
from msgspec.structs import replace

from gridsim.app.runtime import messages
from gridsim.app.runtime.runner import Runner
from gridsim.app.runtime.stop_conditions import StopCondition
from gridsim.explain.hints import HINTS, REMEDIES, hint_words
from gridsim.files.gallery import built_in
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.world import edits
from gridsim.world.level import WALL
from gridsim.world.mazes import random_maze
from tests.worlds import level

COIN = "C = {reward = 0.2}"
LOCK = 'K = {key = "red"}/D = {door = "red"}'
FREE = "step_reward = 0"
LONG = "S" + "." * 40 + "G"
WELCOME = built_in("welcome").with_settings(seed=98)
WELCOME = WELCOME.replace(rules=replace(WELCOME.rules, step_reward=0))  # with free steps it keeps to its first route
PLANE = {"algorithm": "linear-q", "features": "coordinates"}
MAZE = random_maze(15, 15, 1)


class Lesson:
    """A runner and its evaluator, without a window."""

    def __init__(self, level):
        self.runner = Runner([Timeline(Run(level))], None, evaluated=True)

    def hints_after(self, steps):
        runner = self.runner
        runner.send(messages.Call(lambda timeline: runner._take(steps, StopCondition()), changes_it=True))
        while runner.busy or runner.evaluator.busy or runner.busy:
            assert runner.notices.empty()
            time.sleep(0.005)
        return {
            hint.name: hint for hint in runner.evaluator.evaluation.about(runner.report.runs[0].snapshot).verdict.hints
        }


@pytest.fixture
def lesson():
    begun = []
    yield lambda level: begun.append(Lesson(level)) or begun[-1]
    for each in begun:
        each.runner.send(messages.Close())


# A hint, the steps to run, a level where it must appear, and a level like it where it must not.
CASES = [
    ("no-goal", 0, level("S.."), built_in("zhao-5x5")),
    ("walled-off", 0, level("S#X#G/.###."), level("S#G/...")),
    ("key-out-of-reach", 0, level("SDG/###/K..", tiles=LOCK), level("SDG/K##", tiles=LOCK)),
    ("no-key", 0, level("SDG", tiles=LOCK), level("KSDG", tiles=LOCK)),
    (
        "missed-item",
        3000,
        level("C.......SG", FREE, "C = {reward = 5, once = true}"),
        level("SCG", FREE, "C = {reward = 5, once = true}"),
    ),
    ("unbounded-gain", 0, level("SC.G", tiles=COIN, agent="gamma = 1"), level("SC.G", tiles=COIN)),
    ("unbounded-loss", 0, level("S.", agent="gamma = 1"), level("S.G", agent="gamma = 1")),
    ("undefined", 0, level("SC", "step_reward = -0.2", COIN, "gamma = 1"), level("SC", tiles=COIN, agent="gamma = 1")),
    ("short-sighted", 0, level(LONG, agent="gamma = 0.5"), level(LONG, agent="gamma = 0.9")),
    ("jump", 0, level("XS.....G", "step_reward = -1"), level("XS.....G")),
    ("circle", 0, built_in("coin-loop"), level("S.C.G", "step_reward = -0.5", COIN)),
    ("paid-to-wander", 0, level("S.G", "step_reward = 0.1"), level("S.G", "step_reward = 0.001")),
    ("no-exploring", 500, built_in("never-explore"), built_in("corridor").with_settings(epsilon=0)),
    ("circling", 3000, level("SC......G", FREE, "C = {reward = 0.01}", "gamma = 0.9"), built_in("coin-loop")),
    ("not-found", 2000, level("S" + "." * 60 + "G", FREE, agent="max_steps = 70"), built_in("corridor")),
    ("alpha", 100_000, built_in("frozen-lake").with_settings(alpha=0.9, alpha_decay=1), built_in("frozen-lake")),
    ("noisy-returns", 200_000, MAZE.with_settings(algorithm="monte-carlo"), MAZE),
    (
        "unsettled",
        200_000,
        MAZE.with_settings(algorithm="n-step-sarsa"),
        MAZE.with_settings(algorithm="expected-sarsa"),
    ),
    (
        "too-curious",
        200_000,
        MAZE.with_settings(algorithm="dyna-q-plus", kappa=0.001),
        MAZE.with_settings(algorithm="dyna-q-plus"),
    ),
    ("model-ignores-chance", 200_000, built_in("aima-4x3").with_settings(algorithm="dyna-q"), built_in("dyna-maze")),
    (
        "blew-up",
        100_000,
        built_in("cliff").with_settings(**PLANE),
        built_in("cliff").with_settings(algorithm="linear-q"),
    ),
    (
        "coarse-features",
        30_000,
        level("S#.../.#.#./...#G", agent="gamma = 0.9").with_settings(**PLANE),
        level("S.G").with_settings(**PLANE),
    ),
    ("alpha-spent", 3000, built_in("cliff").with_settings(alpha_decay=0.1), built_in("cliff")),
    ("smaller-prize", 3000, built_in("near-and-far"), built_in("corridor")),
    ("longer-way", 3000, WELCOME.with_settings(seed=1, epsilon=0.01), WELCOME),
    ("worse-way", 300, level("SMG/...", FREE, "M = {reward = -0.3}", "epsilon = 0.001/seed = 0"), level("S.G/...")),
    ("rarely-there", 3000, WELCOME, built_in("corridor")),
    ("exploring-costs", 30_000, built_in("cliff"), built_in("cliff").with_settings(epsilon=0)),
]


@pytest.mark.parametrize(("name", "steps", "faulty", "sound"), CASES, ids=[case[0] for case in CASES])
def test_a_hint_appears_where_it_must_and_not_elsewhere_and_its_remedy_works(lesson, name, steps, faulty, sound):
    assert name not in lesson(sound).hints_after(steps)
    watched = lesson(faulty)
    hint = watched.hints_after(steps)[name]
    assert all(hint_words(hint)) and hint.remedy in REMEDIES
    watched.runner.send(messages.Edit(hint.cure()))
    assert name not in watched.hints_after(steps and 1_000_000)


@pytest.mark.parametrize("remedy", ["explore", "relearn"])
def test_it_believes_the_old_maze_until_it_explores_or_relearns(lesson, remedy):
    watched = lesson(WELCOME)
    assert "old-maze" not in watched.hints_after(5000)
    watched.runner.send(messages.Edit(blocked := edits.paint(WELCOME, [(1, 3)], WALL)))
    assert "old-maze" in watched.hints_after(0)
    watched.runner.send((messages.Explore if remedy == "explore" else messages.Reset)(blocked))
    assert "old-maze" not in watched.hints_after(0)


def test_a_change_where_it_has_never_been_leaves_no_false_belief(lesson):
    watched = lesson(WELCOME)
    watched.hints_after(2)
    watched.runner.send(messages.Edit(edits.paint(WELCOME, [(0, 6)], WALL)))
    assert watched.hints_after(0) == {}


def test_every_hint_is_tested():
    assert {case[0] for case in CASES} | {"old-maze"} == HINTS.keys()


def test_a_change_that_is_taken_back_leaves_no_false_belief(lesson):
    watched = lesson(WELCOME)
    watched.hints_after(5000)
    watched.runner.send(messages.Edit(edits.paint(WELCOME, [(1, 3)], WALL)))
    watched.hints_after(0)
    watched.runner.send(messages.Edit(WELCOME))
    assert "old-maze" not in watched.hints_after(0)
