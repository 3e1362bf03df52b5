"""Asks for a size, in rows and columns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gridsim.app.dialogs.frame import Answer, Dialog
from gridsim.app.state.layers import Layers
from gridsim.app.widgets.controls import Field, Switch, labelled
from gridsim.app.widgets.layout import Column
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Paragraph
from gridsim.draw.theme import SMALL
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE


@dataclass(eq=False)
class SizeDialog:
    layers: Layers
    title: str
    verb: str
    size: tuple[int, int]
    accept: Callable[[int, int], object]
    note: str = ""
    switch: str = ""
    switched_on: bool = False
    other: Answer | None = None
    """A third button."""

    def __call__(self) -> Dialog:
        labels = zip(("rows", "cols"), (_("Rows"), _("Columns")), strict=True)
        fields = [
            labelled(
                label,
                Field(
                    key,
                    Text(str(self.size[axis]), partial(self._set, axis), self._accept, autofocus=not axis),
                    f"1 – {MAX_SIDE}",
                ),
            )
            for axis, (key, label) in enumerate(labels)
        ]
        switch = labelled(self.switch, Switch("switch", self.switched_on, self._turn)) if self.switch else None
        answers = [Answer("cancel", _("Cancel"), self.layers.close_dialog), Answer("ok", self.verb, self._accept)]
        body = Column([*fields, switch, Paragraph(self.note, SMALL, "muted")], gap=2)
        return Dialog(self.layers, self.title, body, [self.other, *answers] if self.other else answers, width=420)

    def _accept(self) -> None:
        self.layers.close_dialog()
        self.accept(*self.size)

    def _turn(self, on: bool) -> None:
        self.switched_on = on

    def _set(self, axis: int, typed: str) -> None:
        if not (typed.strip().isdecimal() and 1 <= int(typed) <= MAX_SIDE):
            raise GridsimError(_("Type a whole number from 1 to {most}.").format(most=MAX_SIDE))
        self.size = (self.size[0], int(typed)) if axis else (int(typed), self.size[1])
