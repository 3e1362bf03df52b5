"""The commands, and the one place where bad input becomes a message and exit status 2."""

import contextlib
import errno
import io
import multiprocessing
import os
import sys
from typing import Annotated, NoReturn

import typer

from gridsim.cli import json_output, make, printing
from gridsim.cli.check import check
from gridsim.cli.compare import compare
from gridsim.cli.lessons import lessons
from gridsim.cli.options import AgentPath, AsJson, Language
from gridsim.cli.plan import plan
from gridsim.cli.render import render
from gridsim.cli.solve import solve
from gridsim.cli.train import train
from gridsim.cli.worksheet import worksheet
from gridsim.errors import GridsimError
from gridsim.files.gallery import LEVEL_IDS, built_in

_STREAM_ERRORS = (errno.ENOSPC, errno.EPIPE, errno.EINVAL, errno.EBADF, errno.EIO, errno.EFBIG)

app = typer.Typer(
    help="Draw a maze and watch an agent learn it. With no command, or with just a level, opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "token_normalize_func": lambda word: word.replace("_", "-"),
    },
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        print(f"gridsim {metadata.version('gridsim')}")
        raise typer.Exit


@app.callback()
def _common_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command("open")
def open_window(
    name: Annotated[
        str | None,
        typer.Argument(metavar="LEVEL", help="A built-in level or lesson, a maze, a lesson file or a saved run."),
    ] = None,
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
        json_output.print_json(
            {"levels": [{"id": key, "name": each.name, "about": each.about} for key, each in listed.items()]}
        )
        return
    for level_id, level in listed.items():
        print(f"{level_id:<18}{level.shape[0]:>3} × {level.shape[1]:<4}{level.name}")


for each in (lessons, train, solve, plan, compare, check, render, worksheet, make.convert, make.maze, make.new_agent):
    app.command()(each)


def main() -> None:
    multiprocessing.freeze_support()
    _prepare_streams()
    command = typer.main.get_group(app)
    arguments = sys.argv[1:]
    if not arguments or arguments[0] not in [*command.commands, "-h", "--help", "--version"]:
        arguments = ["open", *arguments]
    try:
        try:
            command(arguments, prog_name="gridsim")
        finally:
            sys.stdout.flush()
    except GridsimError as error:
        _fail(str(error))
    except OSError as error:
        if error.filename or error.errno not in _STREAM_ERRORS:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it exits
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the reader has gone, as `head` does; Windows says EINVAL
            sys.exit(1)
        _fail(f"Cannot write to standard output: {error.strerror}.")


def _prepare_streams() -> None:
    """Both in UTF-8, also when piped on Windows. One that is closed, as without a console, leads nowhere."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _fail(message: str) -> NoReturn:
    with contextlib.suppress(OSError):
        print("\n".join(map(printing.printable, message.split("\n"))), file=sys.stderr, flush=True)
    sys.exit(2)
