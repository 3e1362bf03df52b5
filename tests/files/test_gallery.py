from importlib import resources

import pytest

from gridsim.app.transport import FIRST_SPEED
from gridsim.files.gallery import LEVEL_IDS, built_in
from gridsim.learning.run import Run


def test_every_level_file_is_listed():
    files = {each.name for each in resources.files("gridsim.levels").iterdir() if each.name.endswith(".toml")}
    assert files == {f"{level_id}.toml" for level_id in LEVEL_IDS}


@pytest.mark.parametrize(("level_id", "moves"), [("corridor", 5), ("morvan", 6), ("cliff", 13), ("labyrinth", 102)])
def test_it_is_learned(level_id, moves):
    run = Run(built_in(level_id))
    run.advance(episodes=500)
    path = run.snapshot().path
    assert (path.outcome, len(path.landings)) == ("goal", moves)


def test_welcome_is_learned_in_twenty_seconds_at_the_opening_speed():
    run = Run(built_in("welcome"))
    run.advance(20 * FIRST_SPEED)
    path = run.snapshot().path
    assert (path.outcome, len(path.landings)) == ("goal", 6)
    assert run.table[path.states[0]].max() > 0
