"""The rules of a world, written once: a level compiles to one table of where each move leads.

The table has an entry for each state and direction. What is left to chance (slip, noise, which start) stays beside
it as a factor, for `moves.py` to draw.
"""

import functools
import hashlib
import itertools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.errors import GridsimError
from gridsim.i18n import N_, _
from gridsim.world.items import Item
from gridsim.world.level import Grid, Level
from gridsim.world.schema import Rules, Tile
from gridsim.world.settings import Settings
from gridsim.world.slip import Directions, direction_chances, slip_directions
from gridsim.world.states import StateSpace, blocks

ACTION_NAMES = (N_("up"), N_("right"), N_("down"), N_("left"), N_("stay"))
ARROWS = "↑→↓←○"
OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1), (0, 0))
STAY = 4

# What can happen on a move, as bits of `World.events`.
ENDS = 1
RESTARTS = 2
TELEPORTS = 4
BUMPS = 8
NOISY = 16
TILE_PAYS = 32
REACHES_GOAL = 64
BLOWN = 128

_SMALL = 20_000

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
States = NDArray[np.uint32]
Mask = NDArray[np.bool_]


class World(NamedTuple):
    """Arrays and tuples alone, so that compiled code can take it."""

    next_state: States
    """[state, direction]. For a move that restarts, the first start, with what has been collected."""
    landing: States
    """[state, direction]: where the walk itself stopped, before any teleport, restart or collecting."""
    reward: Floats
    events: NDArray[np.uint8]
    noise: Floats
    """[state, direction, 2]: a coin flip for the move's reward, and one for a teleport's far side."""
    slip: Floats
    """[state]: the chance of going another way."""
    slip_directions: Directions
    slip_kind: NDArray[np.uint16]
    """[state]: its place in `direction_chances`."""
    direction_chances: Floats
    """[slip kind, action, direction]"""
    starts: States
    standable: States
    wall: Mask
    terminal: Mask
    """[state]: entering it ends the episode, so it is worth 0."""
    space: StateSpace
    directions: tuple[int, ...]
    """A tuple, because its length is part of its type, which the compiler knows."""
    item_ids: Counts
    """[item, 3]: a coin's row and column, or a hash of a key's name, so that an item is known again after an edit."""

    @property
    def actions(self) -> int:
        return len(self.directions)


def build_world(level: Level, stage: int = 0) -> World:
    """The table for one of the level's maps. Asking again for the same world gives the very same table."""
    remembering = _recent_small if level.space.size <= _SMALL else _latest_large
    return remembering(level.maps[stage].tobytes(), level.shape, tuple(level.tiles), level.rules, level.items)


def _build(grid: bytes, size: tuple[int, int], tiles: tuple[Tile, ...], rules: Rules, items: tuple[Item, ...]) -> World:
    _latest_large.cache_clear()  # whoever still needs it has it
    cells = _Cells(np.frombuffer(grid, np.uint16).reshape(size), tiles, items)
    standable = np.flatnonzero(~cells.wall & ~cells.acts_on_entry).astype(np.uint32)
    empty_handed = standable[: np.searchsorted(standable, cells.space.cells)]
    marked = empty_handed[cells.of(lambda tile: tile.start)[empty_handed]]
    starts = marked if len(marked) else empty_handed
    slips, kinds = np.unique([_slip_on(tile, rules) for tile in tiles], return_inverse=True)
    slip_kind, directions = kinds.astype(np.uint16)[cells.numbers], slip_directions(rules.slip_to)
    shape = (len(cells.here), rules.actions)
    next_state, stays_where_it_lands = np.empty(shape, np.uint32), not items and (cells.then <= ENDS).all()
    world = World(
        next_state=next_state,
        landing=next_state if stays_where_it_lands else np.empty(shape, np.uint32),
        reward=np.empty(shape),
        events=np.empty(shape, np.uint8),
        noise=np.zeros((*shape, 2)),
        slip=slips[slip_kind] if slips.any() else np.zeros(shape[0]),  # zeros take no memory until they are written
        slip_directions=directions,
        slip_kind=slip_kind,
        direction_chances=direction_chances(slips, directions, shape[1]),
        starts=starts,
        standable=standable,
        wall=cells.wall,
        terminal=cells.acts_on_entry & (cells.then == ENDS),
        space=cells.space,
        directions=tuple(range(rules.actions)),
        item_ids=np.array([_id_of(item) for item in items], np.int64).reshape(-1, 3),
    )
    for block, direction in itertools.product(blocks(shape[0]), range(shape[1])):
        _fill_direction(world, rules, cells, block, direction)
    return world


