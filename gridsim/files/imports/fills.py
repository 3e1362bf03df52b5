"""The colours that a workbook's cells are filled with, and what they usually mean."""

import colorsys
from collections.abc import Mapping

from openpyxl.styles.colors import COLOR_INDEX, Color
from openpyxl.styles.fills import Fill, GradientFill, PatternFill
from openpyxl.writer.theme import theme_xml
from openpyxl.xml.functions import fromstring

from gridsim.files.imports.maze import Meaning
from gridsim.files.imports.symbols import SPACE, colour_in

_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink")
# After the palette come the system's text and background colours.
_INDEXED = (*COLOR_INDEX[:64], "000000", "FFFFFF")


def theme_colours(theme: bytes | None) -> list[str]:
    """In the order by which cells refer to them. openpyxl keeps the theme as XML."""
    root = fromstring(theme or theme_xml.encode())
    entries = (entry for name in _THEME_ORDER for entry in root.findall(f".//{{*}}clrScheme/{{*}}{name}/*")[:1])
    return [entry.get("lastClr") or entry.get("val", "") for entry in entries]


def fill_symbol(fill: Fill, theme: list[str]) -> str:
    """Such as `#FF8000`. Empty for no fill, and for white, which looks the same."""
    if isinstance(fill, PatternFill) and fill.patternType:
        symbol = _resolved(fill.fgColor, theme)
    elif isinstance(fill, GradientFill) and fill.stop:
        symbol = _resolved(fill.stop[0].color, theme)
    else:
        return ""
    return "" if symbol == "#FFFFFF" else symbol


def is_dark(symbol: str) -> bool:
    return _lightness(symbol) < 0.4


def is_highlight(symbol: str) -> bool:
    """Bright enough to mark a path as likely as a wall."""
    return _lightness(symbol) > 0.65 and not _is_grey(symbol)


def usual_colours(counts: Mapping[str, int]) -> dict[str, Meaning]:
    """The walls' colour, and the floor's if that is filled too. Red may be a pit, so it has no usual meaning."""
    common = [symbol for symbol, count in counts.items() if colour_in(symbol) and (count > 2 or is_dark(symbol))]
    common = [symbol for symbol in common if not _is_red(symbol) and (counts[symbol] > 1 or _is_grey(symbol))]
    if len(common) > 1 and SPACE not in counts:
        wall, floor = sorted(common[:2], key=_lightness)
        return {wall: "wall", floor: "floor"}
    return {min(common[:2], key=_lightness): "wall"} if common else {}


def _resolved(colour: Color, theme: list[str]) -> str:
    if colour.type == "theme":
        code = theme[colour.theme]
    elif colour.type == "indexed":
        code = _INDEXED[min(colour.indexed, len(_INDEXED) - 1)]
    else:
        code = colour.rgb if colour.type == "rgb" else "000000"
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(code[-6:])))
    lightness += colour.tint * (lightness if colour.tint < 0 else 1 - lightness)
    return "#" + bytes(round(part * 255) for part in colorsys.hls_to_rgb(hue, lightness, saturation)).hex().upper()


def _lightness(symbol: str) -> float:
    return colorsys.rgb_to_yiq(*(colour_in(symbol) or (255, 255, 255)))[0] / 255


def _is_red(symbol: str) -> bool:
    red, green, blue = bytes.fromhex(symbol[1:])
    return red > max(green, blue) + 100


def _is_grey(symbol: str) -> bool:
    parts = bytes.fromhex(symbol[1:])
    return max(parts) - min(parts) < 30
