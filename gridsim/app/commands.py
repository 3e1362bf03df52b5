"""The one table of commands. Shortcuts, buttons, tooltips and the help sheet all come from it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Event, FRect

from gridsim.app.actions import appearance, documents, drawing, own_agents, running, tour, viewing
from gridsim.app.actions.exports import export_items
from gridsim.app.dialogs.brush_options import choose_tool
from gridsim.app.dialogs.help_sheet import HelpSheet
from gridsim.app.dialogs.level_picker import LevelPicker
from gridsim.app.dialogs.menu import Item, open_menu
from gridsim.app.model.bench import Bench
from gridsim.app.model.tools import TOOLS, Tool
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.i18n import N_, _

_KEY_NAMES = {"Right": "→", "Left": "←"}
_ALSO_IN_COMPARE = {
    "run", "step", "reset", "faster", "slower", "top-speed", "compare", "frame-times", "help", "levels",
    "new", "open", "save", "save-as", "copy", "export", "present", "theme", "language", "view", "tour",
}  # fmt: skip
# Present does not show which tool is in hand.
_NOT_IN_PRESENT = {"keyboard", *(tool.name for tool in TOOLS)}
_SPELLINGS = {"=": "+", "pagedown": "page down", "pageup": "page up", "return": "enter"}


@dataclass(frozen=True)
class Command:
    name: str
    label: str
    act: Callable[[Bench], object]
    keys: tuple[str, ...] = ()
    icon: str = ""
    tip: str = ""
    enabled: Callable[[Bench], bool] = lambda bench: True
    repeats: bool = False
    """Holding the key down does it again."""
    needs_copies: bool = False
    """It is off for a person's own agent."""

    @property
    def shortcuts(self) -> list[str]:
        names = [_KEY_NAMES.get(key, key) for key in self.keys]
        if sys.platform != "darwin":
            return names
        return [name.replace("Ctrl+", "⌘") for name in names if name != "F11"]  # macOS keeps F11 for itself

    @property
    def tooltip(self) -> str:
        tip = _(self.tip or self.label)
        return (tip.replace("Ctrl", "⌘") if sys.platform == "darwin" else tip) + (
            f" ({self.shortcuts[0]})" if self.keys else ""
        )

    def tip_on(self, bench: Bench) -> str:
        if self.needs_copies and bench.own:
            return _("{name} is off for your own agent: gridsim cannot copy your object").format(name=_(self.label))
        return self.tooltip

    def on(self, bench: Bench) -> controls.Action | None:
        """The command ready to call, or None while it is disabled."""
        if self.name not in _ALSO_IN_COMPARE if bench.comparing else bench.presenting and self.name in _NOT_IN_PRESENT:
            return None
        return (lambda: self.act(bench)) if self.enabled(bench) and not (self.needs_copies and bench.own) else None


def _offer_aims(bench: Bench) -> None:
    aims = [command_item(bench, name) for name in ("to-reward", "to-arrow", "to-goal", "until-learned")]
    open_menu(bench, "run-to", [*aims, _("Without learning"), command_item(bench, "demonstrate")])


def _offer_exports(bench: Bench) -> None:
    open_menu(bench, "export", [*export_items(bench), command_item(bench, "copy")])


def _offer_views(bench: Bench) -> None:
    entries: list[Item | str] = [_("Size of the interface"), *appearance.scale_items(bench), ""]
    open_menu(bench, "view", [*entries, *(command_item(bench, name) for name in ("present", "keyboard", "tour"))])


def _tool(tool: Tool, key: str) -> Command:
    return Command(tool.name, tool.label, lambda b: choose_tool(b, tool.name), (key,), tool.icon, tool.tip)


def _pick_level(bench: Bench) -> None:
    bench.open_dialog(LevelPicker(lambda level_id: documents.open_level(bench, level_id)))


def _help(bench: Bench) -> None:
    sheet = {
        group: [(_(each.label), each.shortcuts) for each in commands if each.keys] for group, commands in GROUPS.items()
    }
    bench.open_dialog(HelpSheet(sheet))


