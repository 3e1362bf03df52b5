"""Language, theme and size: chosen in the window, and remembered."""

import re
from pathlib import Path

import pygame

from gridsim import i18n
from gridsim.app.state.app import App
from gridsim.draw.theme import Theme, theme_for
from gridsim.errors import GridsimError
from gridsim.files.preferences import update_preferences

SCALES = (1.0, 1.25, 1.5, 1.75, 2.0)


def remember(app: App, opened: Path | None = None, **changes: object) -> None:
    try:
        app.preferences = update_preferences(opened, **changes)
    except GridsimError as error:
        app.layers.say(str(error), problem=True)


def system_language() -> str:
    """macOS names the script too, as in zh-Hans."""
    spoken = (re.split("[-_]", locale["language"])[0].lower() for locale in pygame.system.get_pref_locales())
    return next((code for code in spoken if code in i18n.LANGUAGES), "en")


def set_language(app: App, code: str) -> None:
    i18n.set_language(code)
    app.layers.clear_message()
    remember(app, language=code)


def set_scale(app: App, scale: float) -> None:
    app.appearance.scale = scale
    remember(app, scale=scale)


def theme_of(app: App) -> Theme:
    return theme_for(dark=app.appearance.dark, presenting=app.appearance.presenting)


def toggle_theme(app: App) -> None:
    app.appearance.dark = not app.appearance.dark
    remember(app, dark=app.appearance.dark)


def toggle_presenting(app: App) -> None:
    app.appearance.presenting = not app.appearance.presenting
    if not app.lesson:
        app.tools.put_down()
        app.tools.armed = False


def toggle_frame_times(app: App) -> None:
    app.appearance.shows_frame_times = not app.appearance.shows_frame_times