def _id_of(item: Item) -> tuple[int, int, int]:
    return (0, 0, int(hashlib.sha256(item.key.encode()).hexdigest()[:15], 16) | 1) if item.key else (*item.cell, 0)


def _slip_on(tile: Tile, rules: Rules) -> float:
    if tile.then and tile.when == "leave" and not tile.wall:  # every action does the same there
        return 0.0
    return float(rules.slip if tile.slip is None else tile.slip)


_recent_small, _latest_large = functools.lru_cache(maxsize=8)(_build), functools.lru_cache(maxsize=1)(_build)


def episode_starts(world: World, settings: Settings) -> States:
    return world.standable if settings.random_starts else world.starts


def step_limit(world: World, settings: Settings) -> int:
    return settings.max_steps or 100 * int(np.count_nonzero(~world.space.as_grid(world.wall, -1)))


def require_a_start(world: World) -> None:
    if not len(world.starts):
        raise GridsimError(_("The agent has nowhere to stand. The map needs a cell of floor."))


class _Cells:
    """Each tile key as an array over the states."""

    def __init__(self, grid: Grid, tiles: tuple[Tile, ...], items: tuple[Item, ...]) -> None:
        self.space = space = StateSpace(grid.shape[0], grid.shape[1], len(items))
        self._tiles, self.numbers = tiles, space.per_state(grid)
        then_events = {None: 0, "end": ENDS, "restart": RESTARTS, "teleport": TELEPORTS}
        self.here = np.arange(space.size, dtype=np.int32)
        self.collected = space.collected(self.here) if items else 0
        self.gives, spent, shut = self._items(items)
        self.wall = self.of(lambda tile: tile.wall) | shut
        self.then = self.of(lambda tile: then_events[tile.then], np.uint8) * ~self.wall
        self.on_leaving = self.of(lambda tile: tile.when == "leave")
        self.acts_on_leaving = (self.then > 0) & self.on_leaving
        self.acts_on_entry = (self.then > 0) & ~self.on_leaving
        self.pays = self.of(lambda tile: tile.reward is not None) & ~spent
        self._rewards = np.array([tile.reward or 0.0 for tile in tiles])
        self._noises = np.array([0.0 if tile.reward is None else tile.noise for tile in tiles])
        self.goal = self.of(lambda tile: tile.is_goal)
        self.first_of_its_set = self.here - space.encode(space.decode(self.here))
        self.to = self.of(lambda tile: space.encode(tile.to) if tile.to else 0, np.int32) + self.first_of_its_set
        self.wind_rows = self.of(lambda tile: tile.wind[0], np.int32)
        self.wind_cols = self.of(lambda tile: tile.wind[1], np.int32)
        walls = space.as_grids(self.wall)
        self.room_up, self.room_down = _room(walls, axis=1)
        self.room_left, self.room_right = _room(walls, axis=2)

    def reward(self, states: NDArray[Any]) -> Floats:
        return self._rewards.take(self.numbers.take(states))

    def noise(self, states: NDArray[Any]) -> Floats:
        return self._noises.take(self.numbers.take(states))

    def _items(self, items: tuple[Item, ...]) -> tuple[Any, Any, Any]:
        """For each state: the items that entering it adds, whether its item is taken, and whether it is a shut door."""
        if not any(tile.once or tile.key or tile.door for tile in self._tiles):
            return 0, np.False_, np.False_
        bits = {item.key: 1 << bit for bit, item in enumerate(items) if item.key}
        coins = np.zeros(self.space[:2], np.int32)
        for bit, item in enumerate(items):
            coins[item.cell] |= 0 if item.key else 1 << bit
        holds = self.space.per_state(coins) * self.of(lambda tile: tile.once) | self.of(
            lambda tile: bits.get(tile.key or "", 0), np.int32
        )
        opened = self.of(lambda tile: bits.get(tile.door or "", 0), np.int32) & self.collected > 0
        return holds & ~self.collected, holds & self.collected > 0, self.of(lambda tile: bool(tile.door)) & ~opened

    def of(self, key: Callable[[Tile], object], dtype: type = bool) -> NDArray[Any]:
        return np.asarray(np.array([key(tile) for tile in self._tiles], dtype).take(self.numbers))


