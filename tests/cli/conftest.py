import json
import sys
from types import SimpleNamespace

import pytest

from gridsim.cli import main


@pytest.fixture
def gridsim(monkeypatch, capsys):
    """Runs a command line. The result has its status, what it printed, and that read as strict JSON."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["gridsim", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        parsed = json.loads(out, parse_constant=pytest.fail) if "--json" in line and out else None
        return SimpleNamespace(status=stop.value.code or 0, out=out, err=err, json=parsed)

    return run
