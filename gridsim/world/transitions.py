"""The rules of a world, written once: a level compiles to one table of where each move leads.

The table has an entry for each state and direction. What is left to chance (slip, noise, which start) stays beside
it as a factor, for `moves.py` to draw.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.errors import GridsimError
from gridsim.i18n import N_, _
from gridsim.world.level import Grid, Level
from gridsim.world.schema import Rules, Tile
from gridsim.world.settings import Settings
from gridsim.world.slip import Directions, direction_chances, slip_directions
from gridsim.world.states import StateSpace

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
    """Arrays alone, so that compiled code can take it."""

    next_state: States
    """[state, direction]. For a move that restarts, the first start."""
    landing: States
    """[state, direction]: where the walk itself stopped, before any teleport or restart."""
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

    @property
    def actions(self) -> int:
        return int(self.reward.shape[1])


def build_world(level: Level, stage: int = 0) -> World:
    """The table for one of the level's maps. Asking again for the same world gives the very same table."""
    remembering = _recent_small if level.maps[0].size <= _SMALL else _latest_large
    return remembering(level.maps[stage].tobytes(), level.shape, tuple(level.tiles), level.rules)


def _build(grid: bytes, size: tuple[int, int], tiles: tuple[Tile, ...], rules: Rules) -> World:
    cells = _Cells(np.frombuffer(grid, np.uint16).reshape(size), tiles)
    standable = np.flatnonzero(~cells.wall & ~cells.acts_on_entry).astype(np.uint32)
    marked = standable[cells.of(lambda tile: tile.start)[standable]]
    starts = marked if len(marked) else standable
    slips, kinds = np.unique([_slip_on(tile, rules) for tile in tiles], return_inverse=True)
    slip_kind, directions = kinds.astype(np.uint16)[cells.numbers], slip_directions(rules.slip_to)
    shape = (len(cells.here), rules.actions)
    world = World(
        next_state=np.empty(shape, np.uint32),
        landing=np.empty(shape, np.uint32),
        reward=np.empty(shape),
        events=np.empty(shape, np.uint8),
        noise=np.zeros((*shape, 2)),
        slip=slips[slip_kind],
        slip_directions=directions,
        slip_kind=slip_kind,
        direction_chances=direction_chances(slips, directions, shape[1]),
        starts=starts,
        standable=standable,
        wall=cells.wall,
        terminal=cells.acts_on_entry & (cells.then == ENDS),
        space=cells.space,
    )
    for direction in range(shape[1]):
        _fill_direction(world, rules, cells, direction)
    return world


def _slip_on(tile: Tile, rules: Rules) -> float:
    if tile.then and tile.when == "leave" and not tile.wall:  # every action does the same there
        return 0.0
    return float(rules.slip if tile.slip is None else tile.slip)


_recent_small, _latest_large = functools.lru_cache(maxsize=8)(_build), functools.lru_cache(maxsize=1)(_build)


def episode_starts(world: World, settings: Settings) -> States:
    return world.standable if settings.random_starts else world.starts


def step_limit(world: World, settings: Settings) -> int:
    return settings.max_steps or 100 * int(np.count_nonzero(~world.wall))


def require_a_start(world: World) -> None:
    if not len(world.starts):
        raise GridsimError(_("The agent has nowhere to stand. The map needs a cell of floor."))


class _Cells:
    """Each tile key as an array over the states."""

    def __init__(self, grid: Grid, tiles: tuple[Tile, ...]) -> None:
        self.space = space = StateSpace(*grid.shape)
        self._tiles, self.numbers = tiles, space.per_state(grid).astype(np.intp)
        then_events = {None: 0, "end": ENDS, "restart": RESTARTS, "teleport": TELEPORTS}
        self.here = np.arange(space.size, dtype=np.int32)
        self.rows, self.cols = space.decode(self.here)
        self.wall = self.of(lambda tile: tile.wall)
        self.then = self.of(lambda tile: 0 if tile.wall else then_events[tile.then], np.uint8)
        self.on_leaving = self.of(lambda tile: tile.when == "leave")
        self.acts_on_leaving = (self.then > 0) & self.on_leaving
        self.acts_on_entry = (self.then > 0) & ~self.on_leaving
        self.pays = self.of(lambda tile: tile.reward is not None)
        self.reward = self.of(lambda tile: tile.reward or 0.0, float)
        self.noise = self.of(lambda tile: 0.0 if tile.reward is None else tile.noise, float)
        self.goal = self.of(lambda tile: tile.is_goal)
        self.to = self.of(lambda tile: space.encode(tile.to) if tile.to else 0, np.int32)
        self.wind_rows = self.of(lambda tile: tile.wind[0], np.int32)
        self.wind_cols = self.of(lambda tile: tile.wind[1], np.int32)
        walls = space.as_grid(self.wall)
        self.room_up, self.room_down = _room_above(walls).ravel(), _room_above(walls[::-1])[::-1].ravel()
        self.room_left = _room_above(walls.T).T.ravel()
        self.room_right = _room_above(walls.T[::-1])[::-1].T.ravel()

    def of(self, key: Callable[[Tile], object], dtype: type = bool) -> NDArray[Any]:
        return np.asarray(np.array([key(tile) for tile in self._tiles], dtype).take(self.numbers))


