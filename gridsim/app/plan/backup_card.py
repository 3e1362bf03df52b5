"""A cell's Bellman backup in numbers: every action, and the outcomes of one of them."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gridsim.app.actions import planning
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.app.widgets.controls import Pressable
from gridsim.app.widgets.layout import Box, Children, Column, Row, Widget
from gridsim.app.widgets.text import Formula, Label, Paragraph
from gridsim.draw.theme import BODY, SMALL, STRONG, Style
from gridsim.explain import backups
from gridsim.i18n import _
from gridsim.world.transitions import ACTION_NAMES, ARROWS

if TYPE_CHECKING:
    from gridsim.planning.frames import Frame

_ROW, _LINE = 27, 23


class Shown(NamedTuple):
    frame: "Frame"
    state: int
    backup: backups.Backup | None
    choice: backups.Choice | None


def backup_on_show(app: App, plan: PlanState) -> Shown | None:
    """Of the cell that has just had its turn, or else of the one that was clicked."""
    frame, cell = plan.frame, app.tools.inspected
    if not frame or frame.plan.level.space != app.session.snapshot.level.space:
        return None
    if (state := frame.latest_state) is None:
        if not (cell and frame.plan.level.contains(cell)):
            return None
        state = frame.plan.world.space.encode(cell, app.collected_on_show)
    if not (backup := backups.backup_of(frame, state)):
        return Shown(frame, state, None, None)
    chosen = backup.likeliest if plan.action is None or plan.action >= len(backup.choices) else plan.action
    return Shown(frame, state, backup, backup.choices[chosen])


def backup_card(app: App, plan: PlanState, corner: Widget | None = None) -> Widget:
    """`corner` goes at the end of its title. Its height stays the same, so that the sliders under it do not move."""
    shown, rules = backup_on_show(app, plan), app.session.level.rules
    cell = shown and shown.frame.plan.world.space.decode(shown.state)
    title = Label(
        _("Cell {cell}").format(cell=cell) if cell else _("The Bellman backup"), Style(15, "SemiBold"), grow=1
    )
    equation = Formula(backups.backup_equation(plan.frame, plan.how), Style(13), height=28)
    height = 28 + rules.actions * _ROW + (5 if rules.slip_to == "others" else 4) * _LINE + 18 + _LINE
    body = Column([equation, *_body(plan, shown)], height=height)
    return Column([Row([title, corner], gap=4, height=30), body])


def backup_strip(app: App, plan: PlanState) -> Widget:
    """The same, low and wide: the actions, and beside them the outcomes."""
    shown, equation = (
        backup_on_show(app, plan),
        Formula(backups.backup_equation(plan.frame, plan.how), Style(13), height=26),
    )
    if not (shown and shown.backup and shown.choice):
        return Column([equation, *_body(plan, shown)])
    actions = [_action(plan, shown.backup, each, chosen=each is shown.choice) for each in shown.backup.choices]
    total, way = _policy_line(plan, shown.backup), shown.choice.action
    left = Column([*actions, total], grow=3)
    heading = Label(f"{ARROWS[way]} {_(ACTION_NAMES[way])}", STRONG, height=26) if total else equation
    return Row([left, Column([heading, _outcomes(shown.backup, shown.choice)], grow=4)], gap=12, align="top")


def _body(plan: PlanState, shown: Shown | None) -> Children:
    if not (shown and shown.backup):
        if not shown:
            note = _("A planner is told the rules, so it never has to move. Click a cell to see how it gets its value.")
        elif shown.frame.plan.mdp.model.inert[shown.state]:
            note = _("No move is made from a wall, or from a cell that ends the episode on entry. It stays at 0.")
        else:
            note = _("Every value starts at 0. Take a sweep to see this cell's first backup.")
        return [Widget(height=6), Paragraph(note, BODY, "muted")]
    backup, rows = shown.backup, list[Widget]()
    for choice in backup.choices:
        rows.append(_action(plan, backup, choice, chosen=choice is shown.choice))
        if choice is shown.choice:
            rows.append(Column([_outcomes(backup, choice)], padding=(0, 3)))
    return [*rows, _policy_line(plan, backup)]


def _policy_line(plan: PlanState, backup: backups.Backup) -> Widget | None:
    total = Formula(backups.policy_sum(backup), align="right", grow=1)
    return None if backup.takes_the_best and not plan.how.epsilon else _line(_("weighted by π"), total, (10, 0))


def _action(plan: PlanState, backup: backups.Backup, choice: backups.Choice, *, chosen: bool) -> Widget:
    name, chances = (
        f"{ARROWS[choice.action]} {_(ACTION_NAMES[choice.action])}",
        [each.chance for each in backup.choices],
    )
    is_best = backup.takes_the_best and choice.chance == max(chances)
    if is_best:
        name = (_("{action}, the best") if chances.count(choice.chance) == 1 else _("{action}, tied")).format(
            action=name
        )
    weight = f"π {backups.printed(choice.chance)}" if not backup.takes_the_best or plan.how.epsilon else ""
    value = Label(
        backups.printed(choice.q), STRONG if is_best else BODY, "estimate" if is_best else "ink", "right", width=64
    )
    content = Row([Label(name, grow=1), Label(weight, SMALL, "muted"), value], gap=4)
    act, tip = partial(planning.spell_out, plan, None if chosen else choice.action), _("Show where this move can lead")
    return Pressable(
        f"backup:{choice.action}", content, act, "selected" if chosen else "flat", tip, (10, 0), height=_ROW
    )


def _outcomes(backup: backups.Backup, choice: backups.Choice) -> Widget:
    lines, total = backups.outcome_sum(backup, choice)
    names = [*(backups.outcome_words(choice, outcome) for outcome in choice.outcomes), ""]
    rows = [
        _line(name, Formula(parts, align="right", grow=1)) for name, parts in zip(names, [*lines, total], strict=True)
    ]
    return Box(Column(rows), "well", padding=(10, 6))


def _line(name: str, formula: Formula, padding: tuple[float, float] = (0, 0)) -> Widget:
    return Row([Label(name, SMALL, "muted"), formula], gap=6, padding=padding, height=_LINE)
