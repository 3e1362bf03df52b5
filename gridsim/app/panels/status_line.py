"""Under the board: where the arrows lead, whose values are shown, the size and the zoom."""

from pygame import FRect

from gridsim.app.commands import COMMANDS, command_button
from gridsim.app.model.bench import Bench, Source
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.draw.board import draw_legend
from gridsim.draw.scene import Scene
from gridsim.draw.theme import SMALL
from gridsim.draw.tiles import look_of
from gridsim.explain import numbers
from gridsim.i18n import _, ngettext
from gridsim.planning.paths import GreedyPath, describe_path


def draw_status_line(ui: Ui, bench: Bench, rect: FRect, path: GreedyPath, scene: Scene) -> None:
    if bench.presenting:
        right = rect.right - 170
        draw_legend(ui.canvas, rect.right - 6, rect.centery, scene, 90)
    else:
        right = _draw_controls(ui, bench, rect)
    text, good = _status(ui, bench, path)
    colour = ui.theme.future if good else ui.theme.muted
    ui.canvas.text(text, rect.x, rect.centery, SMALL._replace(weight="Medium"), colour, width=right - rect.x - 6)


def _draw_controls(ui: Ui, bench: Bench, rect: FRect) -> float:
    """Returns the x at which they begin."""
    right, roomy = rect.right, rect.w >= 760
    for name in ("fit", "zoom-in", "zoom-out") if roomy else ("fit",):
        command_button(ui, bench, name, FRect(right - 28, rect.y + 4, 28, 26))
        right -= 28
    if roomy:
        resize, size = COMMANDS["resize"], "{} × {}".format(*bench.level.shape)
        button = FRect(0, rect.y + 4, controls.button_width(ui, size, resize.icon), 26)
        button.right, right = right, right - button.w
        controls.button(ui, "resize", button, size, resize.on(bench), icon=resize.icon, kind="flat", tip=resize.tooltip)

    sources: dict[Source, str] = {"learned": _("Learned"), "optimal": _("Optimal"), "planning": _("Show planning")}
    switch = FRect(0, rect.y + 5, sum(ui.canvas.measure(label, SMALL) + 20 for label in sources.values()), 25)
    switch.right = right - 6
    controls.segments(ui, "source", switch, sources, bench.source, bench.show, _("Show the agent's own values"))
    for name in ("optimal", "planning"):
        ui.spots[f"source:{name}"].tip = COMMANDS[name].tooltip

    return switch.left


def _status(ui: Ui, bench: Bench, path: GreedyPath) -> tuple[str, bool]:
    """And whether it is good news."""
    toolbox, solution, verdict = bench.toolbox, bench.solution, bench.verdict
    if toolbox.tool == "portal" and (toolbox.portal or ui.hovered == "board"):
        return _("Now click where it comes out") if toolbox.portal else _("Click where the portal goes in"), False
    if toolbox.tool == "reward" and ui.hovered == "board":
        tile = toolbox.tiles["reward"]
        brush = f"{_(look_of(tile, ui.theme).name)} {numbers.signed(tile.reward or 0)}"
        return _("Painting {brush}. Click Reward for others").format(brush=brush), False
    if bench.cursor:
        return _("Arrows move, Enter draws, Shift+arrow drags, Esc stops"), False
    if bench.demonstration:
        return _("Following its arrows, without exploring or learning"), True
    if bench.transport.driving:
        stay = bench.level.rules.stay
        return _("Driving: arrow keys move, . stays, Esc stops") if stay else _(
            "Driving: arrow keys move, and Esc stops"
        ), True
    if bench.transport.in_the_past and not bench.planning and bench.source == "learned":
        steps = numbers.short(bench.transport.report.span.last_step - bench.snapshot.progress.steps)
        return _("Rewound by {steps}. A change branches here").format(steps=steps), False
    if planning := bench.planning:
        done = ngettext("Settled after {n} sweep", "Settled after {n} sweeps", planning.sweeps)
        return done if planning.settled else _("Planning: Space pauses, and → takes one sweep"), planning.settled
    if solution is None and (bench.source == "optimal" or bench.overlays.key):
        return _("Solving…"), False
    if solution and bench.source == "optimal":
        return _("The true values. The start is worth {value}").format(value=numbers.plain(solution.start_value)), True
    if not bench.snapshot.progress.steps and path.outcome != "nowhere":
        return _("Drag on the board to draw, or press Run"), False
    if verdict and verdict.optimal and path.outcome == "goal":
        return _("{path}, the best there is").format(path=describe_path(path)), True
    return describe_path(path), False