def _room_above(walls: Mask) -> NDArray[np.int32]:
    """How many cells one can walk upwards from each cell."""
    row = np.arange(len(walls), dtype=np.int32)[:, None]
    last_wall = np.maximum.accumulate(np.where(walls, row, -1), axis=0)
    return np.maximum(row - last_wall - 1, 0)


def _fill_direction(world: World, rules: Rules, cells: _Cells, direction: int) -> None:
    here, walks = cells.here, ~cells.acts_on_leaving

    # Walk, rows first and then columns, each until something is in the way.
    wanted_rows = (OFFSETS[direction][0] + cells.wind_rows) * walks
    wanted_cols = (OFFSETS[direction][1] + cells.wind_cols) * walks
    walked_rows = np.clip(wanted_rows, -cells.room_up, cells.room_down)
    rows, cols = cells.rows + walked_rows, cells.cols
    corner = world.space.encode((rows, cols))
    walked_cols = np.clip(wanted_cols, -cells.room_left.take(corner), cells.room_right.take(corner))
    landing = world.space.encode((rows, cols + walked_cols)).astype(np.intp)
    bumped = ((wanted_rows != 0) | (wanted_cols != 0)) & (landing == here)
    enters = walks & ~bumped & ~cells.on_leaving.take(landing)

    # One reward: of the cell left, of a bump, of the cell entered, or of a step.
    paid_on_leaving = cells.pays & cells.on_leaving
    tile_pays = paid_on_leaving | (enters & cells.pays.take(landing))
    payer = np.where(paid_on_leaving, here, landing)
    bump_reward = rules.step_reward if rules.bump_reward is None else rules.bump_reward
    reward = np.where(tile_pays, cells.reward.take(payer), np.where(bumped, bump_reward, rules.step_reward))
    noise = np.where(tile_pays, cells.noise.take(payer), rules.noise)

    # Then the episode may end, restart or teleport.
    events = cells.then.take(landing) * (enters | cells.acts_on_leaving)
    next_state = landing.copy()
    next_state[events == RESTARTS] = world.starts[0] if len(world.starts) else 0
    jumps = np.flatnonzero(events == TELEPORTS)
    jumps = jumps[~cells.wall[cells.to[landing[jumps]]]]
    next_state[jumps] = cells.to[landing[jumps]]
    onto_ending = jumps[world.terminal[next_state[jumps]]]
    far_side = next_state[onto_ending]
    reward[onto_ending] += cells.reward[far_side]
    tile_pays[onto_ending] |= cells.pays[far_side]
    events[onto_ending] |= ENDS

    noisy = noise > 0
    world.noise[noisy, direction, 0] = noise[noisy]
    world.noise[onto_ending, direction, 1] = cells.noise[far_side]
    noisy[onto_ending] |= cells.noise[far_side] > 0
    blown = walks & ((cells.wind_rows != 0) | (cells.wind_cols != 0))
    reaches_goal = (events & ENDS > 0) & cells.goal.take(next_state)
    happenings = {BUMPS: bumped, NOISY: noisy, TILE_PAYS: tile_pays, BLOWN: blown, REACHES_GOAL: reaches_goal}
    for event, happens in happenings.items():
        events |= happens * np.uint8(event)

    world.next_state[:, direction] = next_state
    world.landing[:, direction] = landing
    world.reward[:, direction] = reward
    world.events[:, direction] = events
