"""One spelling for each symbol, which can be shown, typed in a legend and pasted into any shell."""

import math
import re

from gridsim.world.schema import MAX_REWARD

SPACE, NONE = "space", "None"
_NAMES = {
    **dict.fromkeys(["", "space", "blank", "empty"], SPACE),
    **dict.fromkeys(["none", "null", "nan"], NONE),
    "true": "1",
    "false": "0",
    ",": "comma",
    ";": "semicolon",
    "=": "equals",
    '"': "quote",
    "'": "apostrophe",
    "`": "backtick",
    "\\": "backslash",
    "$": "dollar",
    "!": "exclamation",
}


def spelled(cell: str) -> str:
    """`1.0` is `1` and a comma is `comma`. In longer text, such a character becomes its code point."""
    text = " ".join(cell.split())
    if name := _NAMES.get(text.lower()):
        return name
    if (number := number_in(text)) is not None:
        return spelled_number(number)
    return "".join(each if each.isprintable() and each not in _NAMES else f"U+{ord(each):04X}" for each in text[:40])


def spelled_number(number: float) -> str:
    # Seven digits, so that a float32 written out in full is the number that was meant.
    return str(int(number)) if number == int(number) else f"{number:.7g}"


def number_in(text: str) -> float | None:
    """None unless it is a number that could be a reward."""
    try:
        number = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return number if math.isfinite(number) and abs(number) <= MAX_REWARD and "_" not in text else None


def colour_in(symbol: str) -> tuple[int, ...] | None:
    """The red, green and blue of a symbol such as `#FF8000`."""
    return tuple(bytes.fromhex(symbol[1:])) if re.fullmatch("#[0-9A-F]{6}", symbol) else None
