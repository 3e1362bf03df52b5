import csv
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gridsim.files.opening import level_from_text
from gridsim.files.tables import save_q_table
from gridsim.runs.run import Run


@given(st.lists(st.floats() | st.sampled_from([math.inf, -math.inf, math.nan]), min_size=12, max_size=12))
def test_a_q_table_is_read_back_exactly(numbers):
    q = np.reshape(numbers, (3, 4))
    save_q_table(replace(Run(level_from_text('map = "S # G"')).snapshot(), q=q), Path("q.csv"))
    data = Path("q.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfrow,col,up,right,down,left,visits\r\n") and data.count(b"\r\n") == 3
    _header, *rows = csv.reader(data.decode("utf-8-sig").splitlines())
    assert [(*row[:2], row[-1]) for row in rows] == [("0", "0", "0"), ("0", "2", "0")]
    np.testing.assert_array_equal([[float(each) for each in row[2:-1]] for row in rows], q[::2])
