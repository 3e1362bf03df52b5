"""The speed slider, which Learn and Compare share."""

from functools import partial

from gridsim.app.actions import running
from gridsim.app.runtime.rate_limiter import SPEEDS, TOP_SPEED
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Slider
from gridsim.app.widgets.layout import Column, Widget
from gridsim.app.widgets.text import Label
from gridsim.draw.theme import SMALL
from gridsim.explain import numbers
from gridsim.i18n import _


def speed_slider(app: App, width: float) -> Widget:
    speed, report = app.speed_on_show, (app.comparing or app.session).readable
    in_force = report.speed if report.running else speed.chosen or SPEEDS[speed.notch]
    if in_force == TOP_SPEED and not (report.running and report.measured_speed):
        words = _("Top speed")
    else:
        count = report.measured_speed if in_force == TOP_SPEED else in_force if speed.chosen else round(in_force)
        words = _("{count} steps/s").format(count=numbers.short(count))
    tip = _("Speed: + and − change it, and T goes to top speed")
    if speed.chosen is None:
        tip += "\n" + _("Until you set it, it hurries on a large map while nothing new happens")
    slider = Slider("speed", SPEEDS, speed.chosen or in_force, partial(running.set_speed, app), tip)
    return Column([Label(words, SMALL, "muted"), slider], gap=1, width=width)
