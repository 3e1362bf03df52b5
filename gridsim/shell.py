"""Commands for a person to copy."""

import shlex
import subprocess
import sys


def command_line(*words: object) -> str:
    """Quoted for this system's shell."""
    texts = [*map(str, words)]
    return subprocess.list2cmdline(texts) if sys.platform == "win32" else shlex.join(texts)
