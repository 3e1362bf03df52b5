from unittest import mock

import numpy as np
import pytest

from gridsim.agents.transition import FORCED
from gridsim.app.learn import timeline
from gridsim.world.tables import greedy_sets
from tests.student.agents import RIGHT, write_agent


def run_to(app, name):
    app.click("run-to", f"menu:{name}")
    app.until(lambda: not app.session.report.running and not app.session.runner.busy)


def test_back_undoes_a_step_and_its_card(open_app):
    app = open_app("cliff")
    app.press("right", "right")
    before = app.snapshot
    app.press("right", "left")
    assert np.array_equal(app.snapshot.q, before.q) and app.snapshot.last_step == before.last_step
    assert "Steps rewound: 1" in app.text


def test_dragging_the_chart_crosses_an_edit_both_ways(app):
    app.learn(300)
    app.click((0, 6))
    app.learn(300)
    end, drawn = app.snapshot, app.map
    app.drag(("chart", 0.8), ("chart", 0))
    assert (app.snapshot.progress.steps, app.session.document.unsaved) == (0, True) and app.map != drawn
    app.click(("chart", 1))
    assert np.array_equal(app.snapshot.q, end.q) and app.map == drawn


def test_a_change_in_the_past_branches_and_undo_takes_the_branch_back(app):
    app.press("e", "e", "e")
    app.until(lambda: not app.session.report.running)
    app.click((0, 6))
    later, last_step = app.map, app.snapshot.progress.steps
    app.click(("chart", 0.15), (0, 5))
    assert not app.session.in_the_past and len(app.session.span.ghosts) == 1
    app.click("undo", ("chart", 1))
    assert (app.map, app.snapshot.progress.steps) == (later, last_step)
    app.click(("chart", 0), "reset")
    assert app.map == later


def test_save_does_not_replace_a_run_with_its_reset(app):
    app.learn(100)
    app.press("ctrl+r")
    app.type("kept")
    app.press("r", "ctrl+s", "return")
    assert "Replace the file?" in app.text


def test_moves_made_by_hand_count_as_work(app):
    app.press("d", "up")
    app.click("levels", "level:cliff", "answer:save")
    assert "Save the run" in app.text


def test_drive_and_ask_the_class(open_app):
    app = open_app("corridor")
    app.press("d", "right", "right", "right", "right")
    app.click("run-to", "menu:mode:ask")
    app.press("right")
    assert "0 + 0.5 × [ 1 + 0.9 × 0 − 0 ] = ?" in app.text and not app.snapshot.q.any()
    app.press("0")
    app.type(",5")
    assert "0.5 is right" in app.text
    assert (app.snapshot.q[4, 1], app.snapshot.last_step.reason) == (0.5, FORCED)


def test_dragging_the_agent_is_part_of_the_timeline(open_app):
    app = open_app("corridor")
    app.press("d", "right")
    app.drag((0, 1), (0, 4))
    app.press("right", "page up")
    assert (app.snapshot.progress.state, app.map) == (4, "S....G")
    app.press("page up", "page down", "page down")
    assert app.snapshot.history.lengths.tolist() == [2]


def test_run_to(app):
    run_to(app, "to-reward")
    assert abs(app.snapshot.last_step.transition.reward) == 1 and app.snapshot.progress.episodes == 1
    run_to(app, "to-goal")
    assert app.snapshot.endings[12] == 1 and app.snapshot.last_step.transition.next_state == 12
    run_to(app, "to-arrow")
    after = greedy_sets(app.snapshot.q)
    app.press("left")
    assert (greedy_sets(app.snapshot.q) != after).sum() == 1


@pytest.mark.parametrize(
    ("level", "words"), [("corridor", "reached a goal in 5 steps"), ("coin-loop", "would loop for ever")]
)
def test_show_what_it_learned_leaves_the_run_alone(open_app, level, words):
    app = open_app(level)
    app.learn(20_000)
    before = app.snapshot
    app.press("w")
    app.until(lambda: app.state.view.demonstration is None)
    assert words in app.text
    assert app.snapshot.progress == before.progress and np.array_equal(app.snapshot.q, before.q)


def test_inspect_plots_a_cell_over_time(app):
    app.learn(2000)
    app.click("inspect", (1, 4))
    assert app.ui.regions["cell-chart"].visible.h > 80


def test_a_run_is_saved_and_opened_with_its_timeline(app):
    app.learn(500)
    app.press("left")
    here = app.snapshot
    app.click("menu", "menu:save-run")
    app.type("lesson")
    app.click("levels", "level:cliff", "levels", "recent:0")
    assert np.array_equal(app.snapshot.q, here.q) and app.session.in_the_past
    app.press("right", "right")
    app.click("levels", "level:cliff")
    assert "Save your changes?" in app.text


def test_rewind_and_saved_runs_say_why_they_are_off_for_an_own_agent(open_app):
    app = open_app(agent=write_agent(RIGHT))
    app.press("right", "left")
    assert "Back is off for your own agent" in app.text and app.snapshot.progress.steps == 1
    app.press("ctrl+r")
    assert "Save the run is off" in app.text


def test_going_back_never_moves_the_playhead_forwards(app):
    app.press("e")
    app.until(lambda: not app.session.report.running)
    app.press("right", "right")
    assert app.snapshot.progress.episodes == 1
    with mock.patch.object(timeline, "place_playhead") as placed:
        assert app.text
        app.press(*["left"] * 5)
    moments = [call.args[-1] for call in placed.call_args_list]
    assert moments == sorted(moments, reverse=True) and moments[-1] < moments[0] == 1
