"""The zip that GRIDSIM_ZIP names, unpacked as a user might. One for Windows runs under Wine."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.app.screen import virtual_screen

ZIP = os.environ.get("GRIDSIM_ZIP") and Path(os.environ["GRIDSIM_ZIP"]).absolute()


class BuiltApp:
    """With a home of its own, and no Python on its path."""

    def __init__(self, folder, home, screen):
        self.folder, self.screen, self.documents, self.data = folder, screen, home / "Documents", home / "gridsim"
        self.documents.mkdir()
        self.under_wine = (folder / "gridsim.exe").exists()
        self.window = ["wine", folder / "gridsim.exe"] if self.under_wine else [folder / "gridsim"]
        self.console = ["wine", folder / "gridsim.com"] if self.under_wine else self.window
        wine = {key: os.environ[key] for key in ("WINEPREFIX", "WINEDEBUG", "WINEDLLOVERRIDES") if key in os.environ}
        self.environment = wine | {
            "DISPLAY": screen.environment["DISPLAY"],
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "HOME": str(home),
            **{f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "STATE")},
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": f"Z:{home}",
            "WIN_PD_OVERRIDE_PERSONAL": f"Z:{self.documents}",
        }

    def run(self, *words, status=0):
        """What the command prints."""
        done = subprocess.run(
            [*self.console, *words], env=self.environment, input="", capture_output=True, encoding="utf-8", timeout=300
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout


def _contents(folder):
    return {path: (path.lstat().st_size, path.lstat().st_mtime_ns) for path in (folder, *folder.rglob("*"))}


@pytest.fixture(scope="session")
def archive():
    return ZIP or pytest.skip("needs GRIDSIM_ZIP, from `python -m bundle`")


@pytest.fixture(scope="session")
def unpacked(archive, tmp_path_factory):
    place = tmp_path_factory.mktemp("app") / "我的 程序"
    subprocess.run(["unzip", "-q", archive, "-d", place], check=True)
    subprocess.run(["chmod", "-R", "a-w", place], check=True)
    yield place / "gridsim"
    subprocess.run(["chmod", "-R", "u+w", place], check=True)
    subprocess.run(["rm", "-r", place], check=True)


@pytest.fixture
def built(unpacked, tmp_path):
    """Permissions do not stop root, so it must also be seen to have written nothing in its folder."""
    before = _contents(unpacked)
    (home := tmp_path / "王老师").mkdir()
    with virtual_screen() as screen:
        app = BuiltApp(unpacked, home, screen)
        yield app
        if app.under_wine:  # its desktop is tied to this screen
            for option in ("--kill", "--wait"):
                subprocess.run(["wineserver", option], env=app.environment, timeout=120)
    assert _contents(unpacked) == before
