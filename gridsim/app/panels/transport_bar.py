"""Run, Step and the rest, the speed, and the counters."""

from pygame import FRect

from gridsim.app.bench import Bench
from gridsim.app.commands import COMMANDS, command_button, command_width
from gridsim.app.transport import SPEEDS
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.draw import numbers
from gridsim.draw.theme import FIGURE, SMALL, TINY
from gridsim.i18n import _
from gridsim.learning.worker import TOP_SPEED

_BUTTONS = ("back", "step", "episode", "run-to", "reset", "drive")
_NAMED_FIRST = ("step", "run-to", "back", "reset", "episode", "drive")
_COUNTER = 70
_LEAST_SPEED_ROOM = 140


def draw_transport_bar(ui: Ui, bench: Bench, rect: FRect) -> None:
    ui.canvas.card(rect)
    run, running = COMMANDS["run"], bench.planning.playing if bench.planning else bench.transport.running
    label, icon = (_("Pause"), "pause") if running else (_("Run"), "play")
    first = FRect(rect.x + 10, rect.centery - 18, 90, 36)
    controls.button(ui, "run", first, label, run.on(bench), icon=icon, kind="primary", tip=run.tooltip)

    x, counters = first.right + 8, rect.right - 2 * _COUNTER - 6
    spare = counters - x - _LEAST_SPEED_ROOM - sum(command_width(ui, name, labelled=False) + 6 for name in _BUTTONS)
    named = set()
    for name in _NAMED_FIRST:
        spare -= command_width(ui, name) - command_width(ui, name, labelled=False)
        named |= {name} if spare >= 0 else set()
    for name in _BUTTONS:
        labelled = name in named
        width = command_width(ui, name, labelled=labelled)
        kind: controls.Kind = "selected" if name == "drive" and bench.transport.driving else "outlined"
        command_button(ui, bench, name, FRect(x, rect.centery - 17, width, 34), kind, labelled=labelled)
        x += width + 5
    _draw_speed(ui, bench, FRect(x + 4, rect.y, min(counters - x - 14, 280), rect.h))

    progress = bench.snapshot.progress
    for place, (name, count) in enumerate([(_("Episodes"), progress.episodes), (_("Steps"), progress.steps)]):
        left = counters + place * _COUNTER
        ui.canvas.text(name, left, rect.centery - 10, TINY, ui.theme.muted)
        ui.canvas.text(f"{count:,}" if count < 1e6 else numbers.short(count), left, rect.centery + 8, FIGURE)


def _draw_speed(ui: Ui, bench: Bench, rect: FRect) -> None:
    transport, notches = bench.transport, len(SPEEDS) - 1
    speed, measured = transport.worker.speed, transport.report.steps_per_second
    command_button(ui, bench, "slower", FRect(rect.x, rect.centery - 14, 28, 28))
    track = FRect(rect.x + 32, rect.centery - 2, rect.w - 64, 22)
    tip = _("Speed: + and − change it, and T goes to top speed")
    controls.slider(
        ui,
        "speed",
        track,
        SPEEDS.index(speed) / notches,
        lambda share: transport.set_speed(SPEEDS[round(share * notches)]),
        notches,
        tip,
    )
    command_button(ui, bench, "faster", FRect(rect.right - 28, rect.centery - 14, 28, 28))
    if bench.planning:
        text = _("Planning")
    elif transport.worker.compiling:
        text = _("Getting ready…")
    elif speed == TOP_SPEED and not (transport.running and measured):
        text = _("Top speed")
    else:
        text = _("{count} steps/s").format(count=numbers.short(measured if speed == TOP_SPEED else speed))
    ui.canvas.text(text, track.centerx, rect.centery - 10, SMALL, ui.theme.muted, "center")
