import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gridsim.world.mazes import random_maze
from gridsim.world.routes import moves_to_goal
from gridsim.world.transitions import build_world


@given(st.integers(5, 24), st.integers(5, 24), st.integers(0, 99), st.booleans())
def test_a_maze_can_be_solved_and_has_loops_only_if_asked(rows, cols, seed, loops):
    maze = random_maze(rows, cols, seed, loops=loops)
    world = build_world(maze)
    assert maze.shape == (rows, cols) and moves_to_goal(world)
    floor = ~world.wall.reshape(rows, cols)
    passages = np.sum(floor[1:] & floor[:-1]) + np.sum(floor[:, 1:] & floor[:, :-1])
    assert (passages > floor.sum() - 1) == loops  # a tree has one passage fewer than it has cells


def test_a_very_long_path_gets_a_higher_gamma_and_a_lower_step_cost():
    short, long = random_maze(21, 31, 0), random_maze(151, 151, 0)
    assert (short.settings.gamma, short.rules.step_reward) == (0.99, -0.01)
    assert 1000 < moves_to_goal(build_world(long)) <= 10_000
    assert (long.settings.gamma, long.rules.step_reward) == (0.999, -0.001)
