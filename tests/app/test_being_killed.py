"""Two real processes save and export over the same files, and are killed in the middle of that."""

import subprocess
import sys
import time
from pathlib import Path

import platformdirs
from PIL import Image

from gridsim.files.opening import open_any
from gridsim.files.preferences import load_preferences
from gridsim.lessons.progress import load_progress

SAVING_FOR_EVER = """
import sys, pathlib, platformdirs
sys.path.insert(0, sys.argv[1])
platformdirs.user_config_path = lambda *names, **options: pathlib.Path(sys.argv[2])
platformdirs.user_state_path = lambda *names, **options: pathlib.Path(sys.argv[3])
from tests.app.driver import Driver

def save_as(name):
    app.type(name)
    if "answer:replace" in app.ui.regions:
        app.click("answer:replace")
    app.state.layers.dialogs.clear()  # on Windows, the other one may have had the file open

app = Driver("four-rooms")
app.click((2, 2))
while True:
    app.press("e", "ctrl+r")
    save_as("work")
    app.press("ctrl+shift+s")
    save_as("maze")
    app.press("ctrl+e")
    app.click("menu:board", "answer:ok")
    save_as("board")
    app.click("lessons", "lesson:tour", "show-me", "leave-lesson")
    print("saved", flush=True)
"""


def test_every_file_is_whole_and_the_work_is_offered_back(open_app):
    folders = (
        Path(__file__).parents[2],
        platformdirs.user_config_path("gridsim"),
        platformdirs.user_state_path("gridsim"),
    )
    command = [sys.executable, "-c", SAVING_FOR_EVER, *map(str, folders)]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _window in range(2)]
    try:
        for window in both:
            assert any(line == "saved\n" for line in window.stdout)
        time.sleep(0.3)
        assert [window.poll() for window in both] == [None, None]
    finally:
        for window in both:
            window.kill()
            window.communicate()

    assert open_any("work.run").saved_run.last_step and open_any("maze.toml").level.tile_at((2, 2)).wall
    with Image.open("board.png") as picture:
        picture.load()
    assert load_preferences().toured and load_progress().lessons["tour"].results
    app = open_app()
    app.click("answer:restore")
    assert app.level.tile_at((2, 2)).wall
