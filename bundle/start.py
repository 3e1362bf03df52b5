"""The app's entry point: what a program needs that may be started with no terminal, and without Python's `site`."""

import contextlib
import io
import multiprocessing
import os
import site
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs


def leave_the_apps_folder() -> None:
    """A double click starts it in its own folder, or in / on macOS. Neither is a place to save work in."""
    here = Path.cwd()
    if not sys.argv[1:] and here in (Path(sys.executable).parent, Path(here.anchor)):
        documents = platformdirs.user_documents_path()
        os.chdir(documents if documents.is_dir() else Path.home())


@contextlib.contextmanager
def errors_in_a_box() -> Iterator[None]:
    """With no console, a bad file dropped on the icon would otherwise seem to do nothing."""
    sys.stderr = printed = io.StringIO()
    try:
        yield
    except SystemExit as ended:
        if ended.code and printed.getvalue():
            import pygame

            pygame.display.message_box("gridsim", printed.getvalue(), "error")
        raise


if __name__ == "__main__":
    site.setquit()  # students' code calls exit() and quit()
    multiprocessing.freeze_support()  # a child process goes no further

    from gridsim.cli import main

    leave_the_apps_folder()
    with contextlib.nullcontext() if sys.stderr else errors_in_a_box():
        main()
