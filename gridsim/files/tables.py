"""Tables as CSV. The encoding's mark tells a spreadsheet that it is UTF-8, and pandas skips it."""

import csv
import io
import itertools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from gridsim.files.disk import replacing
from gridsim.runs.experiment import Experiment
from gridsim.runs.history import History
from gridsim.runs.snapshot import Snapshot
from gridsim.world.settings import Settings
from gridsim.world.transitions import ACTION_NAMES

_ROWS_AT_A_TIME = 5000
COLUMNS = {"reward": "return", "steps": "steps", "estimate": "estimate", "total": "total_reward", "error": "error"}


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    with replacing(path) as file:
        text = io.TextIOWrapper(file, "utf-8-sig", newline="")
        writer = csv.writer(text)
        writer.writerow(header)
        writer.writerows(rows)
        text.detach()


def keys_that_differ(agents: Sequence[Mapping[str, object]]) -> list[str]:
    return [key for key in agents[0] if any(settings[key] != agents[0][key] for settings in agents)]


def as_options(settings: Settings, usual: Settings) -> list[str]:
    """The command-line options that turn `usual` into `settings`."""
    return [as_option(key, value) for key, value in settings.items() if value != usual[key]]


def as_option(key: str, value: object) -> str:
    flag = key.replace("_", "-")
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    return f"--{flag}={'' if value is None else str(value).removesuffix('.0')}"


def save_experiment(experiment: Experiment, path: Path) -> None:
    """A row for each agent and episode."""
    agents = [level.keys for level in experiment.levels]
    keys = list(dict.fromkeys(["algorithm", *keys_that_differ(agents)]))
    columns = [f"{kind}_{COLUMNS[measure]}" for measure in experiment.measures for kind in ("mean", "margin")]

    def rows() -> Iterable[list[object]]:
        for agent, settings in enumerate(agents):
            named, runs = [settings[key] for key in keys], experiment.summaries[agent].runs
            numbers = np.array([part for measure in experiment.measures for part in experiment.curve(agent, measure)]).T
            for point, row in zip(experiment.points.tolist(), np.ma.masked_invalid(numbers).tolist(), strict=True):
                yield [*named, runs, point, *row]

    write_csv(path, [*keys, "runs", "step" if experiment.by_step else "episode", *columns], rows())


def save_q_table(snapshot: Snapshot, path: Path) -> None:
    """A row for each cell that is no wall, with its Q-values, or its one value if that is all the agent has."""
    states, names = np.flatnonzero(~snapshot.world.wall), ACTION_NAMES[: snapshot.q.shape[1]]
    space = snapshot.world.space
    table, header = (snapshot.q, names) if snapshot.agent.has_q else (snapshot.values[:, None], ("value",))

    def rows() -> Iterable[Iterable[object]]:
        for part in np.array_split(states, len(states) // _ROWS_AT_A_TIME + 1):
            columns = (
                *space.decode(part),
                *[space.collected(part)] * bool(space.items),
                *table[part].T,
                snapshot.visits[part].sum(axis=1),
            )
            yield from zip(*(column.tolist() for column in columns), strict=True)

    write_csv(path, ["row", "col", *["collected"] * bool(space.items), *header, "visits"], rows())


def save_episodes(history: History, path: Path) -> None:
    """A row for each of the first million, and then one for each bin, with its means."""
    kept = len(history.returns)
    ends = np.minimum(kept + history.bin_size * np.arange(1, len(history.bin_returns) + 1), history.episodes)
    sizes, steps = (
        np.diff(ends, prepend=kept),
        np.diff(history.bin_ended_at, prepend=history.ended_at[-1:] if kept else 0),
    )
    binned = zip(
        ends.tolist(), (history.bin_returns / sizes).tolist(), (steps / sizes).tolist(), sizes.tolist(), strict=True
    )
    single = zip(
        range(1, kept + 1), history.returns.tolist(), history.lengths.tolist(), itertools.repeat(1), strict=False
    )
    write_csv(path, ["episode", "return", "steps", "episodes_averaged"], itertools.chain(single, binned))
