"""The rules that hold everywhere, the size, and the level's own words."""

from functools import partial
from typing import Literal

from gridsim.app.commands import COMMANDS
from gridsim.app.model.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.form import Form, as_typed
from gridsim.app.ui.typing_box import Text
from gridsim.i18n import N_, _

_NUMBERS = {
    "step_reward": (N_("Reward for a step"), N_("Paid by a move that nothing else pays")),
    "bump_reward": (N_("Reward for a bump"), N_("Paid by a move into a wall or the edge. Empty for the step reward")),
    "noise": (N_("Reward noise"), N_("A coin toss adds this to step and bump rewards or takes it away")),
    "slip": (N_("Chance of a slip"), N_("How often a move goes another way")),
}


def draw_world_tab(form: Form, bench: Bench) -> None:
    level, rules = bench.level, bench.level.rules
    form.entry(
        "name",
        _("Name"),
        Text(level.words("name"), partial(_reword, bench, "name")),
        _("The level's name"),
        width=form.width - 60,
    )
    row = form.take(38).inflate(0, -6)
    labels = {"resize": "{} × {}".format(*level.shape), "random-maze": _("Random maze")}
    for place, (name, label) in enumerate(labels.items()):
        half, command = row.move(place * (row.w + 6) / 2, 0), COMMANDS[name]
        half.w = (row.w - 6) / 2
        controls.button(
            form.ui, f"world-{name}", half, label, command.on(bench), icon=command.icon, tip=command.tooltip
        )
    for key, (label, tip) in _NUMBERS.items():
        form.entry(key, _(label), Text(as_typed(getattr(rules, key)), partial(bench.set_rule, key)), _(tip), _("same"))
    ways = {"sides": _("Sideways"), "others": _("Any other way")}
    form.segments(
        "slip_to", _("Slips go"), ways, rules.slip_to, partial(bench.set_rule, "slip_to"), _("Where a slip can go")
    )
    tip = _("A fifth action, shown as the square in each cell's corner")
    form.switch("stay", _("It can stay where it is"), rules.stay, partial(bench.set_rule, "stay"), tip)
    about = Text(level.words("about"), partial(_reword, bench, "about"), multiline=True)
    controls.entry(
        form.ui,
        "about",
        form.take(max(110, min(form.ui.canvas.height_of(about.value, form.width - 18) + 40, 300))).inflate(0, -8),
        about,
        empty=_("About this level"),
        tip=_("What to watch for"),
    )


def _reword(bench: Bench, key: Literal["name", "about"], text: str) -> None:
    bench.change(bench.level.reworded(key, text.strip()))
