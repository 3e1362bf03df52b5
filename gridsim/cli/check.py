"""`gridsim check`"""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from gridsim.cli import json_output, printing
from gridsim.cli.options import AsJson
from gridsim.cli.outputs import Force, check_outputs
from gridsim.files.tables import write_csv
from gridsim.student import checking
from gridsim.student.checking import Checked
from gridsim.student.child import MEGABYTES, SECONDS_TO_LOAD
from gridsim.student.submissions import submissions_in
from gridsim.student.verdicts import TITLES

_IN_THE_TABLE = Checked._fields[:7]


def check(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="Python files, notebooks, or folders in which each file or subfolder is a submission.",
        ),
    ],
    expect: Annotated[
        str | None, typer.Option(metavar="ALGORITHM", help=f"Any other is wrong. One of: {', '.join(TITLES)}.")
    ] = None,
    level: Annotated[
        str | None, typer.Option("--level", metavar="LEVEL", help="Where each must show that it can learn.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results.")] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The time for each file.")] = SECONDS_TO_LOAD,
    memory: Annotated[int, typer.Option(metavar="MB", help="The memory for each file.")] = MEGABYTES,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Run people's Q-learning code and say what is wrong with it. Their code runs with your permissions."""
    check_outputs({"table of results": csv}, level, *submissions_in(paths), force=force)
    print("Their code runs with your permissions: it can read and change your files.", file=sys.stderr)
    results = checking.check(*paths, expect=expect, level=level, timeout=timeout, memory=memory)
    if csv:
        write_csv(csv, Checked._fields, (map(_as_text, each) for each in results))
    if as_json:
        json_output.print_json({"results": [each._asdict() for each in results]})
    else:
        _print(results)
    raise typer.Exit(0 if all(each.verdict == "right" for each in results) else 1)


def _as_text(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


def _print(results: list[Checked]) -> None:
    from rich.cells import cell_len

    def shown(value: object) -> str:
        return "" if value is None else f"{value:.4g}" if isinstance(value, float) else printing.printable(str(value))

    for each in results:
        if each.verdict != "right" or len(results) == 1:
            print(shown(each.file + (f":{each.agent}" if each.agent else "")))
            print("".join(f"  {shown(line)}\n" for line in each.message.split("\n")))
    rows = [_IN_THE_TABLE, *([shown(value) for value in each[: len(_IN_THE_TABLE)]] for each in results)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(
            "  ".join(text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)).rstrip()
        )
    print(
        "\n" + ", ".join(f"{count} {verdict}" for verdict, count in Counter(each.verdict for each in results).items())
    )
