"""Asks for a size: rows and columns, unless it is given other labels."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gridsim.app.dialogs.frame import Answer, answer_buttons, dialog_frame
from gridsim.app.model.bench import Bench
from gridsim.app.ui.form import Form
from gridsim.app.ui.spots import Ui
from gridsim.app.ui.typing_box import Text
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE


@dataclass
class SizeDialog:
    title: str
    verb: str
    size: tuple[int, int]
    accept: Callable[[int, int], object]
    note: str = ""
    switch: str = ""
    switched_on: bool = False
    labels: tuple[str, str] | None = None
    most: int = MAX_SIDE
    other: Answer | None = None
    """A third button."""

    def __call__(self, ui: Ui, bench: Bench) -> None:
        def accept() -> None:
            bench.close_dialog()
            self.accept(*self.size)

        room = dialog_frame(ui, bench, self.title, 400, 256 if self.note or self.switch else 216)
        form = Form(ui, *room.topleft, room.w)
        for axis, (key, label) in enumerate(
            zip(("rows", "cols"), self.labels or (_("Rows"), _("Columns")), strict=True)
        ):
            form.entry(key, label, Text(str(self.size[axis]), partial(self._set, axis), accept), f"1 – {self.most}")
        if self.switch:
            form.switch("switch", self.switch, self.switched_on, lambda on: setattr(self, "switched_on", on))
        form.note(self.note)
        answers = [Answer("cancel", _("Cancel"), bench.close_dialog), Answer("ok", self.verb, accept)]
        answer_buttons(ui, room, [self.other, *answers] if self.other else answers)

    def _set(self, axis: int, typed: str) -> None:
        if not (typed.strip().isdecimal() and 1 <= int(typed) <= self.most):
            raise GridsimError(_("Type a whole number from 1 to {most}.").format(most=self.most))
        self.size = (self.size[0], int(typed)) if axis else (int(typed), self.size[1])
