"""What the line above the board says: the most pressing of a message, a hint, or how the run stands."""

import time
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gridsim.app.actions import running, viewing
from gridsim.app.scenes import overlays_of, truth_of
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.app.widgets.regions import Action
from gridsim.explain import numbers
from gridsim.explain.approximation import error_words
from gridsim.explain.hints import BUILT_IN_ONLY, REMEDIES, hint_words
from gridsim.explain.narration import describe_route, narrate, start_words
from gridsim.explain.plans import ending_words, frame_words
from gridsim.i18n import _
from gridsim.jit import is_compiling

if TYPE_CHECKING:
    from gridsim.diagnosis.context import Hint

_PATIENCE = 0.25
# In plain Python a table takes more steps a second than this, and a network fewer.
_CRAWLING = 1000


class Offer(NamedTuple):
    key: str
    label: str
    act: Action | None
    tip: str = ""


class News(NamedTuple):
    text: str
    title: str = ""
    icon: str = "info"
    colour: str = "muted"
    """Of the icon."""
    offers: tuple[Offer, ...] = ()
    dismiss: Action | None = None


def latest(app: App) -> News:
    return (
        notice(app)
        or _instruction(app)
        or (app.planning and about_the_plan(app.planning))
        or _other_values(app)
        or next(_hints(app), None)
        or _standing(app)
    )


def notice(app: App) -> News | None:
    """A slow job, or a message. These show in every workspace."""
    layers, now = app.layers, time.monotonic()
    if layers.jobs and now - layers.jobs[0].began > _PATIENCE:
        label, progress = layers.jobs[0].label, layers.jobs[0].progress
        if progress is None:
            return News(label)
        return News(
            f"{label} {progress.share:.0%}",
            offers=(Offer("cancel-job", _("Cancel"), progress.cancel, _("Write nothing")),),
        )
    if (share := app.session.report.seeking) is not None:
        return News(_("Replaying… {share}").format(share=f"{share:.0%}"))
    if (message := layers.message) and now < message.until:
        return News(
            message.text,
            "",
            *(("triangle-alert", "danger") if message.problem else ("info", "accent")),
            dismiss=layers.clear_message,
        )
    return None


def _instruction(app: App) -> News | None:
    tools, session = app.tools, app.session
    if selection := tools.selection:
        text = _("{rows} × {cols} selected. Drag it, or use the arrow keys").format(
            rows=selection.region.rows, cols=selection.region.cols
        )
        return News(text, icon="square-dashed")
    if tools.cursor:
        return News(_("Arrows move, Enter draws, Shift+arrow drags, Esc stops"), icon="keyboard")
    if tools.portal:
        return News(_("Now click where it comes out"), icon="orbit")
    if app.view.demonstration:
        return News(_("Following its arrows, without exploring or learning"), icon="footprints", colour="future")
    if session.playback.driving:
        stay = session.level.rules.stay
        text = (
            _("Driving: arrow keys move, . stays, Esc stops") if stay else _("Driving: arrow keys move, and Esc stops")
        )
        return News(text, icon="gamepad-2", colour="accent")
    if session.in_the_past and app.shows_the_agent:
        steps = numbers.short(session.span.last_step - session.snapshot.progress.steps)
        return News(
            _("Steps rewound: {steps}. If you change anything, the run branches here").format(steps=steps),
            icon="history",
        )
    return None


def about_the_plan(plan: PlanState) -> News:
    frame, report = plan.frame, plan.report
    if not frame:
        return News(report.problem, icon="triangle-alert", colour="danger") if report.problem else News(_("Solving…"))
    if not plan.is_at_the_end:
        return News(frame_words(frame))
    settled = report.ending == "converged"
    return News(
        ending_words(frame.plan), "", *(("circle-check", "future") if settled else ("triangle-alert", "danger"))
    )


