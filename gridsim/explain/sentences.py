"""Shortening a text at the end of a sentence."""

import re


def beginnings(text: str) -> list[str]:
    """Its first sentence, its first two, and so on up to all of it."""
    return [*(text[: end.end()] for end in re.finditer(r"\.(?= )|。(?=.)", text)), text]
