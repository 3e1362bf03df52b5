"""Other people's maze files. What a file holds decides its format, not what it is called."""

from gridsim.files.imports.building import build_level
from gridsim.files.imports.errors import DoubtfulMaze, UnclearPicture
from gridsim.files.imports.maze import MEANINGS, Meaning, ParsedMaze
from gridsim.files.imports.picture import read_picture

__all__ = ["MEANINGS", "DoubtfulMaze", "Meaning", "ParsedMaze", "UnclearPicture", "build_level", "read_picture"]
