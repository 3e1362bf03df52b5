"""The line above the board, with the legend and the View menu at its end. A click on it tells the rest."""

import math
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pygame import FRect

from gridsim.app.commands import COMMANDS, command_button, command_item
from gridsim.app.dialogs.menu import Entries, Item, open_menu
from gridsim.app.learn.news import News, latest
from gridsim.app.scenes import overlays_of, scene_of
from gridsim.app.state.app import App
from gridsim.app.state.layers import Popover
from gridsim.app.widgets.controls import Pressable, button, dropdown
from gridsim.app.widgets.layout import Children, Column, Row, Size, Widget, rule
from gridsim.app.widgets.pictures import Drawing
from gridsim.app.widgets.text import Icon, Label, Paragraph
from gridsim.app.widgets.ui import Ui
from gridsim.draw.board import draw_legend
from gridsim.draw.canvas import Canvas
from gridsim.draw.theme import BODY, HEADING, LABEL, SMALL, STRONG, Style
from gridsim.explain import numbers
from gridsim.explain.narration import describe_path, narrate
from gridsim.explain.sentences import beginnings
from gridsim.files.gallery import OWN_SOURCE
from gridsim.i18n import _

_ON_THE_SELECTION = ("copy", "cut", "paste", "flip-across", "flip-down", "delete")
_ONE_LINE = Style(14, "Medium")
# The icon, the padding and the gaps.
_AROUND_THE_WORDS = 58
# Under this width it has a third line.
_NARROW = 720


class _Words(NamedTuple):
    """A piece of news as it is to be set. `style` and `most_lines` are the text's."""

    title: str
    text: str
    style: Style
    most_lines: int

    @classmethod
    def for_room(cls, canvas: Canvas, news: News, width: float, *, narrow: bool) -> "_Words":
        if news.title:
            return cls(news.title, news.text, SMALL, 1 + narrow)
        if canvas.measure(news.text, _ONE_LINE) < width:
            return cls("", news.text, _ONE_LINE, 1)
        return cls("", news.text, LABEL, 2 + narrow)

    def fit(self, canvas: Canvas, width: float) -> bool:
        lines = canvas.lines(self.text, max(width, 20), self.style)
        return len(lines) <= self.most_lines and canvas.measure(self.title, STRONG) < width

    def shortened(self, canvas: Canvas, width: float) -> "_Words":
        """To as many whole sentences as fit, if any do."""
        if self.fit(canvas, width):
            return self
        shorter = (self._replace(text=f"{each} …") for each in reversed(beginnings(self.text[:1000])[:-1]))
        return next((each for each in shorter if each.fit(canvas, width)), self)


@dataclass
class Headline(Widget):
    """Its height does not depend on what it says, so the board stays where it is."""

    app: App

    def measure(self, ui: Ui, room: float) -> Size:
        return room, 62 if room < _NARROW else 42 if self.app.appearance.presenting else 46

    def place(self, ui: Ui, rect: FRect) -> None:
        """The legend gives way to the words, and then a hint's text goes under the buttons."""
        app, news, narrow = self.app, latest(self.app), rect.w < _NARROW
        news = news._replace(offers=news.offers[:1]) if narrow else news
        extras = offers(news)
        if app.tools.selection:
            extras += [command_button(app, name, height=30) for name in _ON_THE_SELECTION]
        folded = not (app.view.side_panel or app.appearance.presenting)
        view = Row([view_menu(app), command_button(app, "side-panel") if folded else None], gap=4)
        room = rect.w - Row([*extras, view], gap=4).size(ui, rect.w)[0] - _AROUND_THE_WORDS
        words = _Words.for_room(ui.canvas, news, room, narrow=narrow)
        if news.title and not words.fit(ui.canvas, room):
            self._place_in_two_rows(ui, rect, news, view)
            return
        words, legend = words.shortened(ui.canvas, room), _legend(app, 60 if app.appearance.presenting else 90)
        beside_the_legend = room - (legend.size(ui, room)[0] + 4 if legend else 0)
        in_two_lines = words._replace(most_lines=min(words.most_lines, 2 - bool(news.title)))
        if beside_the_legend <= 200 or not in_two_lines.fit(ui.canvas, beside_the_legend):
            legend = None
        ink = "muted" if news.title else "danger" if news.colour == "danger" else "ink"
        lines = [
            Label(news.title, STRONG) if news.title else None,
            Paragraph(words.text, words.style, ink, words.most_lines),
        ]
        Row([self._pressable(news, lines, rect.h), *extras, legend, view], gap=4, padding=(4, 0)).place(ui, rect)

    def _place_in_two_rows(self, ui: Ui, rect: FRect, news: News, view: Widget) -> None:
        """The buttons share the title's row. Where that is narrow, the remedy shares the text's."""
        narrow, dismiss = rect.w < _NARROW, offers(news._replace(offers=()), 22)
        remedies = offers(news._replace(dismiss=None), 22)
        room = rect.w - Row([*dismiss, view], gap=4).size(ui, rect.w)[0] - _AROUND_THE_WORDS
        wraps = narrow and ui.canvas.measure(news.title, STRONG) > room - 2
        height = 40 if wraps else 28 if narrow else 24
        title = self._pressable(news, [Paragraph(news.title, STRONG, most_lines=1 + wraps)], height)
        text = Paragraph(news.text, SMALL, "muted", 1 + narrow, grow=1)
        if narrow:
            rows = [Row([title, *dismiss, view], gap=4, height=height), Row([Widget(width=30), text, *remedies], gap=4)]
            Column(rows, padding=(4, 0)).place(ui, rect)
        else:
            rows = [Row([title, *remedies, *dismiss], gap=4), Row([Widget(width=34), text])]
            Row([Column(rows, grow=1), view], gap=4, padding=(4, 0)).place(ui, rect)

    def _pressable(self, news: News, lines: Children, height: float) -> Widget:
        return Pressable(
            "headline",
            Row([Icon(news.icon, news.colour), Column(lines, grow=1)], gap=9),
            partial(self.app.layers.open_popover, Popover("headline", partial(_details, self.app))),
            tip=_("Click for the rest, and for what this level is about"),
            padding=(9, 2),
            grow=1,
            height=height,
        )