GROUPS = {
    N_("Learning"): (
        Command("run", N_("Run or pause"), running.run_or_pause, ("Space",)),
        Command(
            "back",
            N_("Back"),
            running.back,
            ("Left", "Page Up"),
            "step-back",
            N_("Take back one step"),
            lambda b: b.transport.can_go_back,
            repeats=True,
            needs_copies=True,
        ),
        Command(
            "step",
            N_("Step"),
            running.step,
            ("Right", "Page Down"),
            "step-forward",
            N_("Take one step"),
            repeats=True,
        ),
        Command(
            "episode",
            N_("Episode"),
            running.run_to("episode"),
            ("E",),
            "skip-forward",
            N_("Finish the episode"),
            repeats=True,
        ),
        Command(
            "reset",
            N_("Reset"),
            running.reset,
            ("R",),
            "rotate-ccw",
            N_("Forget all that was learned, and keep the maze"),
        ),
        Command(
            "until-learned",
            N_("Until learned"),
            running.run_to("learned"),
            ("U",),
            "graduation-cap",
            N_("Run until the best route is learned"),
        ),
        Command(
            "run-to",
            N_("Run to"),
            _offer_aims,
            (),
            "fast-forward",
            N_("Run until something happens, or show what it learned"),
        ),
        Command("to-reward", N_("To the next reward"), running.run_to("reward"), ("N",), "coins"),
        Command("to-arrow", N_("To the next arrow that changes"), running.run_to("arrow"), ("C",), "arrow-up"),
        Command("to-goal", N_("Until it reaches a goal"), running.run_to("goal"), ("H",), "flag"),
        Command(
            "demonstrate",
            N_("Show what it learned"),
            running.demonstrate,
            ("W",),
            "footprints",
            N_("Walk the arrows, without exploring or learning"),
        ),
        Command(
            "drive",
            N_("Drive"),
            running.toggle_driving,
            ("D",),
            "gamepad-2",
            N_("Choose its moves yourself, with the arrow keys"),
        ),
        Command("faster", N_("Faster"), lambda b: b.pace.shift(1), ("+",), "rabbit", repeats=True),
        Command("slower", N_("Slower"), lambda b: b.pace.shift(-1), ("-",), "turtle", repeats=True),
        Command("top-speed", N_("Top speed, and back"), lambda b: b.pace.toggle_top_speed(), ("T",)),
    ),
    N_("Drawing"): (
        *(_tool(tool, key) for tool, key in zip(TOOLS, "1234567890G", strict=True)),
        Command(
            "undo", N_("Undo"), Bench.undo, ("Ctrl+Z",), "undo-2", enabled=lambda b: bool(b.editor.past), repeats=True
        ),
        Command(
            "redo",
            N_("Redo"),
            Bench.redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            "redo-2",
            enabled=lambda b: bool(b.editor.undone),
            repeats=True,
        ),
        Command(
            "random-maze",
            N_("Random maze"),
            documents.new_random_maze,
            ("M",),
            "dices",
            N_("Make a maze that can be solved"),
        ),
        Command("keyboard", N_("Draw with the keyboard"), drawing.draw_with_keys, ("Enter",), "keyboard"),
        Command("resize", N_("Resize the map"), documents.resize, icon="scaling"),
    ),
    N_("View"): (
        Command(
            "q",
            N_("Q-values"),
            viewing.toggle_fill("q"),
            ("Q",),
            tip=N_("A wedge for each move: the reward it expects from there on"),
        ),
        Command("values", N_("Values"), viewing.toggle_fill("values"), ("V",), tip=N_("Each cell's best Q-value")),
        Command(
            "visits",
            N_("Visits"),
            viewing.toggle_fill("visits"),
            ("I",),
            tip=N_("How often the agent has moved from each cell"),
        ),
        Command(
            "arrows", N_("Arrows"), viewing.toggle_overlay("arrows"), ("A",), tip=N_("Each cell's best move so far")
        ),
        Command(
            "path", N_("Path"), viewing.toggle_overlay("path"), ("P",), tip=N_("Where the arrows lead from the start")
        ),
        Command(
            "key",
            N_("Answer key"),
            viewing.toggle_overlay("key"),
            ("K",),
            tip=N_("Ring each arrow that is not a best move"),
        ),
        Command(
            "optimal",
            N_("Optimal"),
            viewing.toggle_source("optimal"),
            ("O",),
            tip=N_("Show the true values and the best moves"),
        ),
        Command(
            "planning",
            N_("Show planning"),
            viewing.toggle_source("planning"),
            ("Y",),
            tip=N_("Watch value iteration, which knows the world, solve it"),
        ),
        Command("zoom-in", N_("Zoom in"), lambda b: b.camera.zoom(2), ("Z",), "zoom-in", repeats=True),
        Command(
            "zoom-out",
            N_("Zoom out"),
            lambda b: b.camera.zoom(-2),
            ("X",),
            "zoom-out",
            enabled=lambda b: b.camera.zoomed,
            repeats=True,
        ),
        Command(
            "fit", N_("Fit the map"), lambda b: b.camera.fit(), ("F",), "maximize", enabled=lambda b: b.camera.zoomed
        ),
        Command(
            "compare",
            N_("Learn or Compare"),
            lambda b: b.compare(not (b.comparing or b.presenting)),
            ("B",),
            tip=N_("Race several agents, and average many runs"),
        ),
        Command(
            "present",
            N_("Present"),
            appearance.toggle_presenting,
            ("F11", "Ctrl+P"),
            "presentation",
            N_("Fill the screen, in large type, for a projector"),
        ),
        Command("theme", N_("Light or dark"), appearance.toggle_theme, ("Ctrl+D",), "moon"),
        Command(
            "language",
            N_("Language"),
            lambda b: open_menu(b, "language", appearance.language_items(b)),
            (),
            "languages",
        ),
        Command(
            "view", N_("View"), _offer_views, (), "a-large-small", N_("Size of the interface, Present, and the tour")
        ),
        Command("tour", N_("Take the tour"), lambda b: tour.go_to(b, 0), (), "footprints"),
        Command(
            "frame-times",
            N_("Frame times"),
            lambda b: setattr(b, "shows_frame_times", not b.shows_frame_times),
            ("F3",),
        ),
        Command("help", N_("Help"), _help, ("?", "F1"), "circle-help"),
    ),
    N_("Files"): (
        Command("levels", N_("Choose a level"), _pick_level, ("L",), "layout-grid"),
        Command("new", N_("New"), documents.new, ("Ctrl+N",), "file-plus", N_("Start a new maze")),
        Command(
            "open",
            N_("Open"),
            documents.browse,
            ("Ctrl+O",),
            "folder-open",
            N_("Open a file, or just drop it on the window"),
        ),
        Command("save", N_("Save"), documents.save, ("Ctrl+S",), "save", N_("Save the level")),
        Command(
            "save-as",
            N_("Save the level as"),
            documents.save_as,
            ("Ctrl+Shift+S",),
            tip=N_("Save the level under another name"),
        ),
        Command(
            "load-agent",
            N_("Load my agent"),
            own_agents.browse,
            ("Ctrl+L",),
            "code",
            N_("Run your own Python class as the agent"),
        ),
        Command(
            "new-agent",
            N_("New agent file"),
            own_agents.new_file,
            (),
            "file-plus",
            N_("Write a starter, with two methods to fill in"),
        ),
        Command(
            "save-run",
            N_("Save the run"),
            documents.save_run_as,
            ("Ctrl+R",),
            "history",
            N_("Save all that was learned, with its timeline"),
            needs_copies=True,
        ),
        Command(
            "export",
            N_("Export"),
            _offer_exports,
            ("Ctrl+E",),
            "share",
            N_("Pictures and tables, for slides and reports"),
        ),
        Command("copy", N_("Copy the map as text"), documents.copy_map, ("Ctrl+C",), "copy"),
        Command("paste", N_("Paste a map"), documents.paste_map, ("Ctrl+V",)),
    ),
}
COMMANDS = {command.name: command for commands in GROUPS.values() for command in commands}
_BY_KEY = {key.lower(): command for command in COMMANDS.values() for key in command.keys}


