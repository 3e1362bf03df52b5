import json
from pathlib import Path

import pytest

from gridsim.errors import GridsimError
from gridsim.student.source import Source, is_own

PATH = Path("work.ipynb")


def test_a_notebook_nested_too_deeply_gets_a_message():
    PATH.write_text('{"metadata": ' + "[" * 90_000)
    with pytest.raises(GridsimError, match="not a Jupyter notebook"):
        Source(PATH)


def test_a_cell_too_complex_to_parse_is_still_read():
    code = "x = " + "-" * 9000 + "1"
    PATH.write_text(json.dumps({"cells": [{"cell_type": "code", "source": code}]}))
    assert Source(PATH).lines == [code]


def test_a_package_installed_in_their_home_folder_is_not_their_code(tmp_path):
    main, helper = tmp_path / "Desktop/agent.py", tmp_path / "Desktop/helper.py"
    library = tmp_path / ".local/lib/python3.12/site-packages/pandas/frame.py"
    for path in (main, helper, library):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    assert [is_own(str(path), main) for path in (main, helper, library)] == [True, True, False]