def _other_values(app: App) -> News | None:
    solution = truth_of(app)
    back = partial(viewing.show, app, "learned")
    if solution is None and (app.view.source == "optimal" or overlays_of(app).key):
        return News(_("Solving…"))
    if solution and app.view.source == "optimal":
        return News(" ".join([_("The true values."), start_words(solution.world, solution.start_value)]), dismiss=back)
    snapshot, verdict = app.session.snapshot, app.session.verdict
    keyed = snapshot.approximation and overlays_of(app).key and not snapshot.diverged
    if keyed and verdict and (words := error_words(snapshot, verdict)):
        return News(words, icon="eye")
    return None


def _hints(app: App) -> Iterator[News]:
    session, verdict = app.session, app.session.lingering.verdict
    world, level, student = session.snapshot.world, session.level, session.student
    hints: list[tuple[str, str, str, tuple[Offer, ...]]] = []
    if not len(world.starts):
        hints.append(
            ("nowhere", _("Nowhere to stand"), _("Erase a cell, or place a start, and the agent can begin."), ())
        )
    # A built-in level may be there to show a trap, so its own words come first.
    untouched = level.about and not (session.snapshot.progress.steps or session.history.past)
    at_fault = student and any(advice.severity != "fine" for advice in student.advice)
    for hint in verdict.hints if verdict and not (at_fault or (untouched and session.document.built_in)) else ():
        if not (student and hint.remedy in BUILT_IN_ONLY) and (hint.name != "rarely-there" or app.view.overlays.key):
            hints.append((hint.name, *hint_words(hint), _remedies(app, hint)))
    by_design = level.settings.random_starts or (level.about and not session.history.past)
    if len(world.starts) > 1 and not (by_design or any(tile.start for tile in level.tiles_in_use())):
        hints.append(("no-start", _("There is no start"), _("Each episode begins on a random cell."), ()))
    for name, title, text, remedies in hints:
        if name == "exploring-costs" and name not in app.view.dismissed:  # good news, and not a fault
            yield _standing(app)._replace(title=_standing(app).text, text=text, offers=remedies)
        elif name not in app.view.dismissed:
            yield News(text, title, "lightbulb", "note_ink", remedies, partial(viewing.dismiss, app, name))


def _remedies(app: App, hint: "Hint") -> tuple[Offer, ...]:
    """While the next verdict is on its way, the last one's are shown but disabled."""
    acts: dict[str, Action] = {"relearn": partial(running.reset, app), "explore": partial(running.explore, app)}
    names = (
        ["relearn", "explore"] if hint.remedy == "relearn" and app.session.snapshot.agent.copyable else [hint.remedy]
    )
    current = app.session.verdict is not None
    return tuple(
        Offer(
            f"remedy:{place}",
            _(REMEDIES[name]),
            acts.get(name, partial(running.apply_remedy, app, hint)) if current else None,
            _("Undo takes it back"),
        )
        for place, name in enumerate(names)
    )


def _standing(app: App) -> News:
    session, tools, verdict = app.session, app.tools, app.session.lingering.verdict
    if not session.report.running and tools.tool == "portal":
        return News(_("Click where the portal goes in"), icon="orbit")
    if (
        session.report.is_hurrying
        and is_compiling()
        and 0 < session.report.measured_speed < min(_CRAWLING, session.report.speed / 2)
    ):
        return News(_("It will speed up in a few seconds, once its machine code is ready."))
    if not session.snapshot.progress.steps and app.view.overlays.key:
        return News(_("The answer key is on. The green arrows are the best moves, which the agent is not shown."))
    if not session.snapshot.progress.steps:
        return News(session.level.words("about") or _("Drag on the board to draw, or press Run"))
    if session.snapshot.diverged:
        return News(
            _("Its weights have blown up. Reset it, or change a setting"), icon="triangle-alert", colour="danger"
        )
    if verdict and (verdict.learned or verdict.safe):
        return News(narrate(verdict), icon="circle-check", colour="future")
    return News(narrate(verdict) if verdict else describe_route(session.path, session.snapshot.followed))
