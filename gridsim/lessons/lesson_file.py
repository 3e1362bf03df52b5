"""Reading a lesson file. See docs/lessons.md."""

import functools
import re
from collections.abc import Mapping
from dataclasses import replace
from importlib import resources
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from gridsim.agents import algorithm_named
from gridsim.agents.kinds import require_room
from gridsim.errors import GridsimError
from gridsim.files.disk import as_text, read_bytes, readable_name
from gridsim.files.gallery import LESSON_IDS, LEVEL_IDS, built_in
from gridsim.files.level_file import is_a_language, level_from_table, parse_toml
from gridsim.files.opening import load_level
from gridsim.i18n import N_, _
from gridsim.lessons import challenges, choices, sums
from gridsim.lessons.controls import all_controls, parse_moves
from gridsim.lessons.lesson import Lesson, Scene, Words
from gridsim.lessons.setup import MOST_STEPS, Setup, Workspace
from gridsim.lessons.task import Task
from gridsim.world.level import Level
from gridsim.world.schema import (
    BadKey,
    Comparison,
    Place,
    Planning,
    View,
    blamed_on,
    canonical_key,
    checked,
    unknown_key,
    updated,
)
from gridsim.world.transitions import build_world, require_a_start

FORMAT = 1
TASKS: dict[str, type[Task]] = {
    "update": sums.WorkOutTheUpdate,
    "backup": sums.WorkOutTheBackup,
    "value": sums.TrueValue,
    "states": sums.CountTheStates,
    "move": choices.PickTheMove,
    "winner": choices.PickTheWinner,
    "goal": challenges.ReachTheGoal,
    "arrow": challenges.TurnTheArrow,
    "route": challenges.ChangeTheRoute,
    "learn": challenges.LearnInTime,
}
MOST_SCENES, MOST_STATES = 100, 20_000
_MOST_TEXT, _LONGEST_WORDS, _MOST_EPISODES = 2**20, 2000, 200_000

_Count = Annotated[int, Meta(ge=0, le=MOST_STEPS), N_("a whole number from 0 to 200000")]
_SETUP_TYPES = {
    "workspace": Annotated[Workspace, N_('"learn", "plan" or "compare"')],
    "episodes": _Count,
    "steps": _Count,
    "sweeps": Annotated[
        Annotated[int, Meta(ge=0, le=1000)] | Literal["all"], N_('a whole number from 0 to 1000, or "all"')
    ],
    "cell": Annotated[tuple[Place, Place], N_("[row, col], inside the map")],
    "holding": Annotated[tuple[Annotated[int, Meta(ge=0)], ...], N_("a list of items' numbers, which count from 0")],
    "clicks": _Count,
}
_SCENE_WORDS = ("title", "text", "after")
_SCENE_KEYS = (
    *_SCENE_WORDS,
    "level",
    "settings",
    "view",
    "plan",
    "compare",
    "controls",
    "moves",
    "task",
    *_SETUP_TYPES,
)


def load_lesson(name: str | Path) -> Lesson:
    """A built-in lesson by its id, or the one in a file."""
    if isinstance(name, str) and name in LESSON_IDS:
        return _built_in(name)
    path = Path(name).absolute()
    try:
        return parse_lesson(as_text(read_bytes(path)), path)
    except GridsimError as error:
        raise GridsimError(f"{readable_name(path.name)}: {error}") from None


def parse_lesson(text: str, origin: str | Path) -> Lesson:
    """Levels that are named by a file are looked for beside `origin`."""
    if len(text) > _MOST_TEXT:
        raise GridsimError(_("A lesson can hold up to 1 MB of text."))
    try:
        parsed = parse_toml(text)
        _check_format(parsed)
        top = _table(parsed, ("format", "name", "about", "scenes"), translated=True)
        words, entries = _words(top, ("name", "about")), top.get("scenes")
    except BadKey as error:
        raise GridsimError(f"{error.key}: {error}") from None
    if not (isinstance(entries, list) and 0 < len(entries) <= MOST_SCENES):
        raise GridsimError(_("A lesson has 1 to {most} scenes, each under [[scenes]].").format(most=MOST_SCENES))
    scenes, level = [], None
    for number, entry in enumerate(entries, 1):
        try:
            keys = _table(entry, _SCENE_KEYS, translated=True)
            with blamed_on("level"):
                level = _level(keys["level"], Path(origin).parent) if "level" in keys else level
            scenes.append(_scene(keys, level))
        except GridsimError as error:
            raise in_scene(number, str(entry.get("title", "")) if isinstance(entry, dict) else "", error) from None
    words = replace(words, own={"name": readable_name(Path(origin).stem), **words.own})
    return Lesson(str(origin), words, tuple(scenes))


def in_scene(number: int, title: str, error: GridsimError) -> GridsimError:
    """The error, with the scene and the key that it is about."""
    scene = _("Scene {number}").format(number=number) + (f" “{title[:40]}”" if title else "")
    return GridsimError(f"{scene}, {error.key[:60]}: {error}" if isinstance(error, BadKey) else f"{scene}: {error}")


@functools.cache
def _built_in(lesson_id: str) -> Lesson:
    file = resources.files("gridsim.assets") / "lessons" / f"{lesson_id}.toml"
    return parse_lesson(file.read_text("utf-8"), lesson_id)


def _check_format(parsed: Mapping[str, Any]) -> None:
    given = next((value for key, value in parsed.items() if key.lower() == "format"), FORMAT)
    if given != FORMAT:
        message = _("This lesson has format {given}, and this gridsim reads format {known}. Update gridsim.")
        raise BadKey("format", message.format(given=f"{given!r:.20}", known=FORMAT))


