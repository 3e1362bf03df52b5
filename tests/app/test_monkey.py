import pytest

from tests.app.monkey import Monkey


@pytest.mark.parametrize(
    ("seed", "start"),
    [(1, ()), (2, ()), (3, ("book-grid", "plan")), (4, ("random-walk", "learn")), (5, ("tour", "lessons"))],
)
def test_random_events_raise_nothing_and_lose_nothing(seed, start):
    monkey = Monkey(seed, *start)
    try:
        monkey.send(2500)
    finally:
        monkey.app.window.close()
    assert monkey.sent >= 2500
