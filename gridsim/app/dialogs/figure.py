"""Asks how a figure is to look, and which worksheet to make."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gridsim.app.dialogs.frame import Answer, Dialog
from gridsim.app.state.figure import FigureChoices
from gridsim.app.state.layers import Layers
from gridsim.app.widgets.controls import Field, Segments, Switch, labelled
from gridsim.app.widgets.layout import Column, Row, Widget
from gridsim.app.widgets.regions import Action, Text
from gridsim.app.widgets.text import Label, Paragraph
from gridsim.draw import pictures
from gridsim.draw.panels import parse_strip
from gridsim.draw.theme import SMALL
from gridsim.errors import GridsimError
from gridsim.i18n import _


@dataclass(eq=False)
class FigureDialog:
    layers: Layers
    title: str
    choices: FigureChoices
    accept: Callable[[FigureChoices], object]
    """It may refuse, and the dialog then stays open."""
    has_numbers: bool = False
    strip_label: str = ""
    """Empty where there can be no strip."""

    def __call__(self) -> Dialog:
        choices = self.choices

        def setter(name: str) -> Callable[[object], None]:
            return partial(setattr, choices, name)

        formats = {suffix: suffix[1:].upper() for suffix in pictures.SUFFIXES}
        decimals = {count: _("Auto") if count is None else str(count) for count in (None, *range(5))}
        strip = Text(", ".join(map(str, choices.strip)), self._set_strip, self._accept)
        rows = [
            labelled(_("Format"), Segments("format", formats, choices.suffix, setter("suffix"))),
            labelled(
                _("Size in pixels"), self._size() if choices.suffix == ".png" else Label(_("Any size"), colour="muted")
            ),
            labelled(_("Decimals"), Segments("decimals", decimals, choices.decimals, setter("decimals")))
            if self.has_numbers
            else None,
            labelled(_("Grey, for print"), Switch("grey", choices.grey, setter("grey"))),
            labelled(_("A caption that says what is shown"), Switch("caption", choices.caption, setter("caption"))),
            labelled(self.strip_label, Field("strip", strip, placeholder=_("such as 1, 2, 5"), width=170))
            if self.strip_label
            else None,
        ]
        return _dialog(self.layers, self.title, Column(rows, gap=2), self._accept)

    def _size(self) -> Widget:
        width, height = (
            Field(name, Text(str(value or ""), partial(self._set_side, name), self._accept), tip, _("Auto"), width=74)
            for name, value, tip in (
                ("width", self.choices.width, _("Width")),
                ("height", self.choices.height, _("Height")),
            )
        )
        return Row([width, Label("×", colour="muted"), height], gap=6)

    def _set_side(self, name: str, typed: str) -> None:
        side = _whole_number(typed, pictures.SHORTEST_SIDE, pictures.LONGEST_SIDE) if typed.strip() else None
        setattr(self.choices, name, side)

    def _set_strip(self, typed: str) -> None:
        self.choices.strip = parse_strip(typed)

    def _accept(self) -> None:
        self.accept(self.choices)
        self.layers.dialogs.remove(self)


@dataclass(eq=False)
class WorksheetDialog:
    layers: Layers
    accept: Callable[[int], object]
    seed: int = 0

    def __call__(self) -> Dialog:
        about = _(
            "A PDF to print, with Q-learning updates and backups to work by hand, and the answers on its last page. "
            "Each number gives another sheet."
        )
        seed = labelled(_("Sheet number"), Field("sheet", Text(str(self.seed), self._set_seed, self._accept)))
        return _dialog(
            self.layers, _("Worksheet"), Column([Paragraph(about, SMALL, "muted"), seed], gap=8), self._accept
        )

    def _set_seed(self, typed: str) -> None:
        self.seed = _whole_number(typed, 0, 999_999)

    def _accept(self) -> None:
        self.layers.close_dialog()
        self.accept(self.seed)


def _dialog(layers: Layers, title: str, body: Widget, accept: Action) -> Dialog:
    answers = [Answer("cancel", _("Cancel"), layers.close_dialog), Answer("ok", _("Export"), accept)]
    return Dialog(layers, title, body, answers, width=460)


def _whole_number(typed: str, least: int, most: int) -> int:
    if not (typed.strip().isdecimal() and len(typed) < 20 and least <= int(typed) <= most):
        raise GridsimError(_("Type a whole number from {least} to {most}.").format(least=least, most=most))
    return int(typed)
