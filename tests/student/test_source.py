import json
from pathlib import Path

import pytest

from gridsim.errors import GridsimError
from gridsim.student.source import Source

PATH = Path("work.ipynb")


def test_a_notebook_nested_too_deeply_gets_a_message():
    PATH.write_text('{"metadata": ' + "[" * 90_000)
    with pytest.raises(GridsimError, match="not a Jupyter notebook"):
        Source(PATH)


def test_a_cell_too_complex_to_parse_is_still_read():
    code = "x = " + "-" * 9000 + "1"
    PATH.write_text(json.dumps({"cells": [{"cell_type": "code", "source": code}]}))
    assert Source(PATH).lines == [code]
