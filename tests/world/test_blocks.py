from hypothesis import given
from hypothesis import strategies as st

from gridsim.world import blocks
from gridsim.world.blocks import Region
from gridsim.world.schema import Tile
from tests.worlds import level, levels


@given(levels(), st.sampled_from([0, 1]))
def test_flipping_twice_changes_nothing(level, axis):
    block = blocks.copy(level, Region(0, 0, *level.shape))
    assert blocks.paste(level, blocks.flip(blocks.flip(block, axis), axis), (0, 0)).same_world(level)


def test_wind_and_portals_are_flipped_and_moved_with_their_block():
    before = level("PW../....", tiles='P = {then = "teleport", to = [0, 1]}/W = {wind = [0, 1]}')
    after = blocks.paste(before, blocks.flip(blocks.copy(before, Region(0, 0, 1, 2)), 1), (1, 2))
    assert [after.tile_at((1, col)) for col in (2, 3)] == [Tile(wind=(0, -1)), Tile(then="teleport", to=(1, 2))]
