"""`gridsim render`"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridsim import i18n
from gridsim.cli import options
from gridsim.cli.inputs import open_level, open_timeline
from gridsim.cli.options import Language, LevelName, parse_size, with_settings
from gridsim.cli.outputs import Force, check_outputs, picture_kind
from gridsim.errors import GridsimError
from gridsim.progress import progress_bar
from gridsim.runs.timeline import Timeline
from gridsim.runs.training import Training
from gridsim.world.schema import Planning, updated
from gridsim.world.settings import RULES

if TYPE_CHECKING:
    from gridsim.draw.figures import Figure, Finish
    from gridsim.draw.overlays import Overlays
    from gridsim.planning.plan import Plan

_FILLS = ("q", "values", "visits")
_OTHER_OVERLAYS = ("arrows", "path", "key", "optimal")
_MOST_STEPS_FOR_A_GIF = 2_000_000


class ChartKind(StrEnum):
    REWARD = "reward"
    STEPS = "steps"
    RIGHT = "right"
    ERROR = "error"
    CHANGES = "changes"


@with_settings
def render(
    name: LevelName,
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="FILE", help="A .png, .svg or .pdf, or a .gif of it learning.")
    ],
    episodes: Annotated[int | None, typer.Option(min=0, help="Learn for this many first.")] = None,
    steps: Annotated[int | None, typer.Option(min=0, help="Learn for this many first.")] = None,
    size: Annotated[str | None, typer.Option(metavar="WIDTHxHEIGHT", help="In pixels.")] = None,
    show: Annotated[
        str | None, typer.Option(help="One of q, values and visits, and any of arrows, path, key and optimal.")
    ] = None,
    chart: Annotated[
        ChartKind | None, typer.Option(help="Draw this chart in place of the board. changes is a plan's.")
    ] = None,
    strip: Annotated[
        str, typer.Option(metavar="1,2,5", help="The board after each of these episodes, or sweeps of a plan.")
    ] = "",
    decimals: options.Decimals = None,
    grey: options.Grey = False,
    caption: options.Caption = True,
    lang: options.Lang = Language.EN,
    method: options.PlanMethod = None,
    in_place: options.InPlace = False,
    theta: options.Theta = None,
    sweeps: options.Sweeps = None,
    eval_sweeps: options.EvalSweeps = None,
    force: Force = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Make a picture of a level or a run, or with any of plan's options, of a plan.

    For a GIF or a chart, a level is first learned until it is optimal.
    """
    from gridsim.draw import pictures
    from gridsim.draw.figures import Finish
    from gridsim.draw.panels import parse_strip
    from gridsim.draw.theme import GREY, LIGHT

    i18n.set_language(lang.value)
    kind, moments = picture_kind(out, "-o", animated=True), parse_strip(strip)
    how = options.planning_keys(method, in_place, theta, sweeps, eval_sweeps)
    planned = bool(how) or chart is ChartKind.CHANGES
    shown = _words_of(show if show is not None else "values,arrows" if planned else "q,arrows")
    if kind == "GIF" and (chart or moments or planned or "optimal" in shown):
        raise GridsimError("A GIF shows a board learning. For a chart, a strip, a plan or optimal, use .png.")
    if moments and (chart or "optimal" in shown):
        raise GridsimError("--strip shows the board as it changes, so it cannot go with --chart or optimal.")
    if planned and (episodes is not None or steps is not None or chart not in (None, ChartKind.CHANGES)):
        raise GridsimError("A plan has sweeps, so it takes no --episodes or --steps, and its --chart is changes.")
    if planned and shown - {"q", "values", "arrows"}:
        raise GridsimError("For a plan, --show takes q or values, and arrows.")
    pixels = parse_size(size) if size else None
    if pixels:
        pictures.check_size(pixels, animated=kind == "GIF")
    check_outputs({kind: out}, name, force=force)

    finish, overlays = Finish(GREY if grey else LIGHT, decimals, caption), _overlays_of(shown)
    if planned:
        figure = _plan_figure(_open_plan(name, settings, how), moments, bool(chart), overlays, finish)
        pictures.save_figure(figure, out, pixels)
    else:
        timeline, _heading = open_timeline(name, settings)
        if moments and episodes is None and steps is None:
            episodes = max(moments[-1] - timeline.run.episodes, 0)
        training = _learn(timeline, episodes, steps, needs_learning=kind == "GIF" or chart is not None)
        if kind == "GIF":
            _save_gif(timeline, training, out, overlays, pixels, finish)
        else:
            figure = _run_figure(timeline, training, moments, chart, overlays, finish, optimal="optimal" in shown)
            pictures.save_figure(figure, out, pixels)
    print(f"Wrote {out}")


