"""The one table of commands. Shortcuts, buttons, menus, tooltips and the help sheet all come from it."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import pygame
from pygame import Event

from gridsim.app.actions import (
    appearance,
    camera,
    documents,
    drawing,
    editing,
    planning,
    running,
    selecting,
    students,
    viewing,
    workspaces,
)
from gridsim.app.actions.exports import export_items
from gridsim.app.command import Command
from gridsim.app.dialogs.brush_options import take_up
from gridsim.app.dialogs.help_sheet import help_sheet
from gridsim.app.dialogs.lesson_picker import pick_a_lesson
from gridsim.app.dialogs.level_picker import LevelPicker
from gridsim.app.dialogs.menu import Item, open_menu
from gridsim.app.dialogs.new_scene import NewScene
from gridsim.app.runtime.messages import Aim
from gridsim.app.scenes import overlays_of
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.app.state.stroke import Shape
from gridsim.app.state.tools import MAIN_TOOLS, MORE_TOOLS, SHAPES, Tool
from gridsim.app.state.view import Source
from gridsim.app.widgets.controls import Kind, Pressable, button
from gridsim.draw.overlays import Fill
from gridsim.i18n import N_, _

_SPELLINGS = {"=": "+", "pagedown": "page down", "pageup": "page up", "return": "enter"}


_anywhere = partial(Command, where="everywhere")
_in_learn = partial(Command, where="learn")
_on_the_selection = partial(Command, where="editor", enabled=lambda app: app.tools.selection)


def _aim(name: str, aim: Aim, label: str, key: str, icon: str, tip: str = "") -> Command:
    act = partial(running.run_to, aim=aim)
    return _in_learn(name, label, act, key, icon, tip, repeats=aim == "episode", needs_q=aim in ("arrow", "learned"))


def _tool(tool: Tool) -> Command:
    return Command(
        tool.name,
        tool.label,
        partial(take_up, name=tool.name),
        tool.key,
        tool.icon,
        tool.tip,
        where="editor",
        checked=lambda app: app.tools.tool == tool.name,
    )


def _shape(shape: Shape, tool: Tool) -> Command:
    return Command(
        shape,
        tool.label,
        partial(drawing.choose_shape, shape=shape),
        tool.key,
        tool.icon,
        tool.tip,
        where="editor",
        checked=lambda app: app.tools.shape == shape,
    )


def _edge(edge: editing.Edge, count: int, key: str, label: str) -> Command:
    name, icon = (f"add-{edge}", "plus") if count > 0 else (f"remove-{edge}", "minus")
    return Command(name, label, partial(editing.move_edge, edge=edge, count=count), key, icon, where="editor")


def _fill(fill: Fill, label: str, key: str, tip: str) -> Command:
    return Command(
        str(fill),
        label,
        partial(viewing.toggle_fill, fill=fill),
        key,
        tip=tip,
        where="learn" if fill == "visits" else "board",
        needs_q=fill == "q",
        checked=lambda app: overlays_of(app).fill == fill,
    )


def _overlay(name: Literal["arrows", "path", "key"], label: str, key: str, tip: str) -> Command:
    return Command(
        name,
        label,
        partial(viewing.toggle_overlay, name=name),
        key,
        tip=tip,
        where="board" if name == "arrows" else "learn",
        needs_q=name == "key",
        checked=lambda app: getattr(overlays_of(app), name),
    )


def _source(source: Source, label: str, key: str, tip: str) -> Command:
    return Command(
        source,
        label,
        partial(viewing.toggle_source, source=source),
        key,
        tip=tip,
        where="learn",
        checked=lambda app: app.view.source == source,
    )


def _on_the_plan(act: Callable[[PlanState], object]) -> Callable[[App], object]:
    return lambda app: app.plan and act(app.plan)


def _is_zoomed(app: App) -> bool:
    return app.view.camera.cell_size is not None


def _can_go_back(app: App) -> bool:
    if app.planning:
        return app.planning.iterate > 0
    return app.session.report.runs[0].snapshot.progress.steps > app.session.span.first_step


def _toggle_compare(app: App) -> None:
    workspaces.switch_to(app, "learn" if app.comparing else "compare")


def _offer_exports(app: App) -> None:
    copy = command_item(app, "copy")._replace(
        label=_("The selection") if app.tools.selection else _("The map, as text")
    )
    open_menu(app.layers, "menu", lambda: [*export_items(app), copy])


def _pick_a_level(app: App) -> None:
    app.layers.open_dialog(LevelPicker(app.layers, app.preferences.recent, partial(documents.open_level, app)))


def _help(app: App) -> None:
    sheet = {
        _(group): [(_(each.label), each.shortcuts) for each in commands if each.keys]
        for group, commands in GROUPS.items()
    }
    app.layers.open_dialog(partial(help_sheet, app.layers, sheet))


# fmt: off
GROUPS = {
    N_("Learning"): (
        _anywhere("run", N_("Run or pause"), running.run_or_pause, "Space"),
        Command("back", N_("Back"), running.back, "Left, Page Up", "step-back", N_("Take back one step"),
                enabled=_can_go_back, repeats=True, needs_copies=True),
        _anywhere("step", N_("Step"), running.step, "Right, Page Down", "step-forward", N_("Take one step"),
                  repeats=True),
        _anywhere("reset", N_("Reset"), running.reset, "R", "rotate-ccw",
                  N_("Forget all that was learned, and keep the maze")),
        _aim("episode", "episode", N_("Finish the episode"), "E", "skip-forward"),
        _aim("to-reward", "reward", N_("To the next reward"), "N", "coins"),
        _aim("to-arrow", "arrow", N_("To the next arrow that changes"), "C", "arrow-up"),
        _aim("to-goal", "goal", N_("Until it reaches a goal"), "H", "flag"),
        _aim("until-learned", "learned", N_("Until learned"), "U", "graduation-cap",
             N_("Run until the best route is learned")),
        _in_learn("demonstrate", N_("Show what it learned"), running.demonstrate, "W", "footprints",
                N_("Walk the arrows, without exploring or learning")),
        _in_learn("drive", N_("Drive"), running.toggle_driving, "D", "gamepad-2",
                N_("Choose its moves yourself, with the arrow keys"), checked=lambda app: app.session.playback.driving),
        _anywhere("faster", N_("Faster"), partial(running.shift_speed, notches=1), "+", "rabbit", repeats=True),
        _anywhere("slower", N_("Slower"), partial(running.shift_speed, notches=-1), "-", "turtle", repeats=True),
        _anywhere("top-speed", N_("Top speed, and back"), running.toggle_top_speed, "T", "fast-forward"),
        _in_learn("auto-speed", N_("Hurry while nothing new happens"), partial(running.set_speed, speed=None),
                checked=lambda app: app.speed.chosen is None),
        Command("to-improvement", N_("To the next improvement"), _on_the_plan(planning.to_the_next_improvement),
                "Shift+E", "skip-forward", where="plan", repeats=True,
                enabled=lambda app: app.plan and app.plan.how.method == "policy-iteration"),
        Command("to-the-end", N_("Until the values settle"), _on_the_plan(planning.run_to_the_end),
                "End", "graduation-cap", where="plan"),
    ),
    N_("Drawing"): (
        *map(_tool, (*MAIN_TOOLS, *MORE_TOOLS)),
        *map(_shape, SHAPES, SHAPES.values()),
        Command("keyboard", N_("Draw with the keyboard"), drawing.draw_with_keys, "Enter", "keyboard", where="editor"),
    ),
    N_("View"): (
        _fill("q", N_("Q-values"), "Q", N_("A wedge for each move: the reward it expects from there on")),
        _fill("values", N_("Values"), "V", N_("Each cell's best Q-value")),
        _fill("visits", N_("Visits"), "I", N_("How often the agent has moved from each cell")),
        _overlay("arrows", N_("Arrows"), "A", N_("Each cell's best move so far")),
        _overlay("path", N_("Path"), "P", N_("Where the arrows lead from the start")),
        _overlay("key", N_("Answer key"), "K", N_("Ring each arrow that is not a best move, and show the one that is")),
        _source("learned", N_("Learned"), "", N_("Show the agent's own values")),
        _source("optimal", N_("Optimal"), "O", N_("Show the true values and the best moves")),
        Command("zoom-in", N_("Zoom in"), partial(camera.zoom, notches=2), "Z", "zoom-in", repeats=True),
        Command("zoom-out", N_("Zoom out"), partial(camera.zoom, notches=-2), "X", "zoom-out", enabled=_is_zoomed,
                repeats=True),
        Command("fit", N_("Fit the map"), camera.fit, "F", "maximize", enabled=_is_zoomed),
        Command("side-panel", N_("Side panel"), viewing.toggle_side_panel, "Shift+S", "panel-right",
                N_("Fold the side panel away, or bring it back"), where="editor"),
        Command("charts", N_("Large charts"), viewing.toggle_large_charts, "Shift+C", "chart-line",
                N_("Open the large charts, or close them"), where="learn", checked=lambda app: app.view.large_charts),
        _in_learn("store-view", N_("Keep this view with the level"), viewing.store_in_the_level, "", "save",
                N_("The level will open with these overlays, at this speed")),
        _anywhere("plan", N_("Learn or Plan"), workspaces.toggle_plan, "Y", "",
                  N_("Work the values out from the rules, a sweep at a time")),
        _anywhere("compare", N_("Learn or Compare"), _toggle_compare, "B", "",
                  N_("Race several agents, and average many runs")),
        _anywhere("present", N_("Present"), appearance.toggle_presenting, "F11, Ctrl+P", "presentation",
                  N_("Fill the screen, in large type, for a projector")),
        _anywhere("theme", N_("Light or dark"), appearance.toggle_theme, "Ctrl+D", "moon"),
        _anywhere("frame-times", N_("Frame times"), appearance.toggle_frame_times, "F3"),
        _anywhere("help", N_("Help"), _help, "?, F1", "circle-help"),
    ),
    N_("Editing"): (
        Command("undo", N_("Undo"), editing.undo, "Ctrl+Z", "undo-2", enabled=lambda app: app.session.history.past,
                repeats=True),
        Command("redo", N_("Redo"), editing.redo, "Ctrl+Shift+Z, Ctrl+Y", "redo-2",
                enabled=lambda app: app.session.history.undone, repeats=True),
        Command("select-all", N_("Select all"), selecting.select_all, "Ctrl+A", "square-dashed", where="editor"),
        _anywhere("copy", N_("Copy"), selecting.copy, "Ctrl+C", "copy",
                  N_("Copy the selection, or else the whole map, as text")),
        _on_the_selection("cut", N_("Cut"), selecting.cut, "Ctrl+X", "scissors"),
        Command("paste", N_("Paste"), documents.paste, "Ctrl+V", "clipboard-paste",
                N_("Paste the cells that you copied, or a whole maze")),
        _on_the_selection("flip-across", N_("Flip left to right"), partial(selecting.flip, axis=1), "Shift+H",
                          "flip-vertical-2"),
        _on_the_selection("flip-down", N_("Flip top to bottom"), partial(selecting.flip, axis=0), "Shift+V",
                          "flip-horizontal-2"),
        _on_the_selection("delete", N_("Delete"), selecting.delete, "Delete", "trash-2"),
        _edge("top", 1, "Ctrl+Up", N_("Add a row above")),
        _edge("bottom", 1, "Ctrl+Down", N_("Add a row below")),
        _edge("left", 1, "Ctrl+Left", N_("Add a column on the left")),
        _edge("right", 1, "Ctrl+Right", N_("Add a column on the right")),
        _edge("top", -1, "Ctrl+Shift+Up", N_("Remove the top row")),
        _edge("bottom", -1, "Ctrl+Shift+Down", N_("Remove the bottom row")),
        _edge("left", -1, "Ctrl+Shift+Left", N_("Remove the left column")),
        _edge("right", -1, "Ctrl+Shift+Right", N_("Remove the right column")),
        Command("resize", N_("Resize the map"), editing.resize, "", "scaling"),
    ),
    N_("Files"): (
        _anywhere("levels", N_("Choose a level"), _pick_a_level, "L", "layout-grid"),
        _anywhere("lessons", N_("Lessons"), pick_a_lesson, "Shift+L", "book-open",
                  N_("A short tour, and eight lessons that play themselves")),
        _anywhere("add-scene", N_("Add this as a scene"), lambda app: app.layers.open_dialog(NewScene(app)), "",
                  "list-plus", N_("Build a lesson from what the window shows")),
        _anywhere("new", N_("New"), documents.new, "Ctrl+N", "file-plus", N_("Start a new maze")),
        Command("random-maze", N_("Random maze"), documents.new_random_maze, "M", "dices",
                N_("Make a maze that can be solved")),
        _anywhere("open", N_("Open"), documents.browse, "Ctrl+O", "folder-open",
                  N_("Open a file, or just drop it on the window")),
        _anywhere("save", N_("Save"), documents.save, "Ctrl+S", "save", N_("Save the level")),
        _anywhere("save-as", N_("Save the level as"), documents.save_as, "Ctrl+Shift+S", "",
                  N_("Save the level under another name")),
        Command("save-run", N_("Save the run"), documents.save_run_as, "Ctrl+R", "history",
                N_("Save all that was learned, with its timeline"), needs_copies=True),
        _anywhere("export", N_("Export"), _offer_exports, "Ctrl+E", "share",
                  N_("Pictures and tables, for slides and reports")),
        Command("load-agent", N_("Load my agent"), students.browse, "Ctrl+L", "code",
                N_("Run your own Python class as the agent")),
        Command("new-agent", N_("New agent file"), students.new_file, "", "file-plus",
                N_("Write a starter, with two methods to fill in")),
    ),
}
# fmt: on
COMMANDS = {command.name: command for commands in GROUPS.values() for command in commands}
_BY_KEY = {key.lower(): command for command in COMMANDS.values() for key in command.keys.split(", ") if key}


def command_for(event: Event) -> Command | None:
    name = pygame.key.name(event.key)
    name, shift = _SPELLINGS.get(name, name), "shift+" * bool(event.mod & pygame.KMOD_SHIFT)
    if event.mod & pygame.KMOD_ALT:  # Windows sends AltGr as Ctrl+Alt
        return None
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return _BY_KEY.get(f"ctrl+{shift}{name}")
    return (shift and _BY_KEY.get(shift + name)) or _BY_KEY.get(event.unicode) or _BY_KEY.get(name)


def command_button(
    app: App, name: str, kind: Kind = "flat", *, labelled: bool = False, height: float = 32
) -> Pressable:
    command = COMMANDS[name]
    label = _(command.label) if labelled else ""
    return button(name, label, command.on(app), kind, icon=command.icon, tip=command.tooltip(app), height=height)


def run_button(app: App, height: float) -> Pressable:
    run = COMMANDS["run"]
    label, icon = (_("Pause"), "pause") if app.is_running else (_("Race") if app.comparing else _("Run"), "play")
    return button("run", label, run.on(app), "primary", icon=icon, tip=run.tooltip(app), width=94, height=height)


def command_item(app: App, name: str, *, keeps_open: bool = False) -> Item:
    command = COMMANDS[name]
    tip, shortcut = command.tooltip(app) if command.tip else command.why_off(app), "".join(command.shortcuts[:1])
    return Item(
        name, _(command.label), command.on(app), command.icon, shortcut, tip, bool(command.checked(app)), keeps_open
    )
