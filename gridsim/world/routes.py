"""How far the goal is, and edits that depend on that."""

import math
from collections.abc import Callable

import numpy as np
from msgspec.structs import replace
from scipy import sparse
from scipy.sparse import csgraph

from gridsim.world import edits
from gridsim.world.level import FLOOR, GOAL, Level
from gridsim.world.schema import Tile
from gridsim.world.transitions import ENDS, REACHES_GOAL, Floats, World, build_world

# The default γ and step cost suit paths up to this long.
LONG_PATH = 1000


def moves_to_goal(world: World) -> int | None:
    """The fewest from any start, or None if no goal can be reached."""
    nearest = _distances(world)[(world.events & REACHES_GOAL).any(axis=1)].min(initial=math.inf)
    return int(nearest) + 1 if math.isfinite(nearest) else None


def suited_to_its_path(level: Level) -> Level:
    moves = moves_to_goal(build_world(level))
    return far_sighted(level, moves) if moves and moves > LONG_PATH else level


def far_sighted(level: Level, moves: int) -> Level:
    """With γ high enough for a goal this far off to count, and a step cost no higher than suits that γ."""
    cost = 10.0 ** -max(2, math.ceil(math.log10(moves / 10)))
    rules = replace(level.rules, step_reward=max(level.rules.step_reward, -cost))
    return level.replace(rules=rules).with_settings(gamma=max(level.settings.gamma, 1 - cost))


def with_a_goal(level: Level, stage: int) -> Level:
    """On the cell farthest from the start. If the agent can go nowhere, beside it."""
    world = build_world(level, stage)
    distances = np.nan_to_num(world.space.as_grids(_distances(world)).min(axis=0), posinf=0)
    if distances.any():
        return edits.paint(level, [world.space.decode(int(distances.argmax()))], GOAL)
    row, col = world.space.decode(int(world.starts[0]))
    level = edits.resize(level, level.shape[0], max(level.shape[1], 2))
    return edits.paint(level, [(row, col - 1 if col else 1)], GOAL)


def with_a_way_to(level: Level, stage: int, is_wanted: Callable[[Tile], bool]) -> Level:
    """With floor in place of the fewest cells that stand between a start and such a tile."""
    world, grid = build_world(level, stage), level.maps[stage].ravel()
    room = build_world(Level(np.zeros((1, *level.shape), np.uint16)))
    wanted = np.array([is_wanted(tile) for tile in level.tiles])[grid]
    hinders = (
        ~wanted & np.array([tile.wall or bool(tile.then or tile.door) or any(tile.wind) for tile in level.tiles])[grid]
    )
    graph = _graph(room.next_state, np.where(hinders, len(grid), 1)[room.next_state])
    costs, came_from, _ = csgraph.dijkstra(graph, True, world.starts.astype(np.int32), True, min_only=True)
    way = [int(np.where(wanted, costs, np.inf).argmin())]
    while came_from[way[-1]] >= 0:
        way.append(int(came_from[way[-1]]))
    return edits.paint(level, [room.space.decode(state) for state in way if hinders[state]], FLOOR)


def _distances(world: World) -> Floats:
    if not len(world.starts):
        return np.full(len(world.slip), math.inf)
    onward = np.where(world.events & ENDS, np.arange(len(world.slip), dtype=np.uint32)[:, None], world.next_state)
    graph = _graph(onward, np.ones(onward.shape))
    return np.asarray(csgraph.dijkstra(graph, indices=world.starts.astype(np.int32), min_only=True))


def _graph(onward: np.ndarray, costs: np.ndarray) -> sparse.csr_array:
    states, directions = onward.shape
    rows = np.arange(states + 1, dtype=np.int32) * directions
    return sparse.csr_array(
        (np.asarray(costs.ravel(), float), onward.ravel().view(np.int32), rows), shape=(states, states)
    )
