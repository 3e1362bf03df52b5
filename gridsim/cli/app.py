"""The commands, and the one place where bad input becomes a message and exit status 2."""

import io
import sys
from enum import StrEnum
from typing import Annotated

import typer

from gridsim.cli import make, output
from gridsim.cli.compare import compare
from gridsim.cli.options import AgentPath, AsJson
from gridsim.cli.render import render
from gridsim.cli.solve import solve
from gridsim.cli.train import train
from gridsim.errors import GridsimError
from gridsim.files.gallery import LEVEL_IDS, built_in

app = typer.Typer(
    help="Draw a maze and watch an agent learn it. With no command, or with just a level, opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "token_normalize_func": lambda word: word.replace("_", "-"),
    },
)


class Language(StrEnum):
    EN = "en"
    ZH = "zh"


@app.command("open")
def open_window(
    name: Annotated[
        str, typer.Argument(metavar="LEVEL", help="A built-in level, a maze file or a saved run.")
    ] = "welcome",
    agent: AgentPath = None,
    lang: Annotated[Language | None, typer.Option(case_sensitive=False, help="The system's, unless given.")] = None,
    scale: Annotated[float | None, typer.Option(min=1, max=3, help="Size of the interface: 2 is 200%.")] = None,
) -> None:
    """Open the window. The word `open` may be left out."""
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise GridsimError(
            "The old `pygame` package is installed, and it cannot share an environment with pygame-ce. Run:\n"
            "pip uninstall -y pygame pygame-ce && pip install pygame-ce"
        )
    from gridsim.app.launch import launch

    launch(name, scale, agent, lang and lang.value)


@app.command()
def levels(as_json: AsJson = False) -> None:
    """List the built-in levels."""
    listed = {level_id: built_in(level_id) for level_id in LEVEL_IDS}
    if as_json:
        output.print_json(
            {"levels": [{"id": key, "name": each.name, "about": each.about} for key, each in listed.items()]}
        )
        return
    for level_id, level in listed.items():
        print(f"{level_id:<18}{level.shape[0]:>3} × {level.shape[1]:<4}{level.name}")


for each in (train, solve, compare, render, make.convert, make.maze, make.new_agent):
    app.command()(each)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # arrows, also when piped on Windows
    command = typer.main.get_group(app)
    arguments = sys.argv[1:]
    if not arguments or arguments[0] not in [*command.commands, "-h", "--help"]:
        arguments = ["open", *arguments]
    try:
        command(arguments, prog_name="gridsim")
    except GridsimError as error:
        print("\n".join(map(output.printable, str(error).split("\n"))), file=sys.stderr)
        sys.exit(2)
