import json
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pandas
import pytest

import gridsim
from gridsim.errors import GridsimError
from gridsim.files.gallery import built_in
from gridsim.files.run_file import load_run, save_run
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.world import edits
from gridsim.world.items import Item
from gridsim.world.level import FLOOR
from gridsim.world.schema import Tile
from tests.student.agents import RIGHT as RIGHT_AGENT
from tests.student.agents import write_agent
from tests.worlds import level

TILES = 'C = {reward = 0.5, once = true}/K = {key = "Red"}/D = {door = "red"}/F = {reward = -1, then = "restart"}'
COIN = Tile(reward=0.5, once=True)
RIGHT, LEFT = 1, 3


def made(picture, agent="gamma = 0.9", more=""):
    return level(picture, "step_reward = 0", TILES, agent, more)


def test_items_are_numbered_in_reading_order_over_all_maps():
    changes = "[[changes]]\nat_step = 5\nmap = '''\nSK..\nC..K'''"
    assert made("SKC./...K", more=changes).items == (Item((0, 1), "red"), Item((0, 2)), Item((1, 0)))


def test_the_way_goes_back_for_the_key_and_the_coin_pays_once():
    solved = gridsim.solve(made("KCSDG"))
    assert solved.path == [(0, 2), (0, 1), (0, 0), (0, 1), (0, 2), (0, 3), (0, 4)]
    assert solved.start_value == pytest.approx(0.5 + 0.9**5)
    assert solved.q_by_items.shape == (4, 1, 5, 4) and solved.q_by_items[3, 0, 2, RIGHT] == pytest.approx(0.9)
    assert np.array_equal(solved.q, solved.q_by_items[0])


def test_a_restart_keeps_what_is_held_whichever_start_it_leads_to():
    maze, seen = gridsim.Maze(made("SKF/S##"), seed=1), set()
    for _ in range(30):
        if maze.reset() == (1, 0, 0):
            maze.step(0)
        maze.step(RIGHT)
        seen.add(maze.step(RIGHT)[0])
    assert seen == {(0, 0, 1), (1, 0, 1)}


def test_gymnasium_counts_the_set_first():
    env = gymnasium.make("gridsim:GridWorld-v0", level=made("KCSDG"), render_mode="ansi")
    assert (env.observation_space.n, env.reset(seed=0)[0]) == (20, 2)
    assert [env.step(action)[:2] for action in (RIGHT, LEFT, LEFT, RIGHT)] == [(2, 0), (11, 0.5), (15, 0), (16, 0)]
    assert "C" not in env.render()


@pytest.mark.parametrize("keys", ['once = true, then = "end"', 'key = "red", when = "leave"', 'door = ""'])
def test_what_cannot_be_collected_is_refused(keys):
    with pytest.raises(GridsimError, match="Line"):
        level("SA", tiles=f"A = {{{keys}}}")


def test_a_million_states_is_the_limit():
    assert made("/".join(["CCCC"] * 4)).space.size == 2**20
    with pytest.raises(GridsimError, match="room for 15 coins and keys, and this would be 17"):
        made("C" * 17)
    with pytest.raises(GridsimError, match="room for 0 coins"):
        edits.paint(edits.blank(1024, 1024), [(5, 5)], COIN)


def test_adding_and_removing_an_item_keeps_what_was_learned_for_the_others():
    run = Run(before := made(".KSDG"))
    run.advance(2000)
    learned, (holds, cell) = run.q.reshape(2, 5, 4).copy(), divmod(run.progress.state, 5)
    run.edit(edits.paint(before, [(0, 0)], COIN))  # the coin is now item 0, and the key item 1
    assert np.array_equal(run.q.reshape(4, 5, 4), learned[[0, 0, 1, 1]]) and run.progress.state == holds * 10 + cell
    run.edit(edits.move_edges(run.level, left=1))
    run.edit(edits.paint(run.level, [(0, 1)], FLOOR))
    assert np.array_equal(run.q.reshape(2, 6, 4)[:, 1:], learned)


def test_a_saved_run_rewinds_across_a_new_item():
    timeline = Timeline(Run(built_in("key-and-door")))
    timeline.advance(300)
    early = timeline.run.q.copy()
    timeline.advance(50)
    timeline.change(edits.paint(timeline.run.level, [(0, 3)], COIN))
    timeline.advance(300)
    save_run(timeline, Path("items.run"))
    again = load_run(Path("items.run"))
    assert np.array_equal(again.run.q, timeline.run.q)
    again.seek(300)
    assert np.array_equal(again.run.q, early)


def test_the_command_gives_a_table_for_each_set():
    line = "train key-and-door --until-optimal --json --q-csv q.csv"
    answer = json.loads(subprocess.check_output([sys.executable, "-m", "gridsim", *line.split()]))
    assert answer["optimal"] and answer["items"] == [{"cell": [0, 0], "key": "red"}]
    assert answer["q"] == answer["q_by_items"][0] and answer["q"][1][5] is None and answer["q_by_items"][1][1][5]
    assert set(pandas.read_csv("q.csv").collected) == {0, 1}


def test_the_levels_make_their_points():
    path = gridsim.solve("worth-the-detour").path
    assert [cell in path for cell in ((0, 2), (2, 5), (3, 0))] == [True, True, False]
    coins = built_in("six-coins")
    one = edits.paint(coins, [item.cell for item in coins.items[1:]], FLOOR)
    for seed in range(3):
        few, many = (gridsim.train(each, until_optimal=True, seed=seed) for each in (one, coins))
        assert many.optimal and many.episodes > max(1000, 10 * few.episodes)


def test_a_persons_own_class_learns_to_fetch_the_key():
    line = f"train key-and-door --agent {write_agent(RIGHT_AGENT)} --episodes 1500 --json"
    answer = json.loads(subprocess.check_output([sys.executable, "-m", "gridsim", *line.split()]))
    assert [0, 0] in answer["path"] and answer["path"][-1] == [2, 6]
