"""One agent in the race: its algorithm, its settings and its board."""

from functools import partial

import msgspec
from pygame import FRect

from gridsim.app.dialogs.agent_menu import algorithm_items
from gridsim.app.dialogs.frame import popover_frame
from gridsim.app.dialogs.menu import open_menu
from gridsim.app.model.bench import Bench
from gridsim.app.model.contest import Contest
from gridsim.app.ui import controls
from gridsim.app.ui.form import ROW, Form, as_typed
from gridsim.app.ui.rationed import rationed
from gridsim.app.ui.spots import Spot, Ui
from gridsim.app.ui.typing_box import Text
from gridsim.app.words.settings import SETTINGS, keys_for
from gridsim.draw import board, walker
from gridsim.draw.experiment_charts import setting_words
from gridsim.draw.scene import Overlays, Scene
from gridsim.draw.theme import FIGURE, SMALL
from gridsim.draw.viewport import Viewport
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.planning.paths import describe_path

_HEADER, _FOOTER = 58, 44


def draw_racer_card(ui: Ui, bench: Bench, contest: Contest, place: int, card: FRect) -> None:
    canvas, colour = ui.canvas, ui.theme.series[place]
    canvas.card(card)
    _draw_header(ui, bench, contest, place, card)
    if place >= len(contest.race.snapshots):
        return
    snapshot = contest.race.snapshots[place]
    path = rationed(ui, f"racer-path:{place}", snapshot, lambda: snapshot.path, form=(contest.race, id(snapshot.world)))
    frame = FRect(card.x + 14, card.y + _HEADER, card.w - 28, card.h - _HEADER - _FOOTER)
    view = Viewport.fitted(canvas.pixels(frame), snapshot.level.shape, 80 * canvas.scale)
    scene = Scene(
        snapshot.level,
        snapshot.stage,
        snapshot.q,
        snapshot.visits,
        Overlays("values", path=True, captions=False),
        contest.limit,
        path,
        path_colour=colour,
    )
    board.draw_board(canvas, view, scene)
    if snapshot.progress.state >= 0:
        walker.draw_agent(canvas, view, snapshot.cell(snapshot.progress.state), colour=colour, among_numbers=False)

    canvas.text(describe_path(path), frame.x, card.bottom - 31, SMALL._replace(weight="Medium"), width=frame.w)
    if len(recent := snapshot.history.curve(100).mean_return):
        facts = {
            "count": numbers.short(snapshot.progress.episodes),
            "mean": numbers.plain(recent[-(len(recent) // 5 + 1) :].mean(), 3),
        }
        text = _("{count} episodes. While exploring, it earns {mean} each").format_map(facts)
        canvas.text(text, frame.x, card.bottom - 14, SMALL, ui.theme.muted, width=frame.w)


def _draw_header(ui: Ui, bench: Bench, contest: Contest, place: int, card: FRect) -> None:
    canvas, settings, key = ui.canvas, contest.agents[place], f"racer:{place}"
    buttons = {
        "remove": ("x", partial(contest.remove_agent, place) if len(contest.agents) > 2 else None, _("Take it out")),
        "open": ("square-arrow-out-up-right", partial(bench.open_racer, place), _("Open it in Learn, as it is now")),
        "settings": (
            "sliders-horizontal",
            lambda: setattr(bench, "popover", partial(_draw_settings, place)),
            _("Its settings"),
        ),
    }
    room = card.w - 28 * len(buttons) - 58
    title = setting_words(settings, "algorithm")
    choice = FRect(card.x + 28, card.y + 8, min(canvas.measure(title, FIGURE), room) + 26, 28)
    choose = partial(contest.retune, place, "algorithm")
    if ui.add(
        Spot(
            key,
            choice,
            lambda: open_menu(bench, key, algorithm_items(settings.algorithm, choose)),
            tip=_("Which agent learns"),
        )
    ):
        canvas.box(choice, ui.theme.well)
    canvas.dot(card.x + 19, choice.centery, 11, ui.theme.series[place])
    canvas.text(title, choice.x + 4, choice.centery, FIGURE, width=room)
    canvas.icon("chevron-down", choice.right - 11, choice.centery, ui.theme.muted, 14)
    for order, (name, (icon, act, tip)) in reversed([*enumerate(buttons.items(), 1)]):
        controls.button(
            ui,
            f"{key}:{name}",
            FRect(card.right - 6 - 28 * order, choice.y, 28, 28),
            "",
            act,
            icon=icon,
            kind="flat",
            tip=tip,
        )
    snapshots = contest.race.snapshots
    in_force = msgspec.structs.replace(settings, **snapshots[place].rates) if place < len(snapshots) else settings
    summary = "   ".join(setting_words(in_force, each) for each in keys_for(settings))
    canvas.text(summary, card.x + 14, card.y + 45, SMALL, ui.theme.muted, width=card.w - 28)


def _draw_settings(place: int, ui: Ui, bench: Bench) -> None:
    contest, button = bench.contest, ui.spots.get(f"racer:{place}:settings")
    if contest is None or button is None:
        bench.popover = None
        return
    settings = contest.agents[place]
    keys = [*keys_for(settings), "epsilon_decay", "alpha_decay", "initial_q"]
    rect = popover_frame(
        ui, bench, FRect(button.rect.right - 260, button.rect.bottom + 4, 260, ROW * (len(keys) + 1) + 16)
    )
    form = Form(ui, rect.x + 14, rect.y + 8, rect.w - 28)
    for key in keys:
        text = Text(as_typed(settings[key]), partial(contest.retune, place, key))
        form.entry(f"racer-{key}", SETTINGS[key].label, text, _(SETTINGS[key].meaning))
    turn = partial(contest.retune, place, "random_starts")
    form.switch(
        "racer-random_starts",
        SETTINGS["random_starts"].label,
        settings.random_starts,
        turn,
        _(SETTINGS["random_starts"].meaning),
    )
