"""Files that open only once a person has confirmed or corrected a guess."""

import itertools
import os
from pathlib import Path

from PIL import Image

from gridsim.errors import GridsimError
from gridsim.files.imports.legend import format_legend
from gridsim.files.imports.maze import ParsedMaze
from gridsim.i18n import _
from gridsim.shell import command_line

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""
_MOST_LISTED = 30


class AmbiguousFile(GridsimError):
    """Its message ends with the command that accepts the guess. Callers add `source`, `target` and `options`."""

    def __init__(self, cause: str, options: list[str]) -> None:
        super().__init__(cause)
        self.options = options
        self.source: Path | None = None
        self.target: Path | None = None

    def __str__(self) -> str:
        files = [self.source, self.target or _unused_name(self.source)] if self.source else ["FILE", "OUT.toml"]
        command = " ".join(["gridsim convert", *map(_quoted, files), *self.options])
        advice = _("If this guess is right, run it. If not, change it first:")
        return f"{f'{self.source.name}: ' if self.source else ''}{self.args[0]}\n{advice}\n  {command}"


class DoubtfulMaze(AmbiguousFile):
    """It is not certain what the symbols mean."""

    def __init__(self, maze: ParsedMaze) -> None:
        listed = list(maze.counts.items())[:_MOST_LISTED]
        width, more = max(len(symbol) for symbol, _count in listed), len(maze.counts) > _MOST_LISTED
        table = [f"  {symbol:<{width}}  {count}" for symbol, count in listed] + ["  ..."] * more
        named = {symbol: each for symbol, each in maze.guess.items() if each != maze.amounts.get(symbol)}
        super().__init__(
            "\n".join([maze.doubt, _("Its symbols, and how many cells have each:"), *table]),
            [f'--legend "{format_legend(named)}"'],
        )
        self.maze = maze


class UnclearPicture(AmbiguousFile):
    """It is not certain which part of the picture is the maze."""

    def __init__(self, cause: str, image: Image.Image, crop: Box | None) -> None:
        super().__init__(cause, [f"--crop {','.join(map(str, crop))}"] if crop else [])
        self.image, self.crop = image, crop

    def __str__(self) -> str:
        if self.crop:
            return super().__str__()
        return f"{self.source.name}: {self.args[0]}" if self.source else str(self.args[0])


def _unused_name(source: Path) -> Path:
    names = (Path(f"{source.stem}{f'-{number}' if number > 1 else ''}.toml") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def _quoted(path: Path | str) -> str:
    return command_line(os.path.join(".", path) if str(path).startswith("-") else path)
