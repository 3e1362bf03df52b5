from functools import partial
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings

from gridsim.world import states, transitions
from gridsim.world.transitions import BUMPS, ENDS, OFFSETS, RESTARTS, build_world
from tests.worlds import level, levels

UP, RIGHT, DOWN, LEFT, STAY = range(5)


def outcome(world, cell, direction):
    move = cell[0] * world.space.cols + cell[1], direction
    return divmod(int(world.next_state[move]), world.space.cols), world.reward[move], bool(world.events[move] & ENDS)


def by_the_book(level, cell, holding, direction):
    """The rules of a step, a cell at a time, sharing no code with the table. A restart is "start".

    `holding` has the cells of the coins taken, and the names of the keys.
    """

    def blocks(place):
        return level.tile_at(place).wall or level.tile_at(place).door not in (None, *holding)

    tile, rules, found = level.tile_at(cell), level.rules, set()
    if tile.when == "leave" and tile.then:
        at, then = cell, tile
        reward = rules.step_reward if tile.reward is None else tile.reward
    else:
        at, stopped = cell, False
        for axis in (0, 1):
            distance = OFFSETS[direction][axis] + tile.wind[axis]
            for _ in range(abs(distance)):
                ahead = list(at)
                ahead[axis] += 1 if distance > 0 else -1
                if not level.contains(ahead) or blocks(tuple(ahead)):
                    stopped = True
                    break
                at = tuple(ahead)
        bumped, landed = stopped and at == cell, level.tile_at(at)
        found = set() if bumped else {landed.once and at, landed.key} - {False, None}
        if tile.when == "leave" and tile.reward is not None:
            reward = tile.reward
        elif bumped:
            reward = rules.step_reward if rules.bump_reward is None else rules.bump_reward
        elif landed.when == "enter" and landed.reward is not None and not found & holding:
            reward = landed.reward
        else:
            reward = rules.step_reward
        then = landed if not bumped and landed.when == "enter" else None
    if then is None or then.then in (None, "end"):
        return at, holding | found, reward, then is not None and then.then == "end"
    if then.then == "restart":
        return "start", holding, reward, False
    far = level.tile_at(then.to)
    if blocks(then.to):
        return at, holding, reward, False
    if far.then == "end" and far.when == "enter":
        return then.to, holding, reward + (far.reward or 0), True
    return then.to, holding, reward, False


@settings(max_examples=300)
@given(levels())
def test_the_table_agrees_with_a_cell_by_cell_reading_of_the_rules(level):
    def parts(state):
        collected, row, col = map(int, np.unravel_index(state, (2 ** len(level.items), *level.shape)))
        return (row, col), {item.key or item.cell for bit, item in enumerate(level.items) if collected >> bit & 1}

    world = build_world(level)
    for state in np.flatnonzero(~world.wall).tolist():
        for direction in range(world.reward.shape[1]):
            (arrived, holding), events = parts(world.next_state[state, direction]), world.events[state, direction]
            found = (
                "start" if events & RESTARTS else arrived,
                holding,
                world.reward[state, direction],
                bool(events & ENDS),
            )
            assert found == by_the_book(level, *parts(state), direction)


def test_rows_and_columns_do_not_swap_on_a_map_that_is_not_square():
    world = build_world(level(".../.S."))
    assert [outcome(world, (1, 1), action)[0] for action in range(4)] == [(0, 1), (1, 2), (1, 1), (1, 0)]


def test_falling_off_the_cliff_does_not_end_the_episode():
    world = build_world(level(".../SCG", tiles='C = {reward = -100, then = "restart"}'))
    assert outcome(world, (0, 1), DOWN) == ((1, 0), -100, False)


def test_wind_carries_over_a_pit_and_only_the_landing_counts():
    world = build_world(level("WX.", tiles="W = {wind = [0, 1]}"))
    assert outcome(world, (0, 0), RIGHT) == ((0, 2), -0.01, False)
    assert not world.events[0, LEFT] & BUMPS  # cancelled by the wind, not stopped


def test_stay_enters_its_cell_again_and_a_bump_does_not():
    world = build_world(level("T", "stay = true/bump_reward = -5", "T = {reward = 1}"))
    assert outcome(world, (0, 0), STAY)[1] == 1
    assert outcome(world, (0, 0), UP)[1] == -5


@pytest.mark.parametrize(
    ("picture", "starts"),
    [("S.S", [0, 2]), (".#G.", [0, 3]), ("E..", [1, 2]), ("#G", [])],
)
def test_where_episodes_begin(picture, starts):
    world = build_world(level(picture, tiles='E = {start = true, then = "end"}'))
    assert world.starts.tolist() == starts


@given(levels())
@settings(max_examples=40)
def test_a_world_built_in_parts_is_the_same(level):
    whole = build_world(level)
    with mock.patch.multiple(transitions, blocks=partial(states.blocks, size=7), _recent_small=transitions._build):
        in_parts = build_world(level)
    assert in_parts is not whole and all(map(np.array_equal, whole, in_parts))
