"""Asks for a number of rows and columns."""

from collections.abc import Callable
from functools import partial

from gridsim.app.bench import Bench
from gridsim.app.dialogs.frame import Answer, answer_buttons, dialog_frame
from gridsim.app.ui.form import Form
from gridsim.app.ui.spots import Ui
from gridsim.app.ui.typing_box import Text
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE


class SizeDialog:
    def __init__(
        self, title: str, verb: str, size: tuple[int, int], accept: Callable[[int, int], object], note: str = ""
    ) -> None:
        self._title, self._verb, self._accept, self._note = title, verb, accept, note
        self._size = list(size)

    def __call__(self, ui: Ui, bench: Bench) -> None:
        def accept() -> None:
            bench.close_dialog()
            self._accept(*self._size)

        room = dialog_frame(ui, bench, self._title, 380, 256 if self._note else 216)
        form = Form(ui, *room.topleft, room.w)
        for axis, (key, label) in enumerate([("rows", _("Rows")), ("cols", _("Columns"))]):
            form.entry(key, label, Text(str(self._size[axis]), partial(self._set, axis), accept), f"1 – {MAX_SIDE}")
        form.note(self._note)
        answer_buttons(ui, room, [Answer("cancel", _("Cancel"), bench.close_dialog), Answer("ok", self._verb, accept)])

    def _set(self, axis: int, typed: str) -> None:
        if not (typed.strip().isdecimal() and 1 <= int(typed) <= MAX_SIDE):
            raise GridsimError(_("Type a whole number from 1 to {most}.").format(most=MAX_SIDE))
        self._size[axis] = int(typed)
