import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim.errors import GridsimError
from gridsim.files.map_text import format_map
from gridsim.world import edits
from gridsim.world.level import FLOOR, WALL
from tests.worlds import level

cells = st.tuples(st.integers(-20, 20), st.integers(-20, 20))


@given(cells, cells)
def test_a_line_has_no_gap_and_no_detour(first, last):
    line = edits.line(first, last)
    assert (line[0], line[-1]) == (first, last)
    assert len(line) == abs(first[0] - last[0]) + abs(first[1] - last[1]) + 1
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in itertools.pairwise(line))


def test_painting_leaves_the_old_level_alone_and_ignores_cells_outside():
    before = edits.blank(2, 2)
    after = edits.paint(before, [(0, 1), (-1, 0), (5, 5)], WALL)
    assert (format_map(before), format_map(after)) == ("S .\n. G\n", "S #\n. G\n")


def test_resizing_keeps_the_top_left_and_closes_portals_to_nowhere():
    portal = level("SP./..G", tiles='P = {then = "teleport", to = [1, 2]}')
    assert format_map(edits.resize(portal, 3, 4)) == "S P . .\n. . G .\n. . . .\n"
    assert edits.resize(portal, 1, 2).tile_at((0, 1)) == FLOOR


@pytest.mark.parametrize("size", [(0, 3), (3, 1025)])
def test_sizes_out_of_range_are_refused(size):
    with pytest.raises(GridsimError, match="1 to 1024"):
        edits.blank(*size)
