"""The speed slider, and a counter to go beside it."""

from pygame import FRect

from gridsim.app.commands import command_button
from gridsim.app.model.bench import Bench
from gridsim.app.runtime.pace import SPEEDS, TOP_SPEED
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.draw.theme import FIGURE, SMALL, TINY
from gridsim.explain import numbers
from gridsim.i18n import _


def draw_speed_dial(ui: Ui, bench: Bench, rect: FRect, *, running: bool, doing: str = "") -> None:
    """`doing` is said in place of the speed."""
    pace, notches = bench.pace, len(SPEEDS) - 1
    command_button(ui, bench, "slower", FRect(rect.x, rect.centery - 4, 28, 26))
    track = FRect(rect.x + 32, rect.centery - 2, rect.w - 64, 22)
    tip = _("Speed: + and − change it, and T goes to top speed")
    controls.slider(
        ui,
        "speed",
        track,
        SPEEDS.index(pace.speed) / notches,
        lambda share: pace.set_speed(SPEEDS[round(share * notches)]),
        notches,
        tip,
    )
    command_button(ui, bench, "faster", FRect(rect.right - 28, rect.centery - 4, 28, 26))
    if pace.speed == TOP_SPEED and not (running and pace.measured):
        text = _("Top speed")
    else:
        text = _("{count} steps/s").format(
            count=numbers.short(pace.measured if pace.speed == TOP_SPEED else pace.speed)
        )
    ui.canvas.text(doing or text, track.centerx, rect.centery - 12, SMALL, ui.theme.muted, "center")


def draw_counter(ui: Ui, left: float, middle: float, name: str, count: int) -> None:
    ui.canvas.text(name, left, middle - 10, TINY, ui.theme.muted)
    ui.canvas.text(f"{count:,}" if count < 1e6 else numbers.short(count), left, middle + 8, FIGURE)
