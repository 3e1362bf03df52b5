"""Updates and backups to work by hand. The engine works them from the very numbers that are printed."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from gridsim.agents.q_learning import q_learning
from gridsim.errors import GridsimError
from gridsim.explain import numbers
from gridsim.explain.backups import Backup, backup_of
from gridsim.i18n import _
from gridsim.planning.frames import Frame, Position
from gridsim.planning.methods import Iterate
from gridsim.planning.model import node_values
from gridsim.planning.plan import Plan
from gridsim.world.level import Level
from gridsim.world.moves import sample_move
from gridsim.world.rng import Rng, randint, uniform
from gridsim.world.schema import Planning, Tile
from gridsim.world.tables import best_of, near_best_sets
from gridsim.world.transitions import ENDS, Floats, World

MOST_ROWS, MOST_COLUMNS = 15, 25
ALPHA = 0.5
_GAMMA = 0.9
_UPDATES, _BACKUPS = 6, 4
_WALKS_TRIED, _EPSILON = 150, 0.4


class Update(NamedTuple):
    state: int
    action: int
    reward: float
    next_state: int
    terminated: bool
    old: float
    future: float
    target: float
    new: float
    """Rounded, as it goes back into the table."""


class Exercises(NamedTuple):
    level: Level
    world: World
    seed: int
    decimals: int
    had_items: bool
    q: Floats
    """[state, action]: before the updates."""
    updates: list[Update]
    q_after: Floats
    sweep: Frame
    """It reads rounded values, and actions that round alike are tied."""
    backups: dict[int, Backup]
    """By state."""

    @property
    def states_read(self) -> list[int]:
        """Those whose Q-values the updates need."""
        arrivals = {each.next_state for each in self.updates if not each.terminated}
        return sorted(arrivals | {each.state for each in self.updates})

    @property
    def covered_states(self) -> list[int]:
        """Those whose values the backups need, and the grid does not show."""
        model = self.sweep.plan.mdp.model
        nodes = {*model.leads_to[[*self.backups]].ravel().tolist()}
        return sorted(node for node in nodes if node < len(model.inert) and _is_covered(self.level, node))


def check_size(level: Level) -> None:
    if level.shape[0] > MOST_ROWS or level.shape[1] > MOST_COLUMNS:
        message = _("A worksheet has room for {rows} rows and {columns} columns, and this map is {size}.")
        raise GridsimError(message.format(rows=MOST_ROWS, columns=MOST_COLUMNS, size="{} × {}".format(*level.shape)))


def exercises_for(level: Level, seed: int, gamma: float | None = None) -> Exercises:
    """On the level's first map, with nothing left to collect. The usual γ of 0.99 gives way to an easier one."""
    check_size(level)
    gamma = level.settings.changed.get("gamma", _GAMMA) if gamma is None else gamma
    legend = {symbol: _without_items(tile) for symbol, tile in level.legend.items()}
    plain = level.replace(maps=level.maps[:1], change_steps=(), legend=legend).with_settings(gamma=gamma)
    plan, rng = Plan(plain, Planning(), rewindable=True), [seed]
    world = plan.world
    learned = _partly_learned(world, gamma, rng)
    decimals = _decimals_for(learned)
    q = _rounded(learned, decimals)
    walks = (_walk(world, q.copy(), gamma, decimals, rng) for _walk_number in range(_WALKS_TRIED))
    updates, q_after = max(walks, key=lambda walk: _interest(walk[0]))
    sweep = _sweep(plan, 2 + randint(rng, 4), decimals)
    backups = {state: backup for state in _to_back_up(sweep, rng) if (backup := backup_of(sweep, state))}
    return Exercises(plain, world, seed, decimals, bool(level.items), q, updates, q_after, sweep, backups)


def _without_items(tile: Tile) -> Tile:
    tile = replace(tile, reward=None, noise=0.0) if tile.once or tile.key else tile
    return replace(tile, once=False, key=None, door=None)


def _partly_learned(world: World, gamma: float, rng: Rng) -> Floats:
    """A table in which most moves have been tried a few times."""
    q = np.zeros(world.reward.shape)
    for _update in range(5 * world.actions * len(world.standable)):
        state, action = _any_state(world, rng), randint(rng, world.actions)
        move = sample_move(world, rng, state, action)
        q_learning(q, state, action, move.reward, move.next_state, bool(move.events & ENDS), ALPHA, gamma)
    return q


