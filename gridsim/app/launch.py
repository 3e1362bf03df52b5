"""Starts pygame and opens the window."""

import os
import sys
from pathlib import Path

import pygame

from gridsim.app.actions import appearance, documents, lessons, students
from gridsim.app.runtime.memory import give_freed_memory_back, spare_modules_from_collection
from gridsim.app.state.app import App
from gridsim.app.state.document import Document
from gridsim.app.state.playback import Playback
from gridsim.app.state.session import Session
from gridsim.app.state.view import Appearance, View
from gridsim.app.window import Window
from gridsim.errors import GridsimError
from gridsim.files.gallery import LEVEL_IDS
from gridsim.files.imports import DoubtfulMaze, UnclearPicture
from gridsim.files.opening import IsALesson, open_any
from gridsim.files.preferences import Preferences, load_preferences
from gridsim.i18n import _, set_language
from gridsim.lessons.lesson_file import load_lesson
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline


def open_window(
    name: str | None,
    scale: float | None = None,
    size: tuple[int, int] | None = None,
    agent: Path | None = None,
    language: str | None = None,
) -> Window:
    spare_modules_from_collection()  # before there is any run, which would then never be freed
    try:
        preferences, trouble = load_preferences(), ""
    except GridsimError as error:
        preferences, trouble = Preferences(), str(error)
    set_language(language or preferences.language or appearance.system_language())
    chosen, name = name is not None, name or "welcome"
    opened, doubt, lesson = None, None, None
    try:
        opened = open_any(name)
    except (DoubtfulMaze, UnclearPicture) as error:
        doubt = error
    except IsALesson:
        lesson = load_lesson(name)
    if opened is None:
        opened, name = open_any("welcome"), "welcome"
    level, recognised, saved_run = opened
    timeline = saved_run or Timeline(Run(level))
    _start_pygame()
    give_freed_memory_back()

    origin = name if name in LEVEL_IDS else Path(name).absolute()
    document = Document(timeline.span.last_level, origin, imported=bool(recognised), chosen=chosen)
    page = "step" if preferences.page == "cell" else preferences.page  # no cell is chosen yet
    view = View(page=page, side_panel=preferences.side_panel, large_charts=preferences.large_charts)
    app = App(Session(document, timeline, None, Playback()), preferences, view, Appearance(preferences.dark))
    documents.introduce(app, timeline.replays_from, recognised)
    window = Window(app, scale, size)
    if agent:
        students.load(app, agent)
    elif lesson:
        lessons.begin(app, lesson)
    if doubt:
        documents.preview(app, doubt, doubt.source and doubt.source.absolute())
    if trouble:
        app.layers.say(trouble, problem=True)
    window.autosave.offer_what_was_left(app)
    return window


def _start_pygame() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # real pixels on Windows, as on macOS
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "gridsim"
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    # SDL would put a software frame through OpenGL, which is only slower where X11 can show it directly.
    if sys.platform == "linux" and "WAYLAND_DISPLAY" not in os.environ:
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise GridsimError(_("Cannot open a window: {cause}.").format(cause=error)) from None
    if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise GridsimError(_("There is no screen to open a window on. `gridsim train` works without one."))
    pygame.font.init()
    # The learner needs the interpreter for a moment between slices, and must not wait 5 ms for it each time.
    sys.setswitchinterval(0.0005)


def launch(name: str | None, scale: float | None, agent: Path | None, language: str | None) -> None:
    window = open_window(name, scale, agent=agent, language=language)
    try:
        window.run()
    finally:
        window.close()
