"""Reading a level file. See docs/levels.md."""

import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from gridsim.agents import algorithm_named
from gridsim.errors import GridsimError
from gridsim.files.map_text import BadRow, parse_map
from gridsim.files.policy_text import parse_policy
from gridsim.i18n import _
from gridsim.world.edits import check_size
from gridsim.world.level import BUILT_IN_TILES, MAX_TILE_KINDS, Grid, Level
from gridsim.world.schema import MAX_SIDE, BadKey, Comparison, Rules, Table, Tile, View, unknown_key, updated
from gridsim.world.settings import Settings

FORMAT = 1
_KEYS = ("format", "name", "about", "source", "map", "policy", "rules", "tiles", "agent", "changes", "compare", "view")
_MOST_OTHER_TEXT = 2**20
_LANGUAGE = re.compile(r"[a-z]{2}([-_][a-z]{2,4})?")

_AROUND_A_KEY = re.compile(r"^[ \xa0]*[\w\"+-]+[ \xa0]*=[ \xa0]*", re.MULTILINE)

Value = TypeVar("Value")
Place = tuple[str, ...]


def parse_level(text: str) -> Level:
    cleaned = _cleaned(text)
    _check_bulk(cleaned)
    level = _Reader(cleaned).level(parse_toml(cleaned))
    return level.replace(document=cleaned.replace("\n", "\r\n") if "\r\n" in text else cleaned)


def level_from_table(table: Mapping[str, Any]) -> Level:
    """A level that is part of another file. A fault is a `BadKey`."""
    return _Reader("").level(table)


