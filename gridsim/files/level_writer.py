"""Writing a level file. A level that was read from one is written as that text, with only its changes made."""

import functools
import re
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import tomlkit
from tomlkit.items import InlineTable, Item, String, StringType, Trivia

from gridsim.files.disk import replacing
from gridsim.files.level_file import FORMAT, parse_level
from gridsim.files.map_text import format_map, is_spaced
from gridsim.files.policy_text import format_policy, stale_marks
from gridsim.world.level import BUILT_IN_TILES, Level
from gridsim.world.schema import Rules, canonical_key
from gridsim.world.settings import Settings

_LONG_STRING = re.compile(r"""('''|\"\"\")\n?([^'"\\]{2000,})\1""")

# A key that goes back to its default is written out, and not removed along with its comment.
_DEFAULTS = {"rules": msgspec.structs.asdict(Rules()), "agent": dict(Settings())}

_as_read = functools.lru_cache(maxsize=1)(parse_level)


def save_level(level: Level, path: Path) -> None:
    with replacing(path) as file:
        file.write(format_level(level).encode())


def format_level(level: Level) -> str:
    if level.shape[1] == 1:
        level = _with_short_symbols(level)
    original = level.document.replace("\r\n", "\n")
    before = _as_read(original) if original else None
    editor = _Editor(original)
    old = _as_keys(before, before) if before else {}
    if before and "policy" in old and before.shape == level.shape:
        old["policy"] = format_policy(before, stale=stale_marks(before, level))
    editor.update(editor.document, old, _as_keys(level, before))
    return editor.text().replace("\n", "\r\n") if "\r\n" in level.document else editor.text()


class _Map(str):
    """A map's rows, with spaces between the symbols."""


class _TileKeys(dict[str, Any]):
    """Written on one line."""


def _as_keys(level: Level, before: Level | None) -> dict[str, Any]:
    """All that the file has to say. A tile that is not on the map is kept only if the file had it."""
    used = np.bincount(level.maps.ravel(), minlength=len(level.legend))
    tiles = {
        symbol: _TileKeys(msgspec.to_builtins(tile))
        for (symbol, tile), count in zip(level.legend.items(), used, strict=True)
        if (count or (before and symbol in before.legend)) and BUILT_IN_TILES.get(symbol) != tile
    }
    changes = [{"at_step": at, "map": _Map(format_map(level, stage))} for stage, at in enumerate(level.change_steps, 1)]
    keys = {
        "format": FORMAT,
        "name": level.name,
        "about": level.about,
        "source": level.source,
        "map": _Map(format_map(level)),
        "policy": None if level.policy is None else _Map(format_policy(level)),
        "rules": msgspec.to_builtins(level.rules),
        "tiles": tiles,
        "agent": {key: value for key, value in level.settings.items() if key in level.settings.changed},
        "changes": changes,
        "compare": msgspec.to_builtins(level.comparison),
        "view": msgspec.to_builtins(level.view),
        **level.translations,
    }
    return {key: value for key, value in keys.items() if value}


