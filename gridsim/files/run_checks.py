"""Compiled code trusts every index that it is given, so a run from a file is checked before it is let near any."""

import itertools
from typing import Any

import numpy as np

from gridsim.agents import algorithm_named
from gridsim.agents.kinds import kind_of, require_room
from gridsim.agents.progress import BINS, KEPT_EPISODES
from gridsim.agents.tabular import arrays_in_use
from gridsim.agents.transition import REASONS
from gridsim.runs.checkpoint import Checkpoint
from gridsim.runs.run import FOR_EVER
from gridsim.runs.timeline import Timeline
from gridsim.world.edits import check_size
from gridsim.world.level import BUILT_IN_TILES, Level
from gridsim.world.schema import updated


def require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)


def check_level(level: Level) -> Level:
    maps, steps = level.maps, level.change_steps
    require(maps.dtype == np.uint16 and maps.ndim == 3 and len(maps) == len(steps) + 1, "maps")
    check_size(*level.shape)
    require(maps.max() < len(level.legend) and BUILT_IN_TILES.keys() <= level.legend.keys(), "legend")
    require(all(symbol.split() == [symbol] for symbol in level.legend), "symbols")
    require(all(level.contains(tile.to) if tile.to else tile.then != "teleport" for tile in level.tiles), "portals")
    if level.policy is not None:
        require(level.policy.dtype == np.uint8 and level.policy.shape == level.shape, "policy")
    for tile in level.tiles:
        updated(tile, {})
    require(max(map(abs, level.origin)) < 2**31, "origin")
    require(list(steps) == sorted(set(steps)), "changes")
    for agent in ({}, *(level.comparison.agents if level.comparison else ())):
        algorithm_named(level.settings.updated(agent).algorithm)
    require_room(level)
    return level


def check_checkpoint(checkpoint: Checkpoint) -> Checkpoint:
    level, now, arrays = checkpoint.level, checkpoint.progress, checkpoint.arrays
    states, actions = level.space.size, level.rules.actions
    require(-1 <= now.state < states and -1 <= now.action < actions and now.reason in REASONS, "the agent's place")
    require(now.state >= 0 or not _has_floor(level, now.steps), "the agent's place")
    require(0 <= now.episode_began <= now.steps < FOR_EVER and 0 <= now.episodes <= now.steps, "counts")
    require(0 <= now.alpha <= 1 and 0 <= now.epsilon <= 1, "rates")
    moves = checkpoint.outdated.moves
    require(
        moves.dtype == np.int64 and moves.ndim == 1 and len({part.shape for part in checkpoint.outdated}) == 1,
        "outdated moves",
    )
    require(np.all((moves >= 0) & (moves < states * actions)), "outdated moves")
    if record := checkpoint.last_step:
        step, update = record.transition, record.update
        require(all(0 <= state < states for state in (step.state, step.next_state, update.state)), "the last step")
        require(all(0 <= action < actions for action in (step.action, record.move.direction)), "the last step")
        require(
            max(step.next_action, update.action, update.next_action) < actions
            and update.table in (0, 1)
            and record.reason in REASONS,
            "the last step",
        )
    if not arrays:
        require(now.steps == 0, "no tables")
        return checkpoint
    require(arrays["visits"].shape == (states, actions) and "rng" in arrays, "tables")
    kind = kind_of(level.settings)
    for name, shape in kind.shapes(level.settings, states, actions).items():
        require(arrays[name].shape == shape, name)
    require(kind.is_sound(arrays, level.settings, level.space, actions), "model")
    require(arrays["endings"].shape == (states,) and arrays["rng"].shape == (1,), "tables")
    _check_memory(checkpoint, *arrays["q"].shape)
    if now.episodes > KEPT_EPISODES:
        doublings = arrays["log.bin_doublings"].item()
        require(0 <= doublings < 53 and now.episodes - KEPT_EPISODES <= BINS << int(doublings), "bins")
        require(arrays["log.bin_returns"].shape == arrays["log.bin_ended_at"].shape == (BINS,), "bins")
    return checkpoint


def _check_memory(checkpoint: Checkpoint, states: int, actions: int) -> None:
    """An algorithm's arrays say by their names what they hold. −1 is "none", and is as safe an index as any."""
    settings, stored = checkpoint.level.settings, checkpoint.arrays
    kind = algorithm_named(settings.algorithm).memory
    memory: Any = kind and kind.new(stored["q"], settings)
    if "memory.entry_count" in stored:
        memory.entry_count[:] = stored["memory.entry_count"]
        require(memory.entry_count[0] <= len(memory.states), "entries")
        require(all(np.all(stored.get(f"memory.{name}", 0) >= 0) for name in ("states", "actions")), "entries")
    shapes = {name: array.shape for name, array in stored.items() if name.startswith("memory.")}
    require(shapes in ({}, {name: array.shape for name, array in arrays_in_use(memory).items()}), "memory")
    require(np.all(stored.get("memory.last_tried", 0) <= checkpoint.steps), "memory.last_tried")
    for name, array in stored.items():
        if name.startswith("memory.") and name.endswith(("states", "actions", "count")):
            least, most = (
                (0, FOR_EVER) if name.endswith("count") else (-1, states if name.endswith("states") else actions)
            )
            require(np.all((array >= least) & (array < most)), name)


def check_timeline(timeline: Timeline) -> Timeline:
    checkpoints, changes = timeline.checkpoints, timeline.changes
    require(all(a.steps < b.steps for a, b in itertools.pairwise(checkpoints)), "order of checkpoints")
    require(all(a.steps <= b.steps for a, b in itertools.pairwise(changes)), "order of changes")
    require(checkpoints[0].steps <= timeline.run.steps and timeline.replays_from <= checkpoints[-1].steps, "span")
    require(max(timeline.changes_made, *(each.changes_made for each in checkpoints)) <= len(changes), "changes")
    require(all(change.steps > timeline.run.steps for change in changes[timeline.changes_made :]), "changes")
    require(all(len({part.shape for part in ghost}) == 1 == ghost.episodes.ndim for ghost in timeline.ghosts), "ghosts")
    return timeline


def _has_floor(level: Level, steps: int) -> bool:
    standable = [not tile.wall and not (tile.then and tile.when == "enter") for tile in level.tiles]
    return bool(np.array(standable)[level.maps[level.stage_at(steps)]].any())
