import re
from importlib import resources

import pytest

from gridsim.app.runtime.rate_limiter import USUAL_SPEED
from gridsim.files.gallery import LEVEL_IDS, built_in
from gridsim.runs.run import Run
from gridsim.runs.training import Training
from gridsim.world import edits
from gridsim.world.level import WALL
from gridsim.world.tables import greedy_sets


def test_every_level_file_is_listed():
    files = {each.name for each in resources.files("gridsim.levels").iterdir() if each.name.endswith(".toml")}
    assert files == {f"{level_id}.toml" for level_id in LEVEL_IDS}


def learned(level, steps):
    training = Training(Run(level), None, steps, until_optimal=True)
    training.carry_out()
    return training.solution.is_optimal(greedy_sets(training.run.q))


TRAPS = {"never-explore": {"epsilon": 0.8}, "near-and-far": {"random_starts": True}}


# Those left out make their points in tests/agents/test_textbook.py.
@pytest.mark.parametrize("level_id", sorted(set(LEVEL_IDS) - {*TRAPS, "noisy-3x3", "shortcut-maze", "blocking-maze"}))
def test_it_is_learned_with_its_own_settings(level_id):
    assert all(learned(built_in(level_id).with_settings(seed=seed), 20_000_000) for seed in range(5))


@pytest.mark.parametrize(("level_id", "way_out"), TRAPS.items())
def test_a_trap_catches_the_agent_and_the_advice_frees_it(level_id, way_out):
    levels = [built_in(level_id), *(built_in(level_id).with_settings(seed=seed) for seed in range(5))]
    assert not any(learned(level, 20_000) for level in levels)
    assert all(learned(level.with_settings(**way_out), 1_000_000) for level in levels)


def test_the_coin_is_preferred_to_the_goal():
    run = Run(built_in("coin-loop"))
    run.advance(episodes=200)
    assert run.snapshot().path.outcome == "loop"


@pytest.mark.parametrize("level_id", LEVEL_IDS)
def test_it_has_a_source_and_a_short_about(level_id):
    level = built_in(level_id)
    assert level.source and 2 <= len(re.findall(r"\.(?: |$)", level.about)) <= 3


def seconds_to_a_route(run):
    began = run.steps
    while run.snapshot().path.outcome != "goal" and run.steps < began + 1000:
        run.advance(1)
    return (run.steps - began) / USUAL_SPEED


def test_on_nine_seeds_in_ten_welcome_finds_a_route_in_22_seconds_and_another_round_a_wall_in_31():
    first, second = [], []
    for seed in range(100):
        run = Run(built_in("welcome").with_settings(seed=seed))
        first.append(seconds_to_a_route(run))
        run.advance(max(30 * USUAL_SPEED - run.steps, 0))
        gap = (1, 3) if run.level.space.encode((1, 3)) in run.snapshot().path.states else (3, 3)
        run.edit(edits.paint(run.level, [gap], WALL))
        second.append(seconds_to_a_route(run))
    assert sorted(first)[89] <= 330 / USUAL_SPEED and sorted(second)[89] <= 460 / USUAL_SPEED
