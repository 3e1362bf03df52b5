"""One agent in the race: its algorithm, its settings and its board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from gridsim.agents.kinds import parameters_of
from gridsim.app.actions import workspaces
from gridsim.app.actions.appearance import theme_of
from gridsim.app.dialogs.menu import open_menu
from gridsim.app.learn.agent_menu import algorithm_items
from gridsim.app.parameters import parameter_row
from gridsim.app.schedules import schedule_rows
from gridsim.app.state.app import App
from gridsim.app.state.comparison import Comparison
from gridsim.app.state.layers import Popover
from gridsim.app.widgets.controls import button, dropdown
from gridsim.app.widgets.layout import Box, Children, Column, Row, Widget, card, spacer
from gridsim.app.widgets.text import Label, Paragraph
from gridsim.app.widgets.ui import Ui
from gridsim.draw import board, walker
from gridsim.draw.canvas import Canvas
from gridsim.draw.overlays import Overlays
from gridsim.draw.scene import Scene
from gridsim.draw.theme import FIGURE, SMALL, Style
from gridsim.draw.viewport import Viewport
from gridsim.explain import numbers
from gridsim.explain.narration import describe_route
from gridsim.explain.settings import differences, setting_words
from gridsim.i18n import _
from gridsim.runs.snapshot import Snapshot
from gridsim.world.edits import as_seen
from gridsim.world.items import held
from gridsim.world.schema import Cell
from gridsim.world.settings import EXPLORATION, INITIAL_Q, OF_THE_RUN, OF_THE_TABLE, Parameter, Settings

_OVERLAYS = Overlays("values", path=True, captions=False)


def main_parameters(settings: Settings) -> list[Parameter]:
    return [each for each in parameters_of(settings) if each not in (*OF_THE_TABLE, *OF_THE_RUN)]


def agent_card(app: App, comparison: Comparison, place: int) -> Widget:
    levels, runs, colour = comparison.levels, comparison.readable.runs, theme_of(app).series[place]
    settings, snapshot = levels[place].settings, runs[place].snapshot if place < len(runs) else None
    in_force = Settings(**settings.changed | snapshot.rates) if snapshot else settings
    cramped = app.appearance.presenting and len(levels) > 2
    shown = [each.name for each in main_parameters(settings) if each.symbol or not cramped]
    others = differences(levels[place], levels)
    summary = [
        *(setting_words(in_force, key) for key in shown),
        *(words for key, words in others.items() if key not in (*shown, "algorithm")),
    ]
    standing = _standing(snapshot) if snapshot else ""
    parts = [
        _header(app, comparison, place, colour, SMALL._replace(weight="SemiBold") if cramped else FIGURE),
        Label("   ".join(summary), SMALL, "muted"),
        RaceBoard(comparison, place, colour, grow=1),
        Paragraph(standing, SMALL._replace(weight="Medium"), most_lines=1 + cramped, height=17 * (1 + cramped)),
        None if app.appearance.presenting else Label(_earnings(snapshot) if snapshot else "", SMALL, "muted"),
    ]
    return card(
        Column(parts, gap=2 if app.appearance.presenting else 4),
        (8, 3) if app.appearance.presenting else (14, 5),
        grow=1,
    )


def _header(app: App, comparison: Comparison, place: int, colour: str, style: Style) -> Widget:
    settings, key = comparison.agents[place], f"racer:{place}"
    algorithms = partial(algorithm_items, settings.algorithm, partial(comparison.retune, place, "algorithm"))
    choose = partial(open_menu, app.layers, key, algorithms)
    buttons = {
        "settings": (
            "sliders-horizontal",
            partial(app.layers.open_popover, Popover(f"{key}:settings", partial(_form, app, comparison, place))),
            _("Its settings"),
        ),
        "open": (
            "square-arrow-out-up-right",
            partial(workspaces.open_in_learn, app, place),
            _("Open it in Learn, as it is now"),
        ),
        "remove": (
            "x",
            partial(comparison.remove_agent, place) if len(comparison.agents) > 2 else None,
            _("Take it out"),
        ),
    }
    return Row(
        [
            Box(Widget(), colour, radius=6, width=11, height=11),
            dropdown(
                key, setting_words(settings, "algorithm"), choose, "flat", tip=_("Which agent learns"), style=style
            ),
            spacer(),
            *(
                button(f"{key}:{name}", "", act, "flat", icon=icon, tip=tip, height=style.size + 10)
                for name, (icon, act, tip) in buttons.items()
                if name != "open" or not app.appearance.presenting
            ),
        ]
    )


def _form(app: App, comparison: Comparison, place: int) -> Widget:
    def rows(among: Sequence[Parameter]) -> Children:
        return [parameter_row(each, settings, retune, "racer-") for each in among if each in offered]

    settings, retune = comparison.agents[place], partial(comparison.retune, place)
    offered, choose = parameters_of(settings), partial(comparison.choose_schedule, place)
    parts = [
        *rows([*main_parameters(settings), EXPLORATION]),
        *schedule_rows(app, settings, offered, choose, retune, "racer-"),
        *rows([INITIAL_Q, *(each for each in OF_THE_RUN if each.name not in ("seed", "max_steps"))]),
    ]
    return Column(parts, padding=(14, 8), width=290)


def _standing(snapshot: Snapshot) -> str:
    if snapshot.diverged:
        return _("Its weights have blown up")
    return describe_route(snapshot.path, snapshot.followed)


def _earnings(snapshot: Snapshot) -> str:
    if not len(recent := snapshot.history.curve(100).mean_return):
        return ""
    count, mean = numbers.short(snapshot.progress.episodes), numbers.plain(recent[-(len(recent) // 5 + 1) :].mean(), 3)
    return _("{count} episodes. While exploring, it earns {mean} each").format(count=count, mean=mean)


@dataclass
class RaceBoard(Widget):
    comparison: Comparison
    index: int
    colour: str

    def place(self, ui: Ui, rect: FRect) -> None:
        def draw(canvas: Canvas, look: tuple[Scene, Cell | None] | None) -> None:
            if look:
                view = Viewport.fitted(canvas.pixels(rect), look[0].level.shape, 80 * canvas.scale)
                painter.draw(canvas, view, look[0])
                if look[1]:
                    walker.draw_agent(canvas, view, look[1], None, colour=self.colour)

        painter = ui.keep_while_shown(f"race:{self.index}", board.BoardPainter)
        ui.paint_live(f"race:{self.index}", rect, self._look, draw)

    def _look(self) -> tuple[Scene, Cell | None] | None:
        comparison = self.comparison
        if self.index >= min(len(comparison.report.runs), len(comparison.readable.runs)):
            return None
        now, read = (report.runs[self.index].snapshot for report in (comparison.report, comparison.readable))
        read = now if comparison.report.is_small else read
        path = read.path if read.level is now.level and now.followed is None else None
        collected = 0 if comparison.report.is_hurrying else now.collected
        scene = Scene(
            as_seen(now.level, held(now.level.items, collected)),
            now.stage,
            now.q,
            now.visits,
            _OVERLAYS,
            comparison.colour_scale,
            path,
            arrows=now.followed,
            path_colour=self.colour,
            collected=collected,
        )
        return scene, now.cell(now.progress.state) if now.progress.state >= 0 else None
