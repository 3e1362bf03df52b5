import pytest

from gridsim.errors import GridsimError
from gridsim.files.imports import DoubtfulMaze, build_level
from gridsim.files.imports.text import read_text
from gridsim.files.level_writer import format_level
from gridsim.files.map_text import format_map
from gridsim.files.opening import level_from_text, load_level
from gridsim.world.routes import moves_to_goal
from gridsim.world.schema import Tile
from gridsim.world.transitions import build_world

REWARDS = "[[-0.04, -0.04, 5], [-0.04, None, -2], [-0.04, -0.5, -0.04]]"


def picture(level):
    return "/".join(format_map(level).replace(" ", "").split())


def test_each_meaning():
    level = level_from_text("abcd\nefgg", "a=start,b=floor,c=wall,d=goal,e=pit,f=cliff,g=-0.5")
    assert [level.tile_at(divmod(place, 4)) for place in range(7)] == [
        Tile(start=True),
        Tile(),
        Tile(wall=True),
        Tile(reward=1, then="end"),
        Tile(reward=-1, then="end"),
        Tile(reward=-1, then="restart"),
        Tile(reward=-0.5),
    ]
    assert level_from_text(format_level(level)).same_world(level)


def test_symbols_left_out_keep_their_usual_meaning_and_codes_are_no_amounts():
    assert picture(level_from_text("2,0,1\n4,0,7", {4: "pit", 7: "goal", 8: "wall"})) == "S.#/X.G"


def test_a_symbol_that_is_still_unknown_is_asked_about_with_the_legend_kept():
    with pytest.raises(DoubtfulMaze, match="unknown symbol '7'") as asked:
        level_from_text("2,0,1\n4,0,7", "4=cliff")
    assert (asked.value.maze.guess["4"], asked.value.maze.guess["7"]) == ("cliff", "goal")


def test_a_table_of_rewards_keeps_its_amounts():
    level = level_from_text(REWARDS, "5=goal,-2=pit", start=(2, 0))
    assert [level.tile_at(cell) for cell in [(0, 0), (0, 2), (1, 1), (1, 2), (2, 0), (2, 1)]] == [
        Tile(),
        Tile(reward=5, then="end"),
        Tile(wall=True),
        Tile(reward=-2, then="end"),
        Tile(start=True),
        Tile(reward=-0.5),
    ]
    assert level.rules.step_reward == -0.04 and level_from_text(format_level(level)).same_world(level)


def test_a_table_of_rewards_needs_an_ending_and_a_placed_goal_is_one():
    with pytest.raises(DoubtfulMaze):
        level_from_text(REWARDS, "None=wall", start=(0, 0))
    assert level_from_text(REWARDS, goal=(0, 2)).tile_at((0, 2)) == Tile(reward=5, then="end")


def test_a_goal_that_pays_nothing_is_still_a_goal():
    world = build_world(level_from_text("-1 -1 -1\n-1 -1 0", "0=goal", start=(0, 0)))
    assert moves_to_goal(world) == 3
    assert world.reward[2].tolist() == [-1, -1, 0, -1]  # above the goal: two bumps, the goal, and a step


@pytest.mark.parametrize(
    ("text", "places", "expected"),
    [
        ("S..\n..G", {"start": (1, 0), "goal": (0, 2)}, "..G/S.."),
        ("S..\n..G", {"goal": (0, 1)}, "SG./..."),
        ("#.#\n#.#\n#.#", {"start": (2, 1)}, "#G#/#.#/#S#"),
    ],
)
def test_a_placed_start_or_goal_replaces_the_files_own(text, places, expected):
    assert picture(level_from_text(text, **places)) == expected


def test_a_preview_is_built_from_any_choice():
    maze = read_text("ww\n-?")
    assert picture(build_level(maze, {"w": "wall", "-": "wall", "?": "wall"}, start=(0, 0))) == "S#/##"
    assert picture(build_level(maze, maze.guess)) == picture(build_level(maze, {}))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": (0, 1)}, r"Row 0, column 1 is a wall \(1\)"),
        ({"goal": (2, 0)}, "outside the maze of 2 × 3"),
        ({"goal": (-1, 0)}, "outside the maze"),
        ({"goal": "0,0"}, "not a cell"),
        ({"start": (0, 0), "goal": (0, 0)}, "different cells"),
        ({"legend": "l=floor"}, "names l, which is not in this maze. Its symbols are: 0 1"),
        ({"legend": "0=wall"}, "every cell is a wall"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(GridsimError, match=message):
        level_from_text("0,1,0\n0,0,0", **options)


def test_a_level_takes_no_legend():
    with pytest.raises(GridsimError, match="already a gridsim level"):
        load_level("cliff", legend="C=pit")
