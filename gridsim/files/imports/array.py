"""NumPy's .npy files."""

import io
import warnings

import numpy as np

from gridsim.errors import GridsimError
from gridsim.files.imports.conventions import recognise
from gridsim.files.imports.grid import Row, check_variety, grid_of_indices, grid_of_rows
from gridsim.files.imports.maze import ParsedMaze
from gridsim.i18n import _
from gridsim.world.edits import check_size


def read_array(data: bytes) -> ParsedMaze:
    try:
        with warnings.catch_warnings(action="ignore"):
            array = np.load(io.BytesIO(data), allow_pickle=False)
        if array.dtype.kind == "U":  # NumPy does not check that these are characters
            array.astype(array.dtype.newbyteorder("<")).tobytes().decode("utf-32-le")
    except Exception as error:  # a damaged header fails in many ways
        if "allow_pickle" in str(error):
            message = _("This array holds Python objects, and loading them could run code. Save it with dtype=float.")
            raise GridsimError(message) from None
        raise GridsimError(_("The NumPy file is damaged: {cause}.").format(cause=f"{error!s:.200}")) from None
    if array.dtype.kind not in "biufSU" or not array.itemsize:
        raise GridsimError(_("This array holds {dtype}, not numbers or text.").format(dtype=f"{array.dtype!s:.60}"))
    if array.ndim == 1 and array.dtype.kind in "SU":
        check_size(len(array), 1)
        rows = [Row(line, _text(row)) for line, row in enumerate(array, 1)]
        return recognise(grid_of_rows(rows)._replace(lines=()), characters=True)
    cells = array if array.ndim == 2 else array.squeeze()
    if cells.ndim != 2:
        raise GridsimError(_("This array has the shape {shape}, but a maze has two axes.").format(shape=array.shape))
    check_size(*cells.shape)
    values, places = np.unique(cells, return_inverse=True)
    check_variety(len(values))
    return recognise(grid_of_indices(places.reshape(cells.shape), [_text(value) for value in values]))


def _text(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)
