import numpy as np

from gridsim.runs.copies import Copier


def test_memory_is_used_again_only_once_no_view_of_it_is_left():
    copier, table = Copier(), np.zeros((50_000, 4))
    first = copier.copy(table)
    address, view = first.ctypes.data, first.reshape(-1)[5:]
    del first
    second = copier.copy(table + 1)
    assert not view.any() and second.all()
    del view
    assert copier.copy(table).ctypes.data == address