def parse_toml(text: str) -> dict[str, Any]:
    text = _cleaned(text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = f" {text.split(chr(10))[int(place[1]) - 1]!r:.80}" if place else ""
        advice = (
            " " + _('A word processor has curled its quotes. Use straight ones: "') if set(line) & set("“”‘’") else ""
        )
        raise GridsimError(_("This is not valid TOML: {cause}.").format(cause=error) + line + advice) from None


def is_a_language(key: str) -> bool:
    return bool(_LANGUAGE.fullmatch(key.lower()))


def _cleaned(text: str) -> str:
    """Text copied from a web page or a slide has no-break spaces where TOML wants plain ones."""
    lines = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _AROUND_A_KEY.sub(lambda found: found[0].replace("\xa0", " "), lines)


def _check_bulk(text: str) -> None:
    """Parsing is slow, so what is plainly over the limits is refused first."""
    if len(text) > _MOST_OTHER_TEXT:
        pieces = text.split("'''" if "'''" in text else '"""', 200)
        for long_string in pieces[1::2]:
            widest = max(long_string[: 64 * MAX_SIDE].split("\n"), key=len)
            check_size(
                max(len(long_string.split("\n")) - long_string.count("\n\n") - 2, 1), max(len(widest.split()), 1)
            )
        if sum(map(len, pieces[::2])) > _MOST_OTHER_TEXT:
            raise GridsimError(_("Apart from its maps, a level file can hold up to 1 MB of text."))


class _Reader:
    """Keeps the text at hand, so that a fault can be given with its line."""

    def __init__(self, text: str) -> None:
        self._text = text

    def level(self, parsed: Mapping[str, Any]) -> Level:
        self._check_format(parsed)
        languages = [key for key in parsed if is_a_language(key) and isinstance(parsed[key], dict)]
        top = self._keys({key: parsed[key] for key in parsed if key not in languages}, _KEYS, ())
        if "map" not in top:
            raise GridsimError(_("The level has no map. Add one, such as: map = 'S . . G'"))
        legend = self._legend(top.get("tiles", {}))
        first = self._map(top["map"], legend, ("map",))
        changes = self._changes(top.get("changes", []), legend, first)
        level = Level(
            maps=np.stack([first, *changes.values()]),
            legend=legend,
            change_steps=tuple(changes),
            rules=self._table(Rules(), top.get("rules", {}), ("rules",)),
            settings=self._settings(Settings(), top.get("agent", {}), "agent"),
            name=self._expect(top.get("name", ""), str, ("name",)),
            about=self._expect(top.get("about", ""), str, ("about",)),
            source=self._expect(top.get("source", ""), str, ("source",)),
            translations={key.lower(): self._translation(parsed[key], (key,)) for key in languages},
            comparison=self._table(Comparison(), top["compare"], ("compare",)) if "compare" in top else None,
            view=self._table(View(), top.get("view", {}), ("view",)),
        )
        self._check_portals(level)
        for agent in level.comparison.agents if level.comparison else ():
            self._settings(level.settings, agent, "compare")
        if "policy" in top:
            return level.replace(policy=self._rows(top["policy"], lambda text: parse_policy(text, level), ("policy",)))
        return level

    def _settings(self, defaults: Settings, values: object, table: str) -> Settings:
        try:
            settings = defaults.updated(self._expect(values, dict, (table,)))
            algorithm_named(settings.algorithm)
        except BadKey as error:
            raise self._fault((table, error.key), str(error)) from None
        return settings

    def _check_format(self, parsed: Mapping[str, Any]) -> None:
        given = next((value for key, value in parsed.items() if key.lower() == "format"), FORMAT)
        if self._expect(given, int, ("format",)) > FORMAT:
            message = _("This level has format {given}, and this gridsim reads up to {known}. Update gridsim.")
            raise self._fault(("format",), message.format(given=given, known=FORMAT))
        if given < 1:
            raise self._fault(("format",), _("Formats are numbered from 1."))

    def _legend(self, tiles: object) -> dict[str, Tile]:
        entries = self._expect(tiles, dict, ("tiles",))
        if len(entries) > MAX_TILE_KINDS:
            raise self._fault(
                ("tiles",), _("A level can have at most {most} kinds of tile.").format(most=MAX_TILE_KINDS)
            )
        legend = dict(BUILT_IN_TILES)
        for symbol, keys in entries.items():
            if symbol.split() != [symbol]:
                raise self._fault(("tiles", symbol), _("A symbol cannot be empty or have a space in it."))
            legend[symbol] = self._table(Tile(), keys, ("tiles", symbol))
        return legend

    def _check_portals(self, level: Level) -> None:
        for symbol, tile in level.legend.items():
            if tile.then == "teleport" and tile.to is None:
                raise self._fault(("tiles", symbol), _('then = "teleport" needs to = [row, col].'))
            if tile.to and not level.contains(tile.to):
                message = _("to is {cell}, outside the map of {rows} × {cols}. Rows and columns count from 0.")
                rows, cols = level.shape
                raise self._fault(("tiles", symbol, "to"), message.format(cell=list(tile.to), rows=rows, cols=cols))

    def _changes(self, entries: object, legend: Mapping[str, Tile], first: Grid) -> dict[int, Grid]:
        changes: dict[int, Grid] = {}
        for number, entry in enumerate(self._expect(entries, list, ("changes",))):
            keys = self._keys(entry, ("at_step", "map"), ("changes",))
            if len(keys) < 2:
                raise self._fault(("changes",), _("Each change needs at_step and map."), entry=number)
            at_step = self._expect(keys["at_step"], int, ("changes", "at_step"))
            if not 0 <= at_step < 2**62 or at_step in changes:
                message = _("at_step must be 0 or more, and different in each change.")
                raise self._fault(("changes", "at_step"), message, entry=number)
            changes[at_step] = self._map(keys["map"], legend, ("changes", "map"), number)
            if changes[at_step].shape != first.shape:
                raise self._fault(("changes", "map"), _("This map must be the same size as the first."), entry=number)
        return dict(sorted(changes.items()))

    def _map(self, value: object, legend: Mapping[str, Tile], place: Place, entry: int = 0) -> Grid:
        return self._rows(value, lambda text: parse_map(text, legend), place, entry)

    def _rows(self, value: object, parse: Callable[[str], Value], place: Place, entry: int = 0) -> Value:
        text = self._expect(value, str, place)
        try:
            return parse(text)
        except GridsimError as error:
            found = self._text.find(text, self._offset(place, entry))
            if isinstance(error, BadRow) and found >= 0:
                raise _located(self._text.count("\n", 0, found) + 1 + error.line, place, str(error)) from None
            raise self._fault(place, str(error), entry=entry) from None

    def _translation(self, table: object, place: Place) -> dict[str, str]:
        keys = self._keys(table, ("name", "about"), place)
        return {key: self._expect(value, str, (*place, key)) for key, value in keys.items()}

    def _table(self, defaults: Table, values: object, place: Place) -> Table:
        try:
            return updated(defaults, self._expect(values, dict, place))
        except BadKey as error:
            raise self._fault((*place, error.key), str(error)) from None

    def _keys(self, table: object, known: tuple[str, ...], place: Place) -> dict[str, Any]:
        keys = {}
        for key, value in self._expect(table, dict, place).items():
            if key.lower() not in known:
                raise self._fault((*place, key), str(unknown_key(key, known)))
            if key.lower() in keys:
                raise self._fault((*place, key), _("{key} is given twice.").format(key=key.lower()))
            keys[key.lower()] = value
        return keys

    def _expect(self, value: object, kind: type[Value], place: Place) -> Value:
        if isinstance(value, kind) and not isinstance(value, bool):
            return value
        wanted = {str: _("text in quotes"), int: _("a whole number"), dict: _("a table"), list: _("a list of tables")}
        raise self._fault(place, _("This must be {allowed}.").format(allowed=wanted[kind]))

    def _fault(self, place: Place, message: str, entry: int = 0) -> GridsimError:
        if not self._text:
            return BadKey(".".join(place), message)
        return _located(self._text.count("\n", 0, self._offset(place, entry)) + 1, place, message)

    def _offset(self, place: Place, entry: int) -> int:
        """Where a key is written. tomllib keeps no positions, so this looks for each part after the last."""
        offset = 0
        for part in (place[0],) * entry + place:
            key = re.compile(rf"""(?:^|(?<=[\s\[{{,.]))["']?{re.escape(part)}["']?[ \t]*[=\].]""", re.I | re.M)
            if found := key.search(self._text, offset):
                offset = found.end()
        return offset


def _located(line: int, place: Place, message: str) -> GridsimError:
    key = ".".join(part if part.isprintable() else repr(part) for part in place)[:60]
    return GridsimError(_("Line {line} ({key}): {message}").format(line=line, key=key, message=message))
