import pytest

from gridsim.agents.named_schedules import SCHEDULES, curve, keys_for, keys_in_use, schedule_of
from gridsim.world.settings import Settings


@pytest.mark.parametrize(("rate", "schedule"), [(rate, each) for rate in SCHEDULES for each in SCHEDULES[rate]])
def test_choosing_one_replaces_any_other(rate, schedule):
    mixed = Settings(alpha_decay=0.5, alpha_power=0.5, epsilon_decay=0.5, epsilon_episodes=7)
    chosen = mixed.updated(keys_for(rate, schedule))
    assert schedule_of(chosen, rate) is schedule and set(keys_in_use(chosen, rate)) == set(schedule.keys)


def test_curves():
    line = curve(Settings(epsilon=1.0, epsilon_episodes=8, epsilon_min=0.2), "epsilon")
    assert line == pytest.approx([1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.2, 0.2])
    assert curve(Settings(alpha=1.0, alpha_power=1.0), "alpha")[:4] == pytest.approx([1, 1 / 2, 1 / 3, 1 / 4])
