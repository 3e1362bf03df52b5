"""Tables as CSV. The encoding's mark tells a spreadsheet that it is UTF-8, and pandas skips it."""

import csv
import io
import itertools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from gridsim.files.disk import replacing
from gridsim.runs.experiment import Experiment
from gridsim.runs.history import History
from gridsim.runs.snapshot import Snapshot
from gridsim.world.tables import total_of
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


def _write_numbers(path: Path, columns: Mapping[str, NDArray[Any]]) -> None:
    """msgspec writes floats several times as fast as `csv`, and a line of its JSON without the brackets is a row."""
    encoder, length = msgspec.json.Encoder(), max(map(len, columns.values()))
    with replacing(path) as file:
        file.write(f"{','.join(columns)}\r\n".encode("utf-8-sig"))
        for first in range(0, length, _ROWS_AT_A_TIME):
            rows = zip(*(_as_list(each[first : first + _ROWS_AT_A_TIME]) for each in columns.values()), strict=True)
            file.write(encoder.encode_lines(rows).translate(None, b'[]"').replace(b"\n", b"\r\n"))


def _as_list(numbers: NDArray[Any]) -> list[float | str]:
    """JSON has no infinity or NaN, so those go as text."""
    listed: list[float | str] = numbers.tolist()
    for place in np.flatnonzero(~np.isfinite(numbers)).tolist():
        listed[place] = str(listed[place])
    return listed


def keys_that_differ(agents: Sequence[Mapping[str, object]]) -> list[str]:
    return [key for key in agents[0] if any(settings[key] != agents[0][key] for settings in agents)]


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

    cells = dict(zip(("row", "col"), space.decode(states), strict=True))
    collected = {"collected": space.collected(states)} if space.items else {}
    values = {name: column[states] for name, column in zip(header, table.T, strict=True)}
    _write_numbers(path, cells | collected | values | {"visits": total_of(snapshot.visits)[states]})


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
