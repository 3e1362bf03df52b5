"""What gridsim has found in a person's own code."""

from pygame import FRect

from gridsim.app.actions import own_agents
from gridsim.app.model.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.form import Form
from gridsim.app.ui.scroll import scrolling
from gridsim.app.ui.spots import Ui
from gridsim.draw.theme import BODY, HEADING
from gridsim.i18n import _
from gridsim.student.advice import Advice

_INSET = 44
_BUTTONS = 32


def current_advice(bench: Bench) -> Advice | None:
    advice = bench.own.advice if bench.own else None
    return advice if advice and (advice.severity == "error" or advice.name not in bench.dismissed) else None


def height_of(ui: Ui, advice: Advice, width: float) -> float:
    width, canvas = width - 2 * _INSET, ui.canvas
    boxes = sum(canvas.height_of(code, width - 16) + 14 for code in (advice.source, advice.code) if code)
    buttons = _BUTTONS if advice.code or advice.severity == "difference" else 0
    return 26 + canvas.height_of(advice.title, width, HEADING) + canvas.height_of(advice.text, width) + boxes + buttons


def draw_advice(ui: Ui, bench: Bench, advice: Advice, rect: FRect) -> None:
    canvas, theme = ui.canvas, ui.theme
    icon, ink = {"hint": ("lightbulb", theme.note_ink), "fine": ("circle-check", theme.future)}.get(
        advice.severity, ("bug", theme.danger)
    )
    canvas.box(rect, theme.card, ink, radius=10)
    canvas.icon(icon, rect.x + 23, rect.y + 21, ink, 18)
    with scrolling(ui, "advice", rect.inflate(-4, -4)) as scroll:
        top = rect.y + 11 - scroll.offset
        form = Form(ui, rect.x + _INSET, top, rect.w - 2 * _INSET)
        form.y = canvas.paragraph(advice.title, form.left, form.y, form.width, HEADING, ink) + 3
        _draw_code(form, advice.source)
        form.y = canvas.paragraph(advice.text, form.left, form.y, form.width) if advice.text else form.y
        _draw_code(form, advice.code)
        if advice.code:
            _draw_link(form, "copy-code", _("Copy that"), lambda: bench.copy(advice.code))
        elif advice.severity == "difference":
            _draw_link(
                form,
                "stop-checking",
                _("It is another algorithm: stop checking"),
                lambda: own_agents.set_checking(bench, False),
            )
        scroll.content = form.y - top + 16
    if advice.severity != "error":
        close = FRect(rect.right - 40, rect.y + 8, 26, 26)
        controls.button(
            ui,
            "dismiss-advice",
            close,
            "",
            lambda: bench.dismissed.add(advice.name),
            icon="x",
            kind="flat",
            tip=_("Dismiss"),
        )


def _draw_code(form: Form, code: str) -> None:
    if code:
        box = form.take(form.ui.canvas.height_of(code, form.width - 16) + 14).inflate(0, -6)
        form.ui.canvas.box(box, form.ui.theme.well, radius=5)
        form.ui.canvas.paragraph(code, box.x + 8, box.y + 4, box.w - 16, BODY)


def _draw_link(form: Form, key: str, label: str, act: controls.Action) -> None:
    row = form.take(_BUTTONS - 4)
    controls.button(
        form.ui,
        key,
        FRect(row.x - 7, row.y + 3, controls.button_width(form.ui, label) - 10, 25),
        label,
        act,
        kind="link",
    )
