import pytest

from gridsim.planning.paths import walk
from gridsim.world.transitions import build_world
from tests.worlds import level

EXIT = 'E = {reward = 1, then = "end", when = "leave"}'


@pytest.mark.parametrize(
    ("picture", "rules", "states", "outcome"),
    [
        ("S.G", "", [0, 1, 2], "goal"),
        ("SXG", "", [0, 1], "pit"),
        ("S.E", "", [0, 1, 2], "goal"),
        ("S.#", "", [0, 1, 1], "loop"),
        ("S.#", "slip = 0.1", [0, 1, 1], "leans"),
        ("#", "", [], "nowhere"),
    ],
)
def test_walking_right(picture, rules, states, outcome):
    path = walk(build_world(level(picture, rules, EXIT)), lambda state: 1)
    assert (path.states, path.outcome) == (states, outcome)
