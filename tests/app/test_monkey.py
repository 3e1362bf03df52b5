import pytest

from tests.app.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_random_events_raise_nothing_and_lose_nothing(seed):
    monkey = Monkey(seed)
    try:
        monkey.send(2500)
    finally:
        monkey.app.window.close()
    assert monkey.sent >= 2500