def _room(walls: Mask, axis: int) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """[state]: how many cells one can walk back along an axis of [set, row, col], and how many forwards."""

    def back(walls: Mask) -> NDArray[np.int16]:
        place = np.arange(walls.shape[axis], dtype=np.int16).reshape(-1, *[1] * (2 - axis))
        return np.maximum(place - np.maximum.accumulate(np.where(walls, place, -1), axis=axis) - 1, 0)

    return back(walls).ravel(), np.flip(back(np.flip(walls, axis)), axis).ravel()


def _fill_direction(world: World, rules: Rules, cells: _Cells, part: slice, direction: int) -> None:
    here, walks = cells.here[part], ~cells.acts_on_leaving[part]
    (rows, cols), wind_rows, wind_cols = world.space.decode(here), cells.wind_rows[part], cells.wind_cols[part]

    # Walk, rows first and then columns, each until something is in the way.
    wanted_rows = (OFFSETS[direction][0] + wind_rows) * walks
    wanted_cols = (OFFSETS[direction][1] + wind_cols) * walks
    walked_rows = np.clip(wanted_rows, -cells.room_up[part], cells.room_down[part])
    corner = world.space.encode((rows + walked_rows, cols), world.space.collected(here))
    walked_cols = np.clip(wanted_cols, -cells.room_left.take(corner), cells.room_right.take(corner))
    landing = (corner + walked_cols).astype(np.intp)
    bumped = ((wanted_rows != 0) | (wanted_cols != 0)) & (landing == here)
    enters = walks & ~bumped & ~cells.on_leaving.take(landing)

    # One reward: of the cell left, of a bump, of the cell entered, or of a step.
    paid_on_leaving = cells.pays[part] & cells.on_leaving[part]
    tile_pays = paid_on_leaving | (enters & cells.pays.take(landing))
    payer = np.where(paid_on_leaving, here, landing)
    bump_reward = rules.step_reward if rules.bump_reward is None else rules.bump_reward
    reward = np.where(tile_pays, cells.reward(payer), np.where(bumped, bump_reward, rules.step_reward))
    noise = np.where(tile_pays, cells.noise(payer), rules.noise)

    # Then it may collect something, or the episode may end, restart or teleport.
    events = cells.then.take(landing) * (enters | ~walks)
    next_state = landing.copy()
    if world.space.items:
        next_state += enters * cells.gives.take(landing) * world.space.cells
    restarts = events == RESTARTS
    next_state[restarts] = cells.first_of_its_set[part][restarts] + (int(world.starts[0]) if len(world.starts) else 0)
    jumps = np.flatnonzero(events == TELEPORTS)
    jumps = jumps[~cells.wall[cells.to[landing[jumps]]]]
    next_state[jumps] = cells.to[landing[jumps]]
    onto_ending = jumps[world.terminal[next_state[jumps]]]
    far_side = next_state[onto_ending]
    reward[onto_ending] += cells.reward(far_side)
    tile_pays[onto_ending] |= cells.pays[far_side]
    events[onto_ending] |= ENDS

    noisy = noise > 0
    world.noise[here[noisy], direction, 0] = noise[noisy]
    world.noise[here[onto_ending], direction, 1] = cells.noise(far_side)
    noisy[onto_ending] |= cells.noise(far_side) > 0
    blown = walks & ((wind_rows != 0) | (wind_cols != 0))
    reaches_goal = (events & ENDS > 0) & cells.goal.take(next_state)
    happenings = {BUMPS: bumped, NOISY: noisy, TILE_PAYS: tile_pays, BLOWN: blown, REACHES_GOAL: reaches_goal}
    for event, happens in happenings.items():
        events |= happens * np.uint8(event)

    world.next_state[part, direction] = next_state
    world.landing[part, direction] = landing
    world.reward[part, direction] = reward
    world.events[part, direction] = events