def _scene(keys: Mapping[str, Any], level: Level | None) -> Scene:
    if level is None:
        raise BadKey("level", _('The first scene needs a level, such as: level = "corridor"'))
    level = _with_the_scenes_keys(level, keys)
    values = checked({key: keys[key] for key in _SETUP_TYPES if key in keys}, _SETUP_TYPES)
    clicks = values.pop("clicks", 0)
    with blamed_on("plan"):
        how = updated(Planning(), _table(keys.get("plan", {})))
    setup = Setup(level, moves=parse_moves(keys.get("moves", ""), level), how=how, **values)
    if setup.cell and not level.contains(setup.cell):
        raise BadKey("cell", _("{cell} is outside the map.").format(cell=setup.cell))
    if max(setup.holding or (), default=-1) >= len(level.items):
        raise BadKey("holding", _("The level has no such item. They count from 0, in reading order."))
    if setup.workspace == "compare":
        plan = setup.comparison
        length = plan.steps / 100 if plan.measure == "total" else plan.episodes
        if plan.runs * length > _MOST_EPISODES:
            message = _("A scene's runs can have {most} episodes in all, or 100 times as many steps.")
            raise BadKey("compare.runs", message.format(most=f"{_MOST_EPISODES:,}"))
    controls = _controls(keys.get("controls", []))
    task = _task(keys["task"], setup, controls) if "task" in keys else None
    return Scene(_words(keys, _SCENE_WORDS), setup, controls, clicks, task)


def _level(given: object, folder: Path) -> Level:
    if isinstance(given, dict):
        level = _inline_level(given)
    elif not isinstance(given, str):
        raise GridsimError(_("This must be a built-in level's id, a file's name, or a table with a map."))
    elif named := [each for each in LEVEL_IDS if given.lower() in (each, built_in(each).name.lower())]:
        level = built_in(named[0])
    elif (parts := PureWindowsPath(given)).anchor or ".." in parts.parts or not given.isprintable():
        raise GridsimError(_("A level's file must be in the lesson's own folder, or under it."))
    else:
        level = load_level(path if (path := folder.joinpath(*parts.parts)).exists() or parts.suffix else given)
    if level.space.size > MOST_STATES:
        raise GridsimError(_("A scene's level can have up to {most} states.").format(most=f"{MOST_STATES:,}"))
    require_a_start(build_world(level))
    return level


def _inline_level(table: Mapping[str, Any]) -> Level:
    try:
        return level_from_table(table)
    except BadKey as error:
        if (key := error.key.rpartition(".")[2]) in set(_SCENE_KEYS) - {"view", "compare"}:
            raise BadKey(
                error.key, _("{key} is the scene's key, so it goes above [scenes.level].").format(key=key)
            ) from None
        raise


def _with_the_scenes_keys(level: Level, keys: Mapping[str, Any]) -> Level:
    with blamed_on("settings"):
        level = level.with_keys(_table(keys.get("settings", {})))
        algorithm_named(level.settings.algorithm)
        require_room(level)
    with blamed_on("compare"):
        comparison = updated(level.comparison or Comparison(), _table(keys.get("compare", {})))
        for changes in comparison.agents:
            algorithm_named(level.settings.updated(changes).algorithm)
    with blamed_on("view"):
        return level.replace(comparison=comparison, view=updated(View(), _table(keys.get("view", {}))))


def _controls(given: object) -> tuple[str, ...]:
    try:
        names = tuple(dict.fromkeys(map(canonical_key, msgspec.convert(given, list[str]))))
    except msgspec.ValidationError:
        raise BadKey("controls", _('This must be a list of names, such as ["run", "alpha"].')) from None
    if unknown := [name for name in names if name not in all_controls()]:
        raise BadKey("controls", str(unknown_key(unknown[0], all_controls())))
    return names


def _task(given: object, setup: Setup, controls: tuple[str, ...]) -> Task:
    with blamed_on("task"):
        keys = _table({"kind": given} if isinstance(given, str) else given)
        if not (kind := TASKS.get(str(keys.pop("kind", "")).lower())):
            raise BadKey("kind", _("This must be one of: {kinds}.").format(kinds=", ".join(TASKS)))
        task = updated(kind(), keys)
    if setup.workspace not in task.workspaces:
        raise BadKey("workspace", _('This task needs workspace = "{name}".').format(name=task.workspaces[0]))
    task.validate(setup, controls)
    return task


def _words(keys: Mapping[str, Any], names: tuple[str, ...]) -> Words:
    def texts(table: Mapping[str, Any]) -> dict[str, str]:
        given = {name: table[name] for name in names if name in table}
        for name, text in given.items():
            if not isinstance(text, str) or len(text) > _LONGEST_WORDS:
                raise BadKey(
                    name, _("This must be text in quotes, of up to {most} letters.").format(most=_LONGEST_WORDS)
                )
        # As in Markdown, only a blank line begins a new line.
        return {
            name: "\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", text.strip()))
            for name, text in given.items()
        }

    translations = {}
    for code in filter(is_a_language, keys):
        with blamed_on(code):
            translations[code] = texts(_table(keys[code], names))
    return Words(texts(keys), translations)


def _table(given: object, known: tuple[str, ...] | None = None, *, translated: bool = False) -> dict[str, Any]:
    """With its keys in their proper spelling. If it is `translated`, a language's code may be one too."""
    if not isinstance(given, dict):
        raise GridsimError(_("This must be {allowed}.").format(allowed=_("a table")))
    table = {}
    for key, value in given.items():
        name = canonical_key(key)
        if known and name not in known and not (translated and is_a_language(name)):
            raise unknown_key(key, known)
        if name in table:
            raise BadKey(key, _("{key} is given twice.").format(key=name))
        table[name] = value
    return table
