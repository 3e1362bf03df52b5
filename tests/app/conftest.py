import pygame
import pytest

from tests.app.driver import Driver


@pytest.fixture
def open_app():
    opened = []

    def open_one(*arguments, **options):
        opened.append(Driver(*arguments, **options))
        return opened[-1]

    yield open_one
    for driver in opened:
        driver.window.close()


@pytest.fixture
def app(open_app):
    return open_app()


@pytest.fixture
def room(app):
    """A new maze of 3 × 5."""
    app.click("menu", "menu:new")
    app.post(pygame.TEXTINPUT, text="3")
    app.type("5", into="cols")
    return app