def _any_state(world: World, rng: Rng) -> int:
    return int(world.standable[randint(rng, len(world.standable))])


def _decimals_for(q: Floats) -> int:
    """Two or three digits of the largest value."""
    reach = float(np.abs(best_of(q)).max()) or float(np.abs(q).max()) or 1.0
    return min(max(1 - math.floor(math.log10(reach / 2)), 1), 6)


def _rounded(values: Floats, decimals: int) -> Floats:
    return np.reshape([_round(value, decimals) for value in values.ravel().tolist()], values.shape)


def _round(value: float, decimals: int) -> float:
    return float(numbers.as_printed(numbers.fixed(value, decimals)) or Fraction())


def _walk(world: World, q: Floats, gamma: float, decimals: int, rng: Rng) -> tuple[list[Update], Floats]:
    """ε-greedy steps from any cell. After an ending it begins again where it began."""
    first = state = _any_state(world, rng)
    updates = []
    for _step in range(_UPDATES):
        action = randint(rng, world.actions) if uniform(rng) < _EPSILON else int(q[state].argmax())
        move = sample_move(world, rng, state, action)
        arrived, ended = int(move.next_state), bool(move.events & ENDS)
        old, future = q.item(state, action), 0.0 if ended else float(q[arrived].max())
        target = q_learning(q, state, action, move.reward, arrived, ended, ALPHA, gamma)
        q[state, action] = new = _round(q.item(state, action), decimals)
        updates.append(Update(state, action, move.reward, arrived, ended, old, future, float(target), new))
        state = first if ended else arrived
    return updates, q


def _interest(updates: list[Update]) -> float:
    """Values should change, one should read an earlier one's result, and one should be an ending."""
    reads_a_result = any(
        not later.terminated
        and (later.next_state, later.future) == (earlier.state, earlier.new) != (earlier.state, earlier.old)
        for place, later in enumerate(updates)
        for earlier in updates[:place]
    )
    changed = len({(each.state, each.action) for each in updates if each.new != each.old})
    cells = len({each.state for each in updates})
    return min(changed, 5) + 2 * reads_a_result + 2 * any(each.terminated for each in updates) + min(cells, 3)


def _sweep(plan: Plan, after: int, decimals: int) -> Frame:
    """The one that follows that many, or sooner if by then there is little left to change."""
    while plan.last.sweeps <= after and not plan.ending:
        plan.advance()
    moving = [each.sweeps - 1 for each in plan.sweeps if each.delta >= 10**-decimals]
    given, states = plan.iterate(max(moving, default=0)), plan.world.space.size
    before = given._replace(V=node_values(plan.mdp.model, _rounded(given.V[:states], decimals)))
    q = plan.q_values(before.V)
    now = Iterate(node_values(plan.mdp.model, best_of(q)), before.policy, before.sweeps + 1)
    return Frame(plan, Position(now.sweeps), before, now, now.V, q, near_best_sets(_rounded(q, decimals)))


def _to_back_up(sweep: Frame, rng: Rng) -> list[int]:
    """Of the cells with room for a number, at random, but first those that change and have one best action."""
    plan = sweep.plan

    def rank(state: int) -> float:
        changes, differ = sweep.V[state] != sweep.before.V[state], np.ptp(sweep.q[state]) > 1e-9
        return int(changes) + 2 * int(differ) + (int(sweep.arrows[state]).bit_count() == 1) + 1.5 * uniform(rng)

    open_cells = [state for state in plan.world.standable.tolist() if not _is_covered(plan.level, state)]
    if not open_cells:
        raise GridsimError(_("This level has no open cell to ask about."))
    ranked = sorted(open_cells, key=rank)
    unlike = set({sweep.q[state].tobytes(): state for state in ranked}.values())  # the same sum twice teaches nothing
    return sorted(sorted(ranked, key=unlike.__contains__)[-_BACKUPS:])


def _is_covered(level: Level, state: int) -> bool:
    """On the board, its tile hides its value."""
    tile = level.tile_at(level.space.decode(state))
    return tile.ends or bool(tile.then and tile.when == "enter")