def command_for(event: Event) -> Command | None:
    name = pygame.key.name(event.key)
    name, shift = _SPELLINGS.get(name, name), event.mod & pygame.KMOD_SHIFT
    if event.mod & pygame.KMOD_ALT:  # Windows sends AltGr as Ctrl+Alt
        return None
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return _BY_KEY.get(f"ctrl+{'shift+' if shift else ''}{name}")
    return _BY_KEY.get(event.unicode) or _BY_KEY.get(name)


def command_button(
    ui: Ui, bench: Bench, name: str, rect: FRect, kind: controls.Kind = "flat", *, labelled: bool = False
) -> None:
    command = COMMANDS[name]
    label = _(command.label) if labelled else ""
    controls.button(ui, name, rect, label, command.on(bench), icon=command.icon, kind=kind, tip=command.tip_on(bench))


def command_width(ui: Ui, name: str, *, labelled: bool = True) -> float:
    return controls.button_width(ui, _(COMMANDS[name].label) if labelled else "", COMMANDS[name].icon)


def command_item(bench: Bench, name: str) -> Item:
    command = COMMANDS[name]
    return Item(
        name,
        _(command.label),
        command.on(bench),
        command.icon,
        "".join(command.shortcuts[:1]),
        command.tip_on(bench) if command.tip else "",
    )
