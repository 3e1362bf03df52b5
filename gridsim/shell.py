"""Commands for a person to copy."""

import shlex
import subprocess
import sys
from collections.abc import Mapping


def command_line(*words: object) -> str:
    """Quoted for this system's shell."""
    texts = [*map(str, words)]
    return subprocess.list2cmdline(texts) if sys.platform == "win32" else shlex.join(texts)


def as_options(settings: Mapping[str, object], usual: Mapping[str, object]) -> list[str]:
    """The command-line options that turn `usual` into `settings`."""
    return [as_option(key, value) for key, value in settings.items() if value != usual[key]]


def as_option(key: str, value: object) -> str:
    flag = key.replace("_", "-")
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    return f"--{flag}={'' if value is None else str(value).removesuffix('.0')}"
