"""The file that a student starts from."""

from importlib import resources
from pathlib import Path

from gridsim.files.disk import replacing


def write_starter(path: Path) -> None:
    with replacing(path) as file:
        file.write((resources.files("gridsim.assets") / "templates" / "my_agent.py").read_bytes())
