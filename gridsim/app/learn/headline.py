"""The line above the board, with the legend and the View menu at its end. A click on it tells the rest."""

import math
from functools import partial

from pygame import FRect

from gridsim.app.commands import COMMANDS, command_button, command_item
from gridsim.app.dialogs.menu import Entries, open_menu
from gridsim.app.learn.news import News, latest
from gridsim.app.scenes import overlays_of, scene_of
from gridsim.app.state.app import App
from gridsim.app.state.layers import Popover
from gridsim.app.widgets.controls import Pressable, button, dropdown
from gridsim.app.widgets.layout import Children, Column, Responsive, Row, Widget, rule
from gridsim.app.widgets.pictures import Drawing
from gridsim.app.widgets.text import Icon, Label, Paragraph
from gridsim.draw.board import draw_legend
from gridsim.draw.theme import BODY, HEADING, LABEL, SMALL, STRONG, Style
from gridsim.explain import numbers
from gridsim.explain.narration import narrate
from gridsim.files.gallery import OWN_SOURCE
from gridsim.i18n import _
from gridsim.planning.paths import describe_path

_ON_THE_SELECTION = ("copy", "cut", "paste", "flip-across", "flip-down", "delete")


def headline(app: App) -> Widget:
    """Its height does not depend on what it says, so the board stays where it is."""
    return Responsive(partial(_row, app), height=46 if app.view.tour_stop is None else 72)


def offers(news: News) -> list[Widget]:
    buttons = [
        button(key, label, act, "primary" if key == "tour-next" else "link", tip=tip, height=28)
        for key, label, act, tip in news.offers
    ]
    return [
        *buttons,
        *([button("dismiss", "", news.dismiss, "flat", icon="x", tip=_("Dismiss"), height=28)] if news.dismiss else []),
    ]


def _row(app: App, rect: FRect) -> Widget:
    news, presenting = latest(app), app.appearance.presenting
    if news.title:
        lines: list[Widget] = [Label(news.title, STRONG), Paragraph(news.text, SMALL, "muted", int(rect.h - 20) // 17)]
    else:
        short = len(news.text) * 7.6 < rect.w - 380
        lines = [
            Paragraph(
                news.text, Style(14, "Medium") if short else LABEL, "danger" if news.colour == "danger" else "ink", 2
            )
        ]
    details = partial(app.layers.open_popover, Popover("headline", partial(_details, app)))
    content = Row([Icon(news.icon, news.colour), Column(lines, grow=1)], gap=9)
    words = Pressable(
        "headline",
        content,
        details,
        tip=_("Click for the rest, and for what this level is about"),
        padding=(9, 2),
        grow=1,
        height=rect.h - 4,
    )
    cramped = rect.w < 720 and news.offers and app.view.tour_stop is None
    extras = offers(news._replace(offers=news.offers[:1]) if cramped else news)
    if app.tools.selection:
        extras += [command_button(app, name, height=30) for name in _ON_THE_SELECTION]
    # A Chinese character takes three bytes, and about twice a letter's width.
    letters = len((news.title + news.text).encode(errors="replace")) // 2 + sum(
        len(offer.label.encode()) + 2 for offer in news.offers
    )
    has_room = app.view.tour_stop is None and rect.w - 7 * letters - 34 * len(extras) >= (200 if presenting else 330)
    return Row(
        [
            words,
            *extras,
            _legend(app, 60 if presenting else 90) if has_room else None,
            None if presenting else _view_button(app),
        ],
        gap=4,
        padding=(4, 0),
    )


def _legend(app: App, length: float) -> Widget | None:
    fill, scale = overlays_of(app).fill, scene_of(app).scale
    drawing = Drawing(
        (fill, scale),
        lambda canvas, rect: draw_legend(canvas, rect.right - 10, rect.centery, fill, scale, length),
        width=length + 86,
        height=20,
    )
    return drawing if fill else None


def _view_button(app: App) -> Widget:
    def entries() -> Entries:
        items = partial(command_item, app, keeps_open=True)
        if app.planning:
            return [
                _("In the cells"),
                *map(items, ("q", "values", "arrows")),
                "",
                *map(items, ("zoom-in", "zoom-out", "fit")),
                "",
                command_item(app, "side-panel"),
            ]
        return [
            _("In the cells"), *map(items, ("q", "values", "visits")),
            "", *map(items, ("arrows", "path", "key")),
            _("Whose values"), *map(items, ("learned", "optimal")),
            "", *map(items, ("zoom-in", "zoom-out", "fit")),
            "", *map(partial(command_item, app), ("side-panel", "charts", "store-view")),
        ]  # fmt: skip

    shown = overlays_of(app).fill if app.view.source == "learned" else app.view.source
    label = _(COMMANDS[shown].label) if shown else _("View")
    if overlays_of(app).key and app.shows_the_agent:
        label = _("Answer key")
    view = dropdown(
        "view", label, partial(open_menu, app.layers, "view", entries), icon="eye", tip=_("View: what the board shows")
    )
    return view if app.view.side_panel else Row([view, command_button(app, "side-panel")], gap=4)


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
