"""Which reader a file's bytes call for."""

import codecs
import re

from gridsim.errors import GridsimError
from gridsim.files.disk import as_text
from gridsim.files.imports.array import read_array
from gridsim.files.imports.errors import Box
from gridsim.files.imports.maze import ParsedMaze
from gridsim.files.imports.picture import decode_picture, read_picture
from gridsim.i18n import _

_CONTROLS = r"\x00-\x08\x0e-\x1f"


def read_file(data: bytes, crop: Box | None = None) -> ParsedMaze | str:
    """The maze in a picture, an array or a workbook. Or else the file's text."""
    if (image := decode_picture(data)) is not None:
        return read_picture(image, crop)
    if crop:
        raise GridsimError(_("Only a picture can be cropped."))
    if data.startswith(b"\x93NUMPY"):
        return read_array(data)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        from gridsim.files.imports import workbook  # openpyxl is slow to import

        if not data.startswith(b"PK"):
            raise workbook.not_xlsx()
        return workbook.read_workbook(data)
    text = as_text(data)
    if _is_binary(data, text):
        raise GridsimError(_("This is not a text file, a picture, a NumPy array or an .xlsx workbook."))
    return text


def _is_binary(data: bytes, text: str) -> bool:
    """Nearly any bytes decode as something: with control characters, or as one long line of UTF-16."""
    if data.startswith(b"%PDF-") or re.search(f"[{_CONTROLS}]", text.rstrip("\x1a\0\r\n")):
        return True
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or text.isascii():
        return False
    is_wide = re.search(f"[{_CONTROLS}]".encode(), data.rstrip(b"\x1a\0\r\n"))
    return bool(is_wide) and text.count("\n") * 20_000 < len(text)
