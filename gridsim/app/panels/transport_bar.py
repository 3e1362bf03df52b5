"""Run, Step and the rest, the speed, and the counters."""

from pygame import FRect

from gridsim.app.commands import COMMANDS, command_button, command_width
from gridsim.app.model.bench import Bench
from gridsim.app.panels.speed_dial import draw_counter, draw_speed_dial
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.i18n import _

_BUTTONS = ("back", "step", "episode", "run-to", "reset", "drive")
_NAMED_FIRST = ("step", "run-to", "back", "reset", "episode", "drive")
_COUNTER = 70
_LEAST_SPEED_ROOM = 140


def draw_transport_bar(ui: Ui, bench: Bench, rect: FRect, buttons: tuple[str, ...] = _BUTTONS) -> None:
    ui.canvas.card(rect)
    run, running = COMMANDS["run"], bench.planning.playing if bench.planning else bench.transport.running
    label, icon = (_("Pause"), "pause") if running else (_("Run"), "play")
    first = FRect(rect.x + 10, rect.centery - 18, 90, 36)
    controls.button(ui, "run", first, label, run.on(bench), icon=icon, kind="primary", tip=run.tooltip)

    x, counters = first.right + 8, rect.right - 2 * _COUNTER - 6
    spare = counters - x - _LEAST_SPEED_ROOM - sum(command_width(ui, name, labelled=False) + 6 for name in buttons)
    named = set()
    for name in (each for each in _NAMED_FIRST if each in buttons):
        spare -= command_width(ui, name) - command_width(ui, name, labelled=False)
        named |= {name} if spare >= 0 else set()
    for name in buttons:
        labelled = name in named
        width = command_width(ui, name, labelled=labelled)
        kind: controls.Kind = "selected" if name == "drive" and bench.transport.driving else "outlined"
        command_button(ui, bench, name, FRect(x, rect.centery - 17, width, 34), kind, labelled=labelled)
        x += width + 5
    doing = _("Planning") if bench.planning else _("Getting ready…") if bench.transport.worker.compiling else ""
    draw_speed_dial(ui, bench, FRect(x + 4, rect.y, min(counters - x - 14, 280), rect.h), running=running, doing=doing)
    draw_counter(ui, counters, rect.centery, _("Episodes"), bench.snapshot.progress.episodes)
    draw_counter(ui, counters + _COUNTER, rect.centery, _("Steps"), bench.snapshot.progress.steps)
