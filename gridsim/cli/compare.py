"""`gridsim compare`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from gridsim import api
from gridsim.agents.kinds import applies
from gridsim.cli import json_output, printing
from gridsim.cli.options import AsJson, Caption, Grey, LevelName, with_lists_of_settings
from gridsim.cli.outputs import Force, check_outputs, picture_kind
from gridsim.files.opening import open_any
from gridsim.files.tables import keys_that_differ
from gridsim.runs.experiment import mixes


class Plotted(StrEnum):
    REWARD = "reward"
    STEPS = "steps"
    ESTIMATE = "estimate"
    ERROR = "error"


@with_lists_of_settings
def compare(
    name: LevelName,
    runs: Annotated[int, typer.Option(help="Runs of each mix of settings, with the seeds from --seed up.")] = 20,
    episodes: Annotated[int, typer.Option(help="Episodes in each run.")] = 500,
    steps: Annotated[int | None, typer.Option(help="Go by steps instead, and measure the total reward.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the curves as a table.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the curves, as .png, .svg or .pdf.")] = None,
    grey: Grey = False,
    caption: Caption = True,
    measure: Annotated[
        Plotted | None,
        typer.Option(help="What --plot draws: the level's own choice, unless given. error is an extra measure."),
    ] = None,
    cores: Annotated[int | None, typer.Option(min=1, max=1024, help="All of them, unless given.")] = None,
    force: Force = False,
    as_json: AsJson = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Average many runs of every mix of settings, such as --algorithm q-learning,sarsa --alpha 0.1,0.5."""
    level, recognised, _run = open_any(name)
    levels = mixes(level, {key: typed.split(",") for key, typed in settings.items()}, typed=True)
    check_outputs({"table of curves": csv, picture_kind(plot, "--plot") if plot else "PNG": plot}, name, force=force)
    compared = api.Compared(levels, runs, episodes, steps, cores, measure and measure.value)
    if csv:
        compared.save_csv(csv)
    if plot:
        compared.save_plot(plot, grey=grey, caption=caption)
    if as_json:
        results = [
            {key: getattr(value, "tolist", lambda value=value: value)() for key, value in vars(result).items()}
            for result in compared.results
        ]
        json_output.print_json({"runs": runs, "results": results})
        return
    length, last = f"steps: {steps:,}" if steps else f"episodes: {episodes:,}", max(episodes // 5, 1)
    print(f"{printing.heading(level, recognised)}. Runs: {runs:,}, {length}\n")
    table = [
        ["", "total reward"]
        if steps
        else ["", "reward", "steps", f"reward, last {last}", f"steps, last {last}", "estimate"]
    ]
    if measured_error := hasattr(compared.results[0], "mean_error"):
        table[0].append("last error")
    keys = keys_that_differ([each.keys for each in levels]) or ["algorithm"]
    for agent, result in zip((each.settings for each in levels), compared.results, strict=True):
        if steps:
            figures = [result.mean_total_reward[-1]]
        else:
            curves = result.mean_return, result.mean_steps
            figures = [
                *(curve.mean() for curve in curves),
                *(curve[-last:].mean() for curve in curves),
                result.mean_estimate[-1],
                *(result.mean_error[-1:] if measured_error else ()),
            ]
        name = " ".join(f"{key}={result.settings[key]}{'' if applies(key, agent) else ' (unused)'}" for key in keys)
        table.append([name, *(f"{figure:.2f}" if abs(figure) >= 1 else f"{figure:.3g}" for figure in figures)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *rest in table:
        print(first.ljust(widths[0]), *map(str.rjust, rest, widths[1:]), sep="   ")
