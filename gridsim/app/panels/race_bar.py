"""Compare's transport, and the size of its experiment."""

from functools import partial

from pygame import FRect

from gridsim.app.commands import COMMANDS, command_button, command_width
from gridsim.app.dialogs.menu import Item, open_menu
from gridsim.app.model.bench import Bench
from gridsim.app.model.contest import MOST_RACERS, SWEEPS, Contest
from gridsim.app.panels.speed_dial import draw_counter, draw_speed_dial
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.app.ui.typing_box import Text
from gridsim.app.words.settings import SETTINGS, keys_for
from gridsim.draw.theme import SMALL
from gridsim.i18n import _


def draw_race_bar(ui: Ui, bench: Bench, contest: Contest, rect: FRect) -> None:
    ui.canvas.card(rect)
    race, run, y, roomy = contest.race, COMMANDS["run"], rect.centery - 17, rect.w >= 1200
    label, icon = (_("Pause"), "pause") if race.running else (_("Race"), "play")
    controls.button(
        ui, "run", FRect(rect.x + 10, y - 1, 90, 36), label, run.on(bench), icon=icon, kind="primary", tip=run.tooltip
    )
    x = rect.x + 108
    for name in ("step", "reset"):
        command_button(
            ui, bench, name, FRect(x, y, command_width(ui, name, labelled=roomy), 34), "outlined", labelled=roomy
        )
        x += command_width(ui, name, labelled=roomy) + 5
    dial = FRect(x + 4, rect.y, 200 if roomy else 160, rect.h)
    draw_speed_dial(
        ui, bench, dial, running=race.running, doing=_("Getting ready…") if race.busy and race.running else ""
    )
    draw_counter(
        ui, dial.right + 10, rect.centery, _("Steps"), race.snapshots[0].progress.steps if race.snapshots else 0
    )

    label = (
        _("Sweep {setting}").format(setting=SETTINGS[contest.swept].symbol or _(SETTINGS[contest.swept].name))
        if contest.swept
        else _("Sweep")
    )
    sweep = FRect(0, y, controls.button_width(ui, label) + 20, 34)
    sweep.right = rect.right - 10
    add = FRect(0, y, controls.button_width(ui, _("Add an agent"), "plus"), 34)
    add.right = sweep.left - 6
    right = add.left - 14
    for key, name in reversed(
        [("runs", _("Runs")), ("steps", _("Steps")) if contest.plan.measure == "total" else ("episodes", _("Episodes"))]
    ):
        text = Text(str(getattr(contest.plan, key)), partial(contest.replan, key))
        controls.entry(
            ui, f"plan-{key}", FRect(right - 60, y + 3, 60, 28), text, tip=_("The size of the experiment below")
        )
        ui.canvas.text(name, right - 66, rect.centery, SMALL, ui.theme.muted, "right")
        right -= 78 + ui.canvas.measure(name, SMALL)
    adding = contest.add_agent if len(contest.agents) < MOST_RACERS else None
    controls.button(ui, "add-agent", add, _("Add an agent"), adding, icon="plus", tip=_("Up to four can race"))
    controls.picker(
        ui, "sweep", sweep, label, lambda: _offer_sweeps(bench, contest), tip=_("Try one setting at several values")
    )


def _offer_sweeps(bench: Bench, contest: Contest) -> None:
    used = {key for settings in contest.agents for key in keys_for(settings)}
    labels = {None: _("No sweep")} | {key: SETTINGS[key].label for key in SWEEPS if key in used}
    open_menu(
        bench,
        "sweep",
        [
            Item(str(key), label, partial(contest.sweep, key), "check" * (key == contest.swept))
            for key, label in labels.items()
        ],
    )
