"""The speed slider, which the workspaces share."""

from functools import partial

from gridsim.app.actions import running
from gridsim.app.runtime.rate_limiter import SPEEDS, TOP_SPEED
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.app.widgets.controls import Slider
from gridsim.app.widgets.layout import Column, Widget
from gridsim.app.widgets.text import Label
from gridsim.draw.theme import SMALL
from gridsim.explain import numbers
from gridsim.i18n import _


def speed_slider(app: App, width: float) -> Widget:
    words, value = _of_the_plan(app.planning) if app.planning else _of_the_run(app)
    tip = _("Speed: + and − change it, and T goes to top speed")
    if app.speed_on_show.chosen is None:
        tip += "\n" + _("Until you set it, it hurries on a large map while nothing new happens")
    slider = Slider("speed", SPEEDS, value, partial(running.set_speed, app), tip)
    return Column([Label(words, SMALL, "muted"), slider], gap=1, width=width)


def _of_the_plan(plan: PlanState) -> tuple[str, float]:
    speed, words = plan.speed.chosen or TOP_SPEED, _("{count} cells/s") if plan.by_cell else _("{count} sweeps/s")
    return _("Top speed") if speed == TOP_SPEED else words.format(count=numbers.short(speed)), speed


def _of_the_run(app: App) -> tuple[str, float]:
    speed, report = app.speed_on_show, (app.comparing or app.session).readable
    in_force = report.speed if report.running else speed.chosen or SPEEDS[speed.notch]
    if in_force == TOP_SPEED and not (report.running and report.measured_speed):
        words = _("Top speed")
    else:
        count = report.measured_speed if in_force == TOP_SPEED else in_force if speed.chosen else round(in_force)
        words = _("{count} steps/s").format(count=numbers.short(count))
    return words, speed.chosen or in_force
