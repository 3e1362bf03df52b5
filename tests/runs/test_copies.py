import weakref

import numpy as np
import pytest

from gridsim.files.run_file import load_run, save_run
from gridsim.runs.copies import Copier
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.world import edits
from gridsim.world.level import PIT


def test_memory_is_used_again_only_once_no_view_of_it_is_left():
    copier, table = Copier(), np.zeros((50_000, 4))
    first = copier.copy("q", table)
    address, view = first.ctypes.data, first.reshape(-1)[5:]
    del first
    copier.tables_change()
    second = copier.copy("q", table + 1)
    assert not view.any() and second.all()
    del view
    copier.tables_change()
    assert copier.copy("q", table).ctypes.data == address


def test_a_copy_that_outlives_its_copier_keeps_no_other_memory():
    copier, table = Copier(), np.zeros((50_000, 4))
    kept = copier.copy("q", table)
    copier.tables_change()
    spare = weakref.ref(copier.copy("q", table).base.memory)
    copier.tables_change()
    assert spare() is not None
    del copier
    assert spare() is None and not kept.any()


def test_a_large_run_shares_its_copies_only_until_it_changes():
    run = Run(edits.blank(70, 70).with_settings(initial_q=1))
    start = run.checkpoint()
    ending = edits.paint(run.level, [(5, 5)], PIT)
    for change in (
        lambda: run.advance(300),
        lambda: run.edit(ending),
        lambda: run.restore(start),
        lambda: run.advance(9),
    ):
        before = run.snapshot()
        assert run.checkpoint().arrays["q"] is before.q
        change()
        after = run.snapshot()
        assert np.array_equal(after.q, run.q) and not np.array_equal(before.q, run.q)
        assert np.array_equal(after.visits, run.visits)


@pytest.mark.parametrize("count", [255, 256, 70_000, 2**33])
def test_packed_counts_come_back_whole_from_a_file(count, tmp_path):
    run = Run(edits.blank(70, 70))
    run.advance(5)
    run.visits[7, 1] = count
    save_run(Timeline(run), tmp_path / "a.run")
    assert np.array_equal(load_run(tmp_path / "a.run").run.visits, run.visits)
