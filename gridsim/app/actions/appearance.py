"""Language, theme and size: chosen in the window, and remembered."""

import re
from dataclasses import replace
from functools import partial

import pygame

from gridsim import i18n
from gridsim.app.dialogs.menu import Item
from gridsim.app.model.bench import Bench
from gridsim.draw.theme import DARK, LIGHT, TINY

SCALES = (1.0, 1.25, 1.5, 1.75, 2.0)


def system_language() -> str:
    """macOS names the script too, as in zh-Hans."""
    spoken = (re.split("[-_]", locale["language"])[0].lower() for locale in pygame.system.get_pref_locales())
    return next((code for code in spoken if code in i18n.LANGUAGES), "en")


def language_items(bench: Bench) -> list[Item | str]:
    def choose(code: str) -> None:
        i18n.set_language(code)
        bench.toast = None
        bench.remember(language=code)

    return [
        Item(code, name, partial(choose, code), "check" * (code == i18n.language()))
        for code, name in i18n.LANGUAGES.items()
    ]


def scale_items(bench: Bench) -> list[Item | str]:
    def choose(scale: float) -> None:
        bench.scale = scale
        bench.remember(scale=scale)

    return [
        Item(f"scale:{scale:g}", f"{scale:.0%}", partial(choose, scale), "check" * (scale == bench.scale))
        for scale in SCALES
    ]


def set_look(bench: Bench, *, dark: bool, presenting: bool) -> None:
    bench.dark, bench.presenting = dark, presenting
    bench.theme = replace(DARK if dark else LIGHT, least_text=TINY.size if presenting else 0)


def toggle_theme(bench: Bench) -> None:
    set_look(bench, dark=not bench.dark, presenting=bench.presenting)
    bench.remember(dark=bench.dark)


def toggle_presenting(bench: Bench) -> None:
    bench.compare(False)
    set_look(bench, dark=bench.dark, presenting=not bench.presenting)
