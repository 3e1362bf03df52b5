"""Adding a scene to a lesson file. What is already in the file stays as it was typed."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from gridsim.errors import GridsimError
from gridsim.files.disk import as_text, read_bytes, readable_name, replacing
from gridsim.files.gallery import built_in
from gridsim.files.level_writer import format_level, toml_string
from gridsim.files.opening import is_a_lesson
from gridsim.i18n import _
from gridsim.lessons.controls import MOVE_MARKS
from gridsim.lessons.lesson import Lesson, Scene
from gridsim.lessons.lesson_file import FORMAT, TASKS, parse_lesson
from gridsim.lessons.verification import verify_scene
from gridsim.world.level import Level
from gridsim.world.schema import Planning, View


def add_scene(scene: Scene, level_id: str | None, path: Path) -> Lesson:
    """At the end, or as the first of a new lesson. The level is named by `level_id` while that is still its map."""
    if path.exists() and path.stat().st_size:
        if not is_a_lesson(text := as_text(read_bytes(path))):
            raise GridsimError(_("{name} is not a lesson. Choose another name.").format(name=readable_name(path.name)))
    else:
        text = tomlkit.dumps({"format": FORMAT, "name": toml_string(readable_name(path.stem))})
    line_end = "\r\n" if "\r\n" in text else "\n"
    added = tomlkit.dumps({"scenes": [_as_keys(scene, level_id)]})
    text = text.rstrip() + f"\n\n{added}".replace("\n", line_end)
    lesson = parse_lesson(text, path)
    try:
        verify_scene(lesson.scenes[-1])
    except GridsimError as error:
        raise GridsimError(_("That task does not work here. {cause}").format(cause=error)) from None
    with replacing(path) as file:
        file.write(text.encode())
    return lesson


def _as_keys(scene: Scene, level_id: str | None) -> dict[str, Any]:
    setup, level = scene.setup, scene.setup.level
    named = built_in(level_id) if level_id else None
    if named and not _is_only_retuned(level, named):
        named = None
    usual_plan = msgspec.to_builtins(Planning())
    keys = {
        **{key: toml_string(text) for key, text in scene.words.own.items()},
        "workspace": setup.workspace,
        "settings": named and _inline(_changes(level.keys, named.keys)),
        "view": _inline(msgspec.to_builtins(level.view)),
        "plan": _inline(_changes(msgspec.to_builtins(setup.how), usual_plan)),
        "compare": _inline(msgspec.structs.asdict(setup.comparison)) if setup.workspace == "compare" else None,
        "steps": setup.steps,
        "moves": "".join(MOVE_MARKS[action] for action in setup.moves),
        "sweeps": setup.sweeps,
        "cell": setup.cell,
        "holding": setup.holding,
        "controls": scene.controls,
        "task": next((name for name, kind in TASKS.items() if type(scene.task) is kind), None),
        "level": level_id if named else _level_table(level),
    }
    return {key: value for key, value in keys.items() if value or (key == "holding" and value is not None)}


def _is_only_retuned(level: Level, named: Level) -> bool:
    """TOML cannot say that a key has been emptied."""
    same_map = named.replace(rules=level.rules).same_world(level) and named.same_policy(level)
    return same_map and None not in _changes(level.keys, named.keys).values()


def _changes(values: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value != before[key]}


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items() if each is not None})
        return table
    if isinstance(value, tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def _level_table(level: Level) -> dict[str, Any]:
    def as_typed(key: str, value: Any) -> Any:
        if key in ("map", "policy") and "'''" not in value:
            return tomlkit.string("\n" + value, literal=True, multiline=True)
        if key == "tiles":
            return {symbol: _inline(tile) for symbol, tile in value.items()}
        return toml_string(value) if isinstance(value, str) else value

    bare = level.replace(document="", view=View(), comparison=None, translations={}, about="", source="")
    return {key: as_typed(key, value) for key, value in tomllib.loads(format_level(bare)).items() if key != "format"}
