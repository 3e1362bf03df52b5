import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim.errors import GridsimError
from gridsim.files.imports import MEANINGS
from gridsim.files.imports.legend import format_legend, parse_legend
from gridsim.files.imports.symbols import spelled


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1.=floor, 0.0 = Wall,", {"1": "floor", "0": "wall"}),
        ("-1=pit;+5=2.5", {"-1": "pit", "5": 2.5}),
        (" =floor,,=wall,==goal", {"space": "floor", "comma": "wall", "equals": "goal"}),
        ("' '=floor,'#'=wall", {"space": "floor", "#": "wall"}),
        ("W=wall", {"w": "wall"}),
        ("a=start,A=goal", {"a": "start", "A": "goal"}),
        ("black=wall,ff0000=pit,white=floor", {"#000000": "wall", "#FF0000": "pit", "space": "floor"}),
        ({1.0: "floor", None: "wall", " ": -1, False: "pit"}, {"1": "floor", "None": "wall", "space": -1, "0": "pit"}),
    ],
)
def test_ways_to_write_it(typed, expected):
    assert parse_legend(typed, expected.keys()) == expected


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1=floor,0", "cannot be read at '0'"),
        ("1:floor", "cannot be read"),
        ("1=lava", "1 is 'lava', but it must be a number or one of: wall, floor"),
        ("1=inf", "must be a number"),
        ("1=wall,1.0=floor", "two meanings"),
    ],
)
def test_faults_are_named(typed, message):
    with pytest.raises(GridsimError, match=message):
        parse_legend(typed, ["0", "1"])


@given(st.dictionaries(st.text(max_size=3).map(spelled), st.sampled_from([*MEANINGS, -0.04, 10.0])))
def test_any_symbols_survive_being_written_in_double_quotes(legend):
    written = format_legend(legend)
    assert parse_legend(written, legend.keys()) == legend and not set(written) & set('"$`\\!\n')


@given(st.text("01=,; '\"#wal.-", max_size=14))
def test_any_text_gives_a_legend_or_a_message(typed):
    with contextlib.suppress(GridsimError):
        assert all(each in MEANINGS or isinstance(each, float) for each in parse_legend(typed, ["#000000"]).values())