class _Editor:
    """A TOML document to be changed in place. tomlkit is slow on large maps, so it gets a token in place of each."""

    def __init__(self, text: str) -> None:
        self._hidden: dict[str, str] = {}
        self.document = tomlkit.parse(
            _LONG_STRING.sub(lambda found: found[0].replace(found[2], self._hide(found[2]), 1), text)
        )

    def text(self) -> str:
        text = tomlkit.dumps(self.document)
        for token, hidden in self._hidden.items():
            text = text.replace(token, hidden)
        return text

    def update(self, table: Any, old: Mapping[str, Any], new: Mapping[str, Any], *, symbols: bool = False) -> None:
        """Makes the table, which means `old`, mean `new`. Unless its keys are `symbols`, their case does not matter."""
        for key in {**old, **new}:
            before, after = old.get(key), new.get(key)
            if before == after:
                continue
            typed = next(
                (each for each in table if each == key or (not symbols and canonical_key(each) == canonical_key(key))),
                key,
            )
            present = table.get(typed)
            if isinstance(present, dict) and not (symbols and after is None):
                usual = {} if symbols else _DEFAULTS.get(key, {})
                self.update(
                    present, usual | (before or {}), usual | (after or {}), symbols=key == "tiles" and not symbols
                )
            elif after is None:
                del table[typed]
            elif key == "changes" and present and _steps(before) == _steps(after):
                entries = sorted(present, key=lambda entry: next(entry[k] for k in entry if k.lower() == "at_step"))
                for entry, was, now in zip(entries, before or (), after, strict=True):
                    self.update(entry, was, now)
            elif isinstance(after, _Map):
                table[typed] = self._map_item(after, before, present)
            else:
                table[typed] = self._item(after, inline=isinstance(table, InlineTable))

    def _item(self, value: Any, *, inline: bool = False) -> Any:
        if isinstance(value, _Map):
            return self._map_item(value)
        if isinstance(value, dict):
            inline |= isinstance(value, _TileKeys)
            table = tomlkit.inline_table() if inline else tomlkit.table()
            table.update({key: self._item(each, inline=inline) for key, each in value.items()})
            return table
        if isinstance(value, list):
            tables = tomlkit.aot()
            tables.extend(map(self._item, value))
            return tables
        if isinstance(value, tuple):
            array = tomlkit.array()
            array.extend(self._item(each, inline=True) for each in value)
            return array
        return toml_string(value) if isinstance(value, str) else value

    def _map_item(self, new: str, old: str | None = None, typed: str | None = None) -> Item:
        text = _retyped(self._hidden.get(typed, typed), old, new) if typed and old else new
        if "'''" in text or text.endswith("'") or not text.replace("\n", "").replace("\t", "").isprintable():
            return toml_string(text)
        token = self._hide(text)
        if "\n" not in text and "'" not in text:
            return String(StringType.SLL, token, token, Trivia())
        return String(StringType.MLL, token, "\n" + token, Trivia())

    def _hide(self, text: str) -> str:
        self._hidden[token := uuid.uuid4().hex] = text
        return token


def toml_string(text: str) -> Item:
    """tomlkit writes the escape character as TOML 1.1 does, which tomllib cannot read."""
    quoted = msgspec.json.encode(text).decode().replace("\x7f", "\\u007f")
    return String(StringType.SLB, text, quoted[1:-1], Trivia())


def _steps(changes: list[dict[str, Any]] | None) -> list[int]:
    return [change["at_step"] for change in changes or ()]


def _retyped(typed: str, old: str, new: str) -> str:
    """The new map in the layout of the typed one: symbols that have not changed stay as they are, where they are."""
    old_rows, new_rows = ([row.split() for row in text.splitlines()] for text in (old, new))
    lines = typed.split("\n")
    spaced = is_spaced(lines) or len(old_rows[0]) == 1
    if (len(old_rows), len(old_rows[0])) != (len(new_rows), len(new_rows[0])):
        return new
    if not spaced and any(len(symbol) > 1 for row in new_rows for symbol in row):
        return new
    places = (place for place, line in enumerate(lines) if line.strip())
    for place, was, now in zip(places, old_rows, new_rows, strict=True):
        if was != now:
            pieces = re.split(r"(\S+)" if spaced else r"(\S)", lines[place])
            pieces[1::2] = (kept if a == b else b for kept, a, b in zip(pieces[1::2], was, now, strict=True))
            lines[place] = "".join(pieces)
    return "\n".join(lines)


def _with_short_symbols(level: Level) -> Level:
    """A map of one column has no spaces, so it is read one character a cell."""
    spare = (letter for letter in map(chr, range(0x4E00, 0xA000)) if letter not in level.legend)
    return level.replace(legend={key if len(key) == 1 else next(spare): tile for key, tile in level.legend.items()})
