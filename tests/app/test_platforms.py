"""What differs on Windows and macOS, and on other keyboards, as SDL reports it there."""

import ctypes
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pygame
import pytest

from gridsim.app import screen
from gridsim.files.opening import load_level

SHIFT, CTRL = pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL


def press(app, key, scancode, mod=0):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        app.post(kind, key=ord(key) if isinstance(key, str) else key, scancode=scancode, mod=mod, unicode="")


@pytest.mark.parametrize(
    ("key", "position"),
    [
        ("/", pygame.KSCAN_SLASH),
        ("ß", pygame.KSCAN_MINUS),
        (",", pygame.KSCAN_M),
        ("'", pygame.KSCAN_MINUS),
        ("+", pygame.KSCAN_MINUS),
    ],
    ids=["English", "German", "French", "Spanish", "Nordic"],
)
def test_the_question_mark(app, key, position):
    press(app, key, position, SHIFT)
    assert "Straight line" in app.text


def test_a_russian_keyboard_undoes_and_saves(room):
    room.click((1, 1))
    press(room, "я", pygame.KSCAN_Z, CTRL)
    press(room, "ы", pygame.KSCAN_S, CTRL)
    assert "#" not in room.map and "Save the level" in room.text


def test_letters_follow_the_layout_and_french_digits_their_place(app):
    press(app, "z", pygame.KSCAN_Y)
    press(app, "(", pygame.KSCAN_5)
    press(app, "-", pygame.KSCAN_6)
    assert (app.state.view.camera.cell_size > 0, app.state.tools.tool, app.state.speed.chosen) == (True, "goal", 8)


def test_the_number_pad(open_app):
    app = open_app("corridor")
    press(app, pygame.K_KP6, pygame.KSCAN_KP_6)
    press(app, pygame.K_KP_PLUS, pygame.KSCAN_KP_PLUS)
    app.click("run-to", "menu:mode:ask")
    press(app, pygame.K_KP0, pygame.KSCAN_KP_0)
    press(app, pygame.K_KP_ENTER, pygame.KSCAN_KP_ENTER)
    assert (app.state.tools.tool, app.state.speed.chosen) == ("pit", 30) and "0 is right" in app.text


def test_at_150_percent_the_window_fits_a_1080p_screen(monkeypatch):
    window = mock.Mock(size=(1000, 600), get_surface=lambda: pygame.Surface((1500, 900)))
    monkeypatch.setattr(screen, "sys", mock.Mock(platform="win32"))
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    screen.fit(window, (1440, 900))
    assert (window.size, window.position) == ((1280, 640), (0, 32))


@pytest.mark.parametrize("keys", [["ctrl+c"], ["ctrl+v"], ["ctrl+s", "ctrl+c"], ["ctrl+s", "ctrl+v"]])
def test_a_busy_clipboard_is_explained(app, monkeypatch, keys):
    for name in ("get_text", "put_text"):
        monkeypatch.setattr(pygame.scrap, name, mock.Mock(side_effect=pygame.error("Couldn't open clipboard")))
    app.press(*keys)
    assert "Another program is using the clipboard" in app.text


def test_the_file_dialog_leaves_out_hidden_files_and_has_the_drives(app):
    for name in ("seen.toml", ".unseen.toml", "flagged.toml"):
        Path(name).touch()
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetFileAttributesW("flagged.toml", 2)
    app.click("menu", "menu:open")
    assert "seen.toml" in app.text and "unseen" not in app.text
    assert sys.platform != "win32" or (" C: " in app.text and "flagged" not in app.text)


@pytest.fixture
def mac(monkeypatch):
    for module in ("command", "actions.pointer"):
        monkeypatch.setattr(f"gridsim.app.{module}.sys", mock.Mock(platform="darwin"))


def test_on_a_mac_two_fingers_pan_ctrl_click_erases_and_present_has_its_own_key(open_app, mac):
    app = open_app("labyrinth")
    app.drag((0, 0), holding="ctrl")
    app.press("z", "z")
    before = app.viewport
    app.wheel((3, 3), -2, across=3)
    view = app.viewport
    assert view.size == before.size and view.centre[0] > before.centre[0] and view.centre[1] > before.centre[1]
    app.click("menu")
    assert "⌘P" in app.text and "F11" not in app.text
    app.press("escape", "ctrl+p")
    assert app.state.appearance.presenting and app.map.startswith(".#")


def test_macos_names_chinese_with_its_script(open_app, monkeypatch):
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: [{"language": "zh-Hans", "country": "CN"}])
    assert "学习率" in open_app().text


def test_a_composition_shows_keeps_its_keys_and_is_placed_in_points(app, monkeypatch):
    monkeypatch.setattr(pygame.key, "set_text_input_rect", placed := mock.Mock())
    app.click("settings", "tab:world")
    app.ui.typing.density = 2
    app.ui.activate(field := app.ui.regions["name"])
    app.post(pygame.TEXTEDITING, text="mi'gong", start=7, length=0)
    app.press("return")
    assert "mi'gong" in app.text and placed.call_args.args[0][0] == round(field.rect.x / 2)
    app.type("迷宫")
    assert app.level.name == "迷宫" and "mi'gong" not in app.text


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_file_name_that_is_not_utf_8(open_app):
    name = os.fsdecode("迷宫.toml".encode("gbk"))
    Path(name).write_text("map = 'S..G'")
    app = open_app(name)
    app.click((0, 1), "menu", "menu:save", "menu", "menu:open")
    assert "迷宫.toml" in app.text and app.window.frame.title == "迷宫 - gridsim"
    app.press("escape", "escape")
    app.click("menu", "menu:export", "menu:command", "levels", "recent:0")
    assert load_level(name).tile_at((0, 1)).wall and app.map == "S#.G"


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's figure for peak memory")
def test_opening_levels_and_compare_again_and_again_takes_no_more_memory():
    script = """
import pathlib, re
from tests.app.driver import Driver
with Driver() as app:
    for turn in range(30):
        app.click("levels", "level:" + ["corridor", "morvan"][turn % 2], "workspace:compare", "workspace:learn")
print(re.search(r"VmHWM:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    assert int(subprocess.check_output([sys.executable, "-c", script], env=environment)) < 350 * 1024
