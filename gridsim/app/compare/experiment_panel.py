"""The mean curves of many runs, filling in as the runs finish."""

from functools import partial

from gridsim.app import charts
from gridsim.app.state.app import App
from gridsim.app.state.comparison import Comparison
from gridsim.app.widgets.controls import Field, Segments, as_typed, button
from gridsim.app.widgets.layout import Box, Column, Row, Widget, card
from gridsim.app.widgets.pictures import ChartView
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Label, Paragraph
from gridsim.draw.experiment_charts import title_of
from gridsim.draw.theme import GAP, SMALL, STRONG
from gridsim.explain.settings import names_of
from gridsim.i18n import _


def experiment_panel(app: App, comparison: Comparison) -> Widget:
    experiment, measure = comparison.experiment, comparison.plan.measure
    measures = {
        "reward": _("Reward"),
        "steps": _("Steps"),
        "total": _("Total"),
        "estimate": _("Estimate"),
        "error": _("Error"),
    }
    header = [
        Paragraph(title_of(experiment, measure), STRONG, most_lines=2, grow=1),
        _progress(comparison),
        Segments("measure", measures, measure, partial(comparison.replan, "measure"), _("What to plot")),
    ]
    names = dict(enumerate(names_of(comparison.levels)))
    featured = Row(
        [Segments("featured", names, comparison.featured, comparison.feature, _("Whose curves to show"))],
        padding=(8, 4),
    )
    main = card(
        Column([Row(header, gap=8, padding=(8, 2)), featured if comparison.swept else None, curves(app, comparison)]),
        6,
        grow=62,
    )
    return Row([main, _sweep(app, comparison) if comparison.swept else None], GAP, align="stretch", grow=1)


def curves(app: App, comparison: Comparison) -> Widget:
    if not comparison.share_shown:
        return Label("" if comparison.experiment.cancelled else _("Getting ready…"), SMALL, "muted", "center", grow=1)
    form = _version(comparison), comparison.featured, charts.truth_of(app, comparison)
    return ChartView("experiment", form, partial(charts.curves_chart, app, comparison), grow=1)


def _version(comparison: Comparison) -> object:
    return comparison.experiment, comparison.share_shown, comparison.plan.measure


def _progress(comparison: Comparison) -> Widget | None:
    if comparison.share_shown == 1:
        return None
    label, act = (
        (_("Run again"), comparison.redo) if comparison.experiment.cancelled else (_("Cancel"), comparison.cancel)
    )
    done = Box(Widget(), "accent", radius=2, width=max(70 * comparison.share_shown, 1), height=4)
    return Row(
        [
            Box(Row([done]), "line", radius=2, width=70),
            button("cancel-experiment", label, act, "link", tip=_("The experiment's runs"), height=24),
        ],
        gap=4,
    )


def _sweep(app: App, comparison: Comparison) -> Widget:
    values = Field(
        "swept-values",
        Text(as_typed(comparison.swept_values), partial(comparison.sweep, comparison.swept)),
        _("The values to try"),
    )
    header = Column(
        [Label(charts.sweep_title(comparison), STRONG, height=26), values, Widget(height=4)], gap=2, padding=(8, 2)
    )
    return card(
        Column(
            [
                header,
                ChartView("sweep-chart", _version(comparison), partial(charts.sweep_chart, app, comparison), grow=1),
            ]
        ),
        6,
        grow=38,
    )
