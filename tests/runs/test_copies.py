import numpy as np

from gridsim.runs.copies import Copier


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
