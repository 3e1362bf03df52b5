"""Levels for tests: from a picture, or at random."""

import numpy as np
from hypothesis import strategies as st
from msgspec.structs import replace

from gridsim.agents import ALGORITHMS
from gridsim.files.level_file import parse_level
from gridsim.world.level import BUILT_IN_TILES, Level
from gridsim.world.schema import Rules, Tile
from gridsim.world.settings import Settings


def level(picture, rules="", tiles="", agent="", more="", policy=""):
    """Rows of `picture`, and keys of the tables, are separated by slashes."""
    picture, rules, tiles, agent = (text.replace("/", "\n") for text in (picture, rules, tiles, agent))
    policy = policy and "policy = '''\n" + policy.replace("/", "\n") + "'''\n"
    return parse_level(f"map = '''\n{picture}'''\n{policy}[rules]\n{rules}\n[tiles]\n{tiles}\n[agent]\n{agent}\n{more}")


@st.composite
def tiles(draw, rows, cols, items):
    then = draw(st.sampled_from([None, None, "end", "restart", "teleport"]))
    tile = Tile(
        start=draw(st.booleans()),
        reward=draw(st.sampled_from([None, -2.0, 0.0, 0.5, 3.0])),
        noise=draw(st.sampled_from([0.0, 0.0, 1.0])),
        then=then,
        to=(draw(st.integers(0, rows - 1)), draw(st.integers(0, cols - 1))) if then == "teleport" else None,
        when=draw(st.sampled_from(["enter", "enter", "leave"])),
        slip=draw(st.sampled_from([None, None, 0.0, 0.5, 1.0])),
        wind=draw(st.sampled_from([(0, 0), (0, 0), (-1, 0), (0, 2), (1, -1), (-9, 9)])),
        door=draw(st.sampled_from([None] * 5 + ["red"] * items)),
    )
    item = draw(st.sampled_from([{}] * 3 + [{"once": True}, {"key": "red"}, {"key": "blue", "once": True}]))
    return replace(tile, **item) if items and not then and tile.when == "enter" else tile


@st.composite
def levels(draw, largest=4, items=True):
    """Any mix of every key."""
    rows, cols = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    legend = BUILT_IN_TILES | {symbol: draw(tiles(rows, cols, items)) for symbol in "ABC"}
    cells = draw(st.lists(st.sampled_from([0, 0, 0, *range(8)]), min_size=rows * cols, max_size=rows * cols))
    rules = Rules(
        step_reward=draw(st.sampled_from([-1.0, 0.0, -0.01, 0.25])),
        bump_reward=draw(st.sampled_from([None, -3.0, 0.0])),
        noise=draw(st.sampled_from([0.0, 0.0, 2.0])),
        slip=draw(st.sampled_from([0.0, 0.0, 0.25])),
        slip_to=draw(st.sampled_from(["sides", "others"])),
        stay=draw(st.booleans()),
    )
    settings = Settings(
        algorithm=draw(st.sampled_from([each.name for each in ALGORITHMS])),
        gamma=0.9,
        epsilon=0.3,
        epsilon_decay=draw(st.sampled_from([1.0, 0.99])),
        alpha_decay=draw(st.sampled_from([1.0, 0.99])),
        epsilon_min=draw(st.sampled_from([0.0, 0.2])),
        epsilon_episodes=draw(st.sampled_from([None, None, 5])),
        alpha_power=draw(st.sampled_from([0.0, 0.0, 0.0, 0.7])),
        exploration=draw(st.sampled_from(["epsilon-greedy"] * 3 + ["softmax"])),
        initial_q=draw(st.sampled_from([0.0, 2.0, "random"])),
        random_starts=draw(st.booleans()),
        max_steps=draw(st.sampled_from([None, 7])),
        seed=draw(st.integers(0, 1000)),
    )
    marks = draw(st.lists(st.integers(0, 2**rules.actions - 1), min_size=rows * cols, max_size=rows * cols))
    policy = draw(st.sampled_from([None, np.array(marks, np.uint8).reshape(rows, cols)]))
    coins = [place for place, number in enumerate(cells) if [*legend.values()][number].once]
    cells = [0 if place in coins[2:] else number for place, number in enumerate(cells)]
    maps = np.array(cells, np.uint16).reshape(1, rows, cols)
    return Level(maps, legend, rules=rules, settings=settings, policy=policy)
