"""The mean curves of many runs, filling in as the runs finish."""

import re
from functools import partial

from pygame import FRect

from gridsim.app import charts
from gridsim.app.model.bench import Bench
from gridsim.app.model.contest import Contest
from gridsim.app.ui import controls
from gridsim.app.ui.form import as_typed
from gridsim.app.ui.live_chart import live_chart
from gridsim.app.ui.spots import Ui
from gridsim.app.ui.typing_box import Text
from gridsim.draw.experiment_charts import names_of, title_of
from gridsim.draw.theme import GAP, SMALL, STRONG
from gridsim.i18n import _
from gridsim.runs.experiment import Experiment
from gridsim.world.schema import Measure


def draw_experiment_panel(ui: Ui, bench: Bench, contest: Contest, rect: FRect) -> None:
    experiment, canvas = contest.experiment, ui.canvas
    assert experiment
    card = FRect(rect.x, rect.y, rect.w * 0.62 // 1 if contest.swept else rect.w, rect.h)
    canvas.card(card)
    measures: dict[Measure, str] = {
        "reward": _("Reward"),
        "steps": _("Steps"),
        "total": _("Total"),
        "estimate": _("Estimate"),
    }
    switch = FRect(card.right - 248, card.y + 7, 240, 24)
    controls.segments(
        ui, "measure", switch, measures, contest.plan.measure, partial(contest.replan, "measure"), _("What to plot")
    )
    right = _draw_progress(ui, contest, experiment, switch.left - 8, switch.centery)
    title, room = title_of(experiment, contest.plan.measure), right - card.x - 20
    while canvas.measure(title, STRONG) > room and (shorter := re.sub(r"[,，:：][^,，:：]*$", "", title)) != title:
        title = shorter
    canvas.text(title, card.x + 14, card.y + 19, STRONG, width=room)

    top = card.y + 34
    if contest.swept:
        names = dict(enumerate(names_of(contest.agents)))
        row = FRect(
            card.x + 12, top, min(sum(canvas.measure(name, SMALL) + 24 for name in names.values()), card.w - 24), 24
        )
        controls.segments(
            ui,
            "featured",
            row,
            names,
            contest.featured,
            partial(setattr, contest, "featured"),
            _("Whose curves to show"),
        )
        _draw_sweep(ui, bench, contest, experiment, FRect(card.right + GAP, rect.y, rect.w - card.w - GAP, rect.h))
        top += 28
    area = FRect(card.x + 4, top, card.w - 10, card.bottom - top - 4)
    if experiment.share_done:
        form = experiment, experiment.wait(0), contest.plan.measure, contest.featured, charts.truth_of(bench, contest)
        live_chart(ui, "experiment", area, lambda: charts.curves_chart(bench, contest), experiment.share_done, form)
    elif not experiment.cancelled:
        canvas.text(_("Getting ready…"), *area.center, SMALL, ui.theme.muted, "center")


def _draw_progress(ui: Ui, contest: Contest, experiment: Experiment, right: float, y: float) -> float:
    """Returns the x at which it begins."""
    if experiment.share_done == 1:
        return right
    label, act = (_("Run again"), contest.redo) if experiment.cancelled else (_("Cancel"), contest.cancel)
    button = FRect(0, y - 12, controls.button_width(ui, label) - 6, 24)
    button.right = right
    controls.button(ui, "cancel-experiment", button, label, act, kind="link", tip=_("The experiment's runs"))
    track = FRect(button.left - 76, y - 2, 70, 4)
    ui.canvas.box(track, ui.theme.line, radius=2)
    ui.canvas.box(FRect(track.topleft, (track.w * experiment.share_done, 4)), ui.theme.accent, radius=2)
    return track.left


def _draw_sweep(ui: Ui, bench: Bench, contest: Contest, experiment: Experiment, card: FRect) -> None:
    assert contest.swept
    ui.canvas.card(card)
    ui.canvas.text(charts.sweep_title(contest), card.x + 14, card.y + 19, STRONG, width=card.w - 28)
    values = Text(as_typed(contest.swept_values), partial(contest.sweep, contest.swept))
    controls.entry(
        ui,
        "swept-values",
        FRect(card.x + 12, card.y + 34, card.w - 24, 26),
        values,
        tip=_("The values to try"),
        centred=False,
    )
    make = partial(charts.sweep_chart, bench, contest)
    live_chart(
        ui,
        "sweep-chart",
        FRect(card.x + 4, card.y + 64, card.w - 10, card.h - 68),
        make,
        experiment.share_done,
        (experiment, experiment.wait(0), contest.plan.measure),
    )
