"""The commands that write a file to start from: `convert`, `maze` and `new-agent`."""

import re
import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from gridsim.cli import json_output, printing
from gridsim.cli.options import AsJson, parse_size
from gridsim.cli.outputs import Force, check_outputs
from gridsim.errors import GridsimError
from gridsim.files.imports import MEANINGS
from gridsim.files.imports.errors import AmbiguousFile
from gridsim.files.level_writer import save_level
from gridsim.files.opening import open_any
from gridsim.student.starter import write_starter


def convert(
    name: Annotated[str, typer.Argument(metavar="FILE", help="In any format that the app opens.", show_default=False)],
    out: Annotated[Path, typer.Argument(metavar="OUT.toml", show_default=False)],
    legend: Annotated[
        str | None,
        typer.Option(
            metavar="SYMBOL=MEANING,...",
            help=f"Such as 1=floor,0=wall. A meaning is {', '.join(MEANINGS)}, or a number, which is a reward.",
        ),
    ] = None,
    start: Annotated[str | None, typer.Option(metavar="ROW,COL", help="From 0,0 at the top left.")] = None,
    goal: Annotated[str | None, typer.Option(metavar="ROW,COL", help="From 0,0 at the top left.")] = None,
    crop: Annotated[
        str | None, typer.Option(metavar="LEFT,TOP,RIGHT,BOTTOM", help="The part of a picture to read, in pixels.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Turn a maze file into a level file."""
    check_outputs({"level": out}, name, force=force)
    try:
        level, recognised, _run = open_any(
            name,
            legend=legend,
            start=_whole_numbers("--start", start, like="0,3"),
            goal=_whole_numbers("--goal", goal, like="0,3"),
            crop=_whole_numbers("--crop", crop, like="80,60,560,420"),
        )
    except AmbiguousFile as error:
        error.target = out
        error.options += ["--force"] * force
        raise
    save_level(level, out)
    if as_json:
        json_output.print_json({"recognised": recognised or None, "rows": level.shape[0], "cols": level.shape[1]})
        return
    print(f"Wrote {out}: {printing.heading(level, recognised)}")
    used = level.tiles_in_use()
    if recognised and not (any(tile.start for tile in used) and any(tile.is_goal for tile in used)):
        print("It lacks a start or a goal. Give --start and --goal, or open it in the window to place them.")


def _whole_numbers(flag: str, text: str | None, like: str) -> Any:
    """A tuple as long as the example, or None for no text."""
    if text is None:
        return None
    parts = re.split(r"[,;，\s]+", text.strip("()[] "))
    if len(parts) != len(like.split(",")) or not all(re.fullmatch(r"-?\d{1,9}", part) for part in parts):
        raise GridsimError(f"{flag} is {text!r:.40}, but it must be whole numbers such as {like}.")
    return tuple(map(int, parts))


def maze(
    out: Annotated[Path, typer.Argument(metavar="OUT.toml", show_default=False)],
    size: Annotated[str, typer.Option(metavar="ROWSxCOLS", help="Counting the walls.")] = "21x31",
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same maze.")] = 0,
    loops: Annotated[bool, typer.Option("--loops", help="Leave more than one way through.")] = False,
    force: Force = False,
) -> None:
    """Write a random maze that can be solved."""
    from gridsim.world.mazes import random_maze

    check_outputs({"level": out}, force=force)
    level = random_maze(*parse_size(size), seed, loops=loops)
    save_level(level, out)
    print(f"Wrote {out}: {level.name}")


def new_agent(
    out: Annotated[Path, typer.Argument(metavar="FILE.py")] = Path("my_agent.py"), force: Force = False
) -> None:
    """Write a starter agent, with two methods to fill in."""
    check_outputs({"agent": out}, force=force)
    write_starter(out)
    print(f"Wrote {out}. Fill it in, and watch it with: gridsim --agent {shlex.quote(str(out))}")
