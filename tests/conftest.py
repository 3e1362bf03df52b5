import os

import pytest
from hypothesis import settings

from gridsim.i18n import set_language

os.environ.update(SDL_VIDEODRIVER="dummy", LANG="en_US.UTF-8", LANGUAGE="en")
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_folders(tmp_path, tmp_path_factory, monkeypatch):
    """Tests work in an empty folder, away from the files of whoever runs them."""
    monkeypatch.chdir(tmp_path)
    home = tmp_path_factory.mktemp("home")
    for kind in ("config", "state"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(home / kind))
        monkeypatch.setattr(f"platformdirs.user_{kind}_path", lambda name, kind=kind, **options: home / kind / name)
    yield
    set_language("en")
