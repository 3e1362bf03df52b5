"""α, γ and ε, and the rest under "More settings". All of them act on the running agent."""

from functools import partial

from pygame import FRect

from gridsim.agents import algorithm_named
from gridsim.app.actions import own_agents
from gridsim.app.dialogs.agent_menu import open_agent_menu
from gridsim.app.model.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.form import Form, as_typed
from gridsim.app.ui.spots import Spot
from gridsim.app.ui.typing_box import Text
from gridsim.app.words.settings import SETTINGS
from gridsim.draw.theme import FIGURE, LABEL, TINY
from gridsim.explain import numbers
from gridsim.i18n import _

_MORE = ("epsilon_decay", "alpha_decay", "initial_q", "max_steps", "seed")


def draw_agent_tab(form: Form, bench: Bench) -> None:
    settings, now = bench.settings, bench.snapshot.progress
    _draw_agent_row(form, bench)
    e_greedy = _("Chance of a random move (tutorials' e_greedy: {value})").format(
        value=numbers.plain(1 - now.epsilon, 3)
    )
    _rate(form, bench, "alpha", now.alpha)
    _rate(form, bench, "gamma", settings.gamma)
    _rate(form, bench, "epsilon", now.epsilon, e_greedy)
    for key in () if bench.own else algorithm_named(settings.algorithm).extras:
        _entry(form, bench, key)

    ui, row = form.ui, form.take(28)
    toggle = Spot(
        "more", row, lambda: setattr(bench, "more_settings", not bench.more_settings), tip=_("Decay, seed and the rest")
    )
    ink = ui.theme.ink if ui.add(toggle) else ui.theme.muted
    ui.canvas.icon("chevron-down" if bench.more_settings else "chevron-right", row.x + 6, row.centery, ink, 14)
    ui.canvas.text(_("More settings"), row.x + 20, row.centery, LABEL, ink)
    if not bench.more_settings:
        return
    for key in ("max_steps", "seed") if bench.own else _MORE:
        _entry(form, bench, key)
    words, turn = SETTINGS["random_starts"], partial(bench.retune, "random_starts")
    form.switch("random_starts", words.label, settings.random_starts, turn, _(words.meaning))


def _entry(form: Form, bench: Bench, key: str) -> None:
    text = Text(as_typed(bench.level.settings[key]), partial(_retune, bench, key))
    form.entry(key, SETTINGS[key].label, text, _(SETTINGS[key].meaning), empty=_("auto"))


def _draw_agent_row(form: Form, bench: Bench) -> None:
    ui, own, row = form.ui, bench.own, form.take(40)
    rect = FRect(row.x, row.y, row.w - (38 if own else 0), 32)
    label = own.file.path.name if own else _(algorithm_named(bench.level.settings.algorithm).title)
    controls.picker(
        ui,
        "algorithm",
        rect,
        label,
        lambda: open_agent_menu(bench),
        "code" if own else "",
        _("Which agent learns"),
    )
    if own:
        tip = _("Load the file again. Saving it does that too")
        controls.button(
            ui,
            "reload",
            FRect(row.right - 32, row.y, 32, 32),
            "",
            lambda: own_agents.reload(bench),
            icon="refresh-cw",
            tip=tip,
        )
        tip = _("Compare each update with Q-learning's. Turn it off for another algorithm")
        form.switch("checking", _("Check its updates"), own.file.checking, partial(own_agents.set_checking, bench), tip)


def _retune(bench: Bench, key: str, typed: str) -> None:
    bench.retune(key, typed)
    if key in ("initial_q", "seed") and bench.snapshot.progress.steps:
        bench.say(_("That applies from the next Reset."))


def _rate(form: Form, bench: Bench, key: str, now: float, meaning: str = "") -> None:
    """`now` is the value in force, which decay may have taken below the setting."""
    ui, value = form.ui, getattr(bench.settings, key)
    symbol, name, meaning = SETTINGS[key].symbol, _(SETTINGS[key].name), meaning or _(SETTINGS[key].meaning)
    air = 5 if ui.canvas.area.h >= 860 else 0
    row = form.take(57 + 3 * air).move(0, air + 2)
    ui.canvas.text(symbol, row.x, row.y + 10, FIGURE)
    end = ui.canvas.text(name, row.x + 18, row.y + 11, LABEL)
    if now != getattr(bench.snapshot.settings, key) and key != "gamma":
        ui.canvas.text(_("now {value}").format(value=numbers.plain(now, 2)), end + 8, row.y + 11, TINY, ui.theme.accent)
    if bench.own and key not in bench.own.built.arguments:
        shown = numbers.plain(bench.own.built.rates[key]) if key in bench.own.built.rates else "?"
        ui.canvas.text(shown, row.right - 29, row.y + 10, LABEL, ui.theme.muted, "center")
        ui.canvas.text(_("Your class takes no argument for this"), row.x, row.y + 30, TINY, ui.theme.muted)
        return
    ui.canvas.text(meaning, row.x, row.y + 28 + air / 2, TINY, ui.theme.muted, width=row.w)
    box = FRect(row.right - 58, row.y - 2, 58, 24)
    controls.entry(
        ui, f"{key}-entry", box, Text(as_typed(value), partial(bench.retune, key)), tip=_("Click to type a value")
    )

    track = FRect(row.x, row.y + 34 + air, row.w, 19)
    controls.slider(ui, key, track, value, partial(slide_rate, bench, key), tip=meaning)


def slide_rate(bench: Bench, key: str, share: float) -> None:
    bench.retune(key, max(share, 0.01) if key == "alpha" else share, gesture=True)
