"""What gridsim has found in a person's own code."""

from functools import partial

from gridsim.app.actions import selecting, students, viewing
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import button
from gridsim.app.widgets.layout import Box, Column, Row, Widget
from gridsim.app.widgets.scroll import Scroll
from gridsim.app.widgets.text import Icon, Paragraph
from gridsim.draw.theme import HEADING, SMALL
from gridsim.i18n import _
from gridsim.student.advice import Advice

_NEWS = ("finished", "own-moves")
"""These say why a key did nothing, so they show under any other advice."""
_LOOKS = {"hint": ("lightbulb", "note_ink"), "fine": ("circle-check", "future")}


def advice_card(app: App, most_height: float) -> Widget | None:
    all_advice = app.session.student.advice if app.session.student else []
    pending = [each for each in all_advice if each.severity == "error" or each.name not in app.view.dismissed]
    if not pending:
        return None
    advice = pending[0]
    icon, ink = _LOOKS.get(advice.severity, ("bug", "danger"))
    behind_praise = pending if advice.severity == "fine" else []
    also = [each for each in all_advice if each.name in _NEWS or each in behind_praise]
    words = [
        Paragraph(advice.title, HEADING, ink),
        _code(advice.source),
        Paragraph(advice.text),
        _code(advice.code),
        _link(app, advice),
        *(Paragraph(each.text, SMALL, "muted") for each in also if each is not advice),
    ]
    dismiss = button(
        "dismiss-advice", "", partial(viewing.dismiss, app, advice.name), "flat", icon="x", tip=_("Dismiss"), height=24
    )
    content = Row(
        [Icon(icon, ink, 18), Column(words, gap=4, grow=1), None if advice.severity == "error" else dismiss],
        10,
        (12, 10),
        "top",
    )
    return Box(Scroll("advice", content, advice.name, most_height), "card", ink, 10, 2)


def _code(code: str) -> Widget | None:
    return Box(Paragraph(code), "well", radius=5, padding=(8, 4)) if code else None


def _link(app: App, advice: Advice) -> Widget | None:
    if advice.code:
        link = button("copy-code", _("Copy that"), partial(selecting.copy_text, app, advice.code), "link", height=26)
    elif advice.severity == "difference":
        link = button(
            "stop-checking",
            _("It is another algorithm: stop checking"),
            partial(students.set_checking, app, False),
            "link",
            height=26,
        )
    else:
        return None
    return Row([link], padding=(-7, 0))
