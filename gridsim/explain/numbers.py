"""Numbers as people read them."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import partial

_UNITS = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))


def plain(value: float, digits: int = 4) -> str:
    """That many significant digits, and no trailing zeros."""
    if not math.isfinite(value):
        return "?" if math.isnan(value) else "∞" if value > 0 else "−∞"
    text = f"{value:,.0f}" if 10**digits - 1 <= abs(value) < 1e9 else f"{value + 0.0:.{digits}g}"
    return _tidied(text)


def _tidied(text: str) -> str:
    return text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e").replace("-", "−")


def fixed(value: float, decimals: int) -> str:
    """With that many decimals. A half rounds away from 0, as it does by hand."""
    if not abs(value) < 1e15:
        return plain(value)
    rounded = Decimal(f"{value:.15g}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
    return f"{rounded:zf}".replace("-", "−")


def signed(value: float, digits: int = 4) -> str:
    return ("+" if value > 0 else "") + plain(value, digits)


def percent(share: float) -> str:
    """One that is not quite 0 or 1 does not read as if it were."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def short(value: float) -> str:
    """1.2k, 35M: for counts and axes."""
    for size, unit in _UNITS:
        if size * 0.9995 <= abs(value) < size * 999.5:
            return plain(value / size, 3) + unit
    return plain(value, 3)


def tiny(value: float, digits: int) -> str:
    """About `digits` digits with no zero before the point, to fit in a wedge."""
    size = abs(value) * (1 + 1e-12)  # a half rounds away from 0, as it does by hand
    if size == 0:
        return "0"
    if not math.isfinite(size):
        text = "∞" if size > 0 else "?"
    elif size < 0.0005:
        return "≈0"
    elif size < 0.995:
        text = f"{size:.{2 if size >= 0.005 else 3}f}"[1:]
    elif size < 999.5:
        text = f"{size:.{max(0, digits - len(str(int(size + 0.5 * 10 ** (1 - digits)))))}f}"
        text = text.removesuffix(".0") if digits < 3 else text
    else:
        text = short(float(f"{size:.{digits - 1}e}"))
    return "−" + text if value < 0 else text


def notation_for(low: float, high: float, characters: int) -> Callable[[float], str]:
    """One way to write all the values of a table, with as many decimals as its extremes leave room for, up to 3."""
    for decimals in () if 0 < max(-low, high) < 0.001 else (3, 2, 1, 0):
        if math.isfinite(high - low) and max(len(fixed(each, decimals)) for each in (low, high)) <= characters:
            return partial(fixed, decimals=decimals)
    return lambda value: _tidied(f"{value:.0e}") if value and math.isfinite(value) else plain(value)


def column(values: Sequence[float]) -> list[str]:
    """All with the same decimals: four digits of the largest, or as many as tell the best from the next."""
    top, largest = sorted(set(values))[-2:], max(map(abs, values), default=0)

    def write(value: float, digits: int) -> str:
        if not 1e-4 <= largest < 1e9:
            return plain(value, digits)
        return fixed(value, max(digits - 1 - math.floor(math.log10(largest)), 0))

    digits = next((count for count in range(4, 17) if len({write(each, count) for each in top}) == len(top)), 17)
    return [write(value, digits) for value in values]


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20..., times a power of ten."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value * (1 - 1e-9))


def as_printed(text: str) -> Fraction | None:
    """The exact value of a number from `plain`, with or without brackets. None if it is not finite."""
    try:
        return Fraction(text.strip("()").replace("−", "-").replace(",", ""))
    except ValueError:
        return None


def equals_sign(formula: Callable[..., Fraction], operands: Iterable[str], result: str) -> str:
    """Whether the formula gives the printed result from the printed operands exactly (=) or not (≈)."""
    values = [as_printed(text) for text in operands]
    return "=" if None not in values and formula(*values) == as_printed(result) else "≈"
