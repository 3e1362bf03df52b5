"""The system's clipboard, which another program may be holding."""

import contextlib
from collections.abc import Iterator

import pygame

from gridsim.errors import GridsimError
from gridsim.i18n import _


@contextlib.contextmanager
def in_use() -> Iterator[None]:
    try:
        yield
    except pygame.error:
        raise GridsimError(_("Another program is using the clipboard. Try again in a moment.")) from None


def get_text() -> str:
    with in_use():
        return pygame.scrap.get_text()


def put_text(text: str) -> None:
    with in_use():
        pygame.scrap.put_text(text.encode(errors="replace").decode().replace("\0", ""))
