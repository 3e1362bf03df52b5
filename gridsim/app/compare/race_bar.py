"""Compare's Race and Step, and the size of its experiment."""

from functools import partial

from gridsim.app.commands import command_button, run_button
from gridsim.app.compare.agent_card import main_parameters
from gridsim.app.dialogs.menu import Entries, Item, open_menu
from gridsim.app.speed_slider import speed_slider
from gridsim.app.state.app import App
from gridsim.app.state.comparison import MOST_AGENTS, Comparison
from gridsim.app.widgets.controls import Field, button, dropdown
from gridsim.app.widgets.layout import Row, Widget, card
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Label
from gridsim.draw.theme import SMALL
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.world.settings import PARAMETERS


def race_bar(app: App, comparison: Comparison) -> Widget:
    def size_field(key: str, name: str) -> Widget:
        text = Text(str(getattr(comparison.plan, key)), partial(comparison.replan, key))
        return Row(
            [Label(name, SMALL, "muted"), Field(f"plan-{key}", text, _("The size of the experiment below"), width=60)],
            gap=5,
            padding=(3, 0),
        )

    report, swept = comparison.readable, comparison.swept and PARAMETERS[comparison.swept]
    steps = report.runs[0].snapshot.progress.steps if report.runs else 0
    adding = comparison.add_agent if len(comparison.agents) < MOST_AGENTS else None
    sweep = _("Sweep {setting}").format(setting=swept.symbol or _(swept.title)) if swept else _("Sweep")
    length = ("steps", _("Steps")) if comparison.plan.measure == "total" else ("episodes", _("Episodes"))
    presenting = app.appearance.presenting
    controls = [
        run_button(app, 36),
        command_button(app, "step", "outlined", labelled=True, height=36),
        command_button(app, "reset", "outlined", height=36),
        Row([speed_slider(app, 104)], padding=(10, 0)),
        Label(
            _("step {step}").format(step=f"{steps:,}" if steps < 1e6 else numbers.short(steps)), SMALL, "muted", grow=1
        ),
        *([] if presenting else [size_field("runs", _("Runs")), size_field(*length)]),
        button("add-agent", _("Add an agent"), adding, icon="plus", tip=_("Up to four can race")),
        dropdown(
            "sweep",
            sweep,
            partial(open_menu, app.layers, "sweep", partial(_sweeps, comparison)),
            tip=_("Try one setting at several values"),
        ),
    ]
    return card(Row(controls, gap=6), (10, 0), height=46 if presenting else 56)


def _sweeps(comparison: Comparison) -> Entries:
    used = {each.name: each.label for settings in comparison.agents for each in main_parameters(settings) if each.sweep}
    labels = [(None, _("No sweep")), *used.items()]
    return [
        Item(str(key), label, partial(comparison.sweep, key), checked=key == comparison.swept) for key, label in labels
    ]
