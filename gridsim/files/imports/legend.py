"""A legend as people type it: `1=floor,0=wall`, or a dict."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from PIL import ImageColor

from gridsim.errors import GridsimError
from gridsim.files.imports.maze import MEANINGS, Legend, Meaning
from gridsim.files.imports.symbols import SPACE, colour_in, number_in, spelled, spelled_number
from gridsim.i18n import _

TypedLegend = str | Mapping[Any, Meaning]
_ENTRY = re.compile(r"""(\s*'.'\s*|\s*"."\s*|\s*[^\s]\s*|[^,;，=]*)=([^,;，=]+)(?:[,;，]|$)""")


def parse_legend(legend: TypedLegend, symbols: Collection[str]) -> dict[str, Meaning]:
    """Its entries, with keys spelled as in `symbols`. An entry for any other symbol is kept as it is."""
    entries = _entries(legend) if isinstance(legend, str) else [(str(key), each) for key, each in legend.items()]
    exact: dict[str, Meaning] = {}
    for typed, value in entries:
        symbol, meaning = _symbol(typed, symbols), _meaning(typed, value)
        if exact.setdefault(symbol, meaning) != meaning:
            raise GridsimError(_("The legend gives {symbol} two meanings.").format(symbol=symbol))
    # The other letter case means the same, unless it has an entry of its own.
    folded = {symbol.casefold(): meaning for symbol, meaning in exact.items()}
    present = {symbol.casefold() for symbol in symbols}
    return {symbol: folded[symbol.casefold()] for symbol in symbols if symbol.casefold() in folded} | {
        symbol: meaning for symbol, meaning in exact.items() if symbol in symbols or symbol.casefold() not in present
    }


def format_legend(legend: Legend) -> str:
    return ",".join(
        f"{symbol}={meaning if isinstance(meaning, str) else spelled_number(meaning)}"
        for symbol, meaning in legend.items()
    )


def _entries(text: str) -> list[tuple[str, Meaning]]:
    entries: list[tuple[str, Meaning]] = []
    place, end = 0, len(text.rstrip())
    while place < end:
        if not (found := _ENTRY.match(text, place)):
            message = _("The legend cannot be read at {text}. Write it as 1=floor,0=wall.")
            raise GridsimError(message.format(text=f"{text[place:]!r:.40}"))
        entries.append((re.sub(r"""^\s*(["'])(.*)\1\s*$""", r"\2", found[1]), found[2]))
        place = found.end()
    return entries


def _symbol(typed: str, symbols: Collection[str]) -> str:
    """A fill colour may also go by its name, or without its `#`."""
    symbol = spelled(typed)
    if symbol in symbols or not any(map(colour_in, symbols)):
        return symbol
    name = typed.strip().lower()
    if name in ImageColor.colormap:
        symbol = "#" + bytes(ImageColor.getrgb(name)).hex().upper()
    elif found := re.fullmatch("#?(?:[0-9a-f]{2})?([0-9a-f]{6})", name):
        symbol = f"#{found[1].upper()}"
    return SPACE if symbol == "#FFFFFF" else symbol


def _meaning(symbol: str, value: Meaning) -> Meaning:
    word = str(value).strip().lower()
    if word in MEANINGS:
        return word
    if (number := number_in(word)) is not None:
        return number
    message = _("The legend says that {symbol} is {value}, but it must be a number or one of: {meanings}.")
    raise GridsimError(message.format(symbol=spelled(symbol), value=f"{value!r:.40}", meanings=", ".join(MEANINGS)))