def offers(news: News, height: float = 28) -> list[Widget]:
    buttons = [button(key, label, act, "link", tip=tip, height=height) for key, label, act, tip in news.offers]
    return [
        *buttons,
        *(
            [button("dismiss", "", news.dismiss, "flat", icon="x", tip=_("Dismiss"), height=height)]
            if news.dismiss
            else []
        ),
    ]


def _legend(app: App, length: float) -> Widget | None:
    fill, scale = overlays_of(app).fill, scene_of(app).scale
    drawing = Drawing(
        (fill, scale),
        lambda canvas, rect: draw_legend(canvas, rect.right - 10, rect.centery, fill, scale, length),
        width=length + 34 + 7 * len(numbers.short(scale.low) + numbers.short(scale.high)) + 12,
        height=20,
    )
    return drawing if fill else None


def view_menu(app: App) -> Widget:
    def entries() -> Entries:
        """Present and a lesson leave out what they do not have."""
        groups = {
            _("In the cells"): ("q", "values", "arrows") if app.planning else ("q", "values", "visits"),
            _("On top"): () if app.planning else ("arrows", "path", "key"),
            _("Whose values"): () if app.planning else ("learned", "optimal"),
            _("Zoom"): ("zoom-in", "zoom-out", "fit"),
            "": ("side-panel",) if app.planning else ("side-panel", "charts", "store-view"),
        }
        listed: list[Item | str] = []
        for heading, names in groups.items():
            items = [command_item(app, name, keeps_open=bool(heading)) for name in names if _is_offered(app, name)]
            listed += [heading, *items] if items else []
        return listed

    shown = overlays_of(app).fill if app.view.source == "learned" else app.view.source
    label = _(COMMANDS[shown].label) if shown else _("View")
    if overlays_of(app).key and app.shows_the_agent:
        label = _("Answer key")
    return dropdown(
        "view", label, partial(open_menu, app.layers, "view", entries), icon="eye", tip=_("View: what the board shows")
    )


def _is_offered(app: App, command: str) -> bool:
    if app.lesson:
        return app.lesson.allows(command)
    return not app.appearance.presenting or command not in ("side-panel", "store-view")


def _details(app: App) -> Widget:
    news, level = latest(app), app.session.level
    about, source = level.words("about"), _(OWN_SOURCE) if level.source == OWN_SOURCE else level.source
    sections: list[Children] = [
        [
            Paragraph(news.title, HEADING),
            Paragraph(news.text),
            Row(offers(news._replace(dismiss=None))) if news.offers else None,
        ]
        if news.text != about
        else [],
        _figures(app, news),
        [Label(_("About this level"), HEADING), Paragraph(about), Paragraph(source, SMALL, "muted")] if about else [],
    ]
    parts = [part for section in sections if section for part in (rule(), Column(section, gap=4))]
    return Column(parts[1:], gap=10, padding=(16, 14), width=520)


def _figures(app: App, news: News) -> Children:
    session, verdict = app.session, app.session.lingering.verdict
    if app.planning or not (verdict and session.snapshot.progress.steps):
        return []
    lines = [] if news.text == narrate(verdict) else [narrate(verdict)]
    if session.snapshot.followed is not None:
        return [Paragraph(line, BODY, "muted") for line in lines]
    lines.append(describe_path(verdict.path))
    if math.isfinite(verdict.best_return):
        lines.append(_("The best policy earns {value} an episode").format(value=numbers.plain(verdict.best_return, 3)))
    if verdict.has_an_aim and not verdict.safe:
        words = _("{share} of all the arrows are a best move. Those off its route matter little, and are learned last")
        lines.append(words.format(share=f"{verdict.share_right:.0%}"))
    return [Paragraph(line, BODY, "muted") for line in lines]