def _words_of(show: str) -> set[str]:
    shown = {word.strip().lower() for word in show.split(",")} - {""}
    if shown - {*_FILLS, *_OTHER_OVERLAYS} or len(shown & {*_FILLS}) > 1:
        raise GridsimError(f"--show takes one of {', '.join(_FILLS)}, and any of {', '.join(_OTHER_OVERLAYS)}.")
    return shown | {"q", "arrows"} if shown and shown <= {"optimal", "key"} else shown


def _overlays_of(shown: set[str]) -> "Overlays":
    from gridsim.draw.overlays import Overlays

    fill: Any = next(iter(shown & {*_FILLS}), None)
    return Overlays(fill, "arrows" in shown, "path" in shown, "key" in shown)


def _learn(timeline: Timeline, episodes: int | None, steps: int | None, *, needs_learning: bool) -> Training:
    to_learn = needs_learning and not timeline.run.steps
    if episodes is not None or steps is not None:
        training = Training(timeline, episodes, steps)
    elif not to_learn or timeline.run.agent.describe().learns != "optimal":
        training = Training(timeline, None, None if to_learn else 0)
    else:
        training = Training(timeline, None, _MOST_STEPS_FOR_A_GIF, until_optimal=True)
    with progress_bar("Learning") as tell:
        training.carry_out(lambda share: tell(share) or True)
    return training


def _save_gif(
    timeline: Timeline,
    training: Training,
    out: Path,
    overlays: "Overlays",
    size: tuple[int, int] | None,
    finish: "Finish",
) -> None:
    from gridsim.draw.animation import save_gif

    key = training.solution if overlays.key else None
    with progress_bar("Drawing") as tell:
        save_gif(
            timeline,
            out,
            overlays,
            size=size,
            theme=finish.theme,
            decimals=finish.decimals,
            go_on=lambda share: bool(tell(share) or True),
            solution=key,
        )


def _run_figure(
    timeline: Timeline,
    training: Training,
    episodes: list[int],
    chart: ChartKind | None,
    overlays: "Overlays",
    finish: "Finish",
    *,
    optimal: bool,
) -> "Figure":
    from gridsim.draw import result_figures

    if chart:
        if not timeline.run.episodes:
            raise GridsimError("No episode has ended, so the chart would be empty. Give --episodes.")
        kind: Any = chart.value
        return result_figures.run_chart(timeline, kind, training.solution, training.truth, finish)
    if optimal:
        return result_figures.exact_board(timeline.run.snapshot(frozen=False), training.solution, overlays, finish)
    key = training.solution if overlays.key else None
    if episodes:
        return result_figures.run_strip(timeline, episodes, overlays, finish, key)
    return result_figures.run_board(timeline.run.snapshot(frozen=False), overlays, finish, key)


def _open_plan(name: str, settings: dict[str, Any], how: dict[str, Any]) -> "Plan":
    """As for `plan`, --epsilon mixes chance into the policy."""
    from gridsim.planning.plan import Plan

    how = how | {"epsilon": settings.pop("epsilon", 0.0)}
    if unused := [key for key in settings if key not in ("gamma", *RULES)]:
        raise GridsimError(f"--{unused[0].replace('_', '-')} is for an agent that learns, and a plan has none.")
    level, _recognised = open_level(name, settings)
    return Plan(level, updated(Planning(), how, typed=True), rewindable=True)


def _plan_figure(plan: "Plan", sweeps: list[int], as_a_chart: bool, overlays: "Overlays", finish: "Finish") -> "Figure":
    from gridsim.draw import result_figures

    if sweeps:
        return result_figures.plan_strip(plan, sweeps, overlays, finish)
    with progress_bar("Planning") as tell:
        plan.finish(tell)
    if not as_a_chart:
        return result_figures.plan_board(plan, overlays, finish)
    if len(plan.entries) == 1:
        raise GridsimError("No sweep was made, so the chart would be empty.")
    return result_figures.plan_chart(plan, finish)
