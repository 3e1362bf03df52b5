"""`gridsim compare`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from gridsim import api
from gridsim.cli import output
from gridsim.cli.options import AsJson, LevelName, with_lists_of_settings
from gridsim.files.disk import check_not_the_same, check_writable
from gridsim.files.opening import open_any
from gridsim.files.tables import keys_that_differ
from gridsim.learning.experiment import mixes


@with_lists_of_settings
def compare(
    name: LevelName,
    runs: Annotated[int, typer.Option(help="Runs of each mix of settings, with the seeds from --seed up.")] = 20,
    episodes: Annotated[int, typer.Option(help="Episodes in each run.")] = 500,
    steps: Annotated[int | None, typer.Option(help="Go by steps instead, and measure the total reward.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the curves as a table.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Draw the curves.")] = None,
    cores: Annotated[int | None, typer.Option(min=1, max=1024, help="All of them, unless given.")] = None,
    as_json: AsJson = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Average many runs of every mix of settings, such as --algorithm q-learning,sarsa --alpha 0.1,0.5."""
    level, recognised, _run = open_any(name)
    agents = mixes(level.settings, {key: typed.split(",") for key, typed in settings.items()}, typed=True)
    for path in filter(None, (csv, plot)):
        check_writable(path)
        check_not_the_same(Path(name), path)
    compared = api.Compared(level, agents, runs, episodes, steps, cores)
    if csv:
        compared.save_csv(csv)
    if plot:
        compared.save_plot(plot)
    if as_json:
        results = [
            {key: getattr(value, "tolist", lambda value=value: value)() for key, value in vars(result).items()}
            for result in compared.results
        ]
        output.print_json({"runs": runs, "results": results})
        return
    length = f"{steps:,} steps" if steps else f"{episodes:,} episodes"
    print(f"{output.heading(level, recognised)}: the mean of {runs:,} runs of {length}\n")
    keys, last = keys_that_differ(agents) or ["algorithm"], max(episodes // 5, 1)
    names = [" ".join(f"{key}={result.settings[key]}" for key in keys) for result in compared.results]
    for label, result in zip(names, compared.results, strict=True):
        if steps:
            figures = f"total reward {result.mean_total_reward[-1]:.4g}"
        else:
            late = f"reward {result.mean_return[-last:].mean():<9.4g} steps {result.mean_steps[-last:].mean():<9.4g}"
            figures = f"reward {result.mean_return.mean():<9.4g} in the last {last}: {late}"
        print(f"{label:<{max(map(len, names))}}   {figures}")
