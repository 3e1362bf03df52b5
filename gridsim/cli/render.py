"""`gridsim render`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from gridsim.cli.options import LevelName, parse_size, with_settings
from gridsim.cli.outputs import Force, check_outputs
from gridsim.cli.train import timeline_for
from gridsim.errors import GridsimError
from gridsim.progress import progress_bar
from gridsim.runs.grades import Grade
from gridsim.runs.training import Training
from gridsim.world.tables import greedy_sets

_FILLS = ("q", "values", "visits")
_OTHER_OVERLAYS = ("arrows", "path", "key", "optimal")
_MOST_STEPS_FOR_A_GIF = 2_000_000


class ChartKind(StrEnum):
    REWARD = "reward"
    STEPS = "steps"
    RIGHT = "right"


@with_settings
def render(
    name: LevelName,
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="FILE", help="A .png of the board, or a .gif of it learning.")
    ],
    episodes: Annotated[int | None, typer.Option(min=0, help="Learn for this many first.")] = None,
    steps: Annotated[int | None, typer.Option(min=0, help="Learn for this many first.")] = None,
    size: Annotated[str | None, typer.Option(metavar="WIDTHxHEIGHT", help="In pixels.")] = None,
    show: Annotated[
        str, typer.Option(help="One of q, values and visits, and any of arrows, path, key and optimal.")
    ] = "q,arrows",
    chart: Annotated[ChartKind | None, typer.Option(help="Draw this chart in place of the board.")] = None,
    force: Force = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Make a picture of a level or a run. For a GIF or a chart, a level is first learned until it is optimal."""
    from gridsim.draw import animation, pictures, run_charts
    from gridsim.draw.overlays import Overlays
    from gridsim.draw.scene import scene_from
    from gridsim.draw.theme import LIGHT

    shown, kind = {word.strip().lower() for word in show.split(",")} - {""}, out.suffix.lower()
    if kind not in (".png", ".gif") or (kind == ".gif" and (chart or "optimal" in shown)):
        raise GridsimError("-o must end in .png or .gif, and a chart or the optimal values in .png.")
    if shown - {*_FILLS, *_OTHER_OVERLAYS} or len(shown & {*_FILLS}) > 1:
        raise GridsimError(f"--show takes one of {', '.join(_FILLS)}, and any of {', '.join(_OTHER_OVERLAYS)}.")
    shown |= {"q", "arrows"} if shown <= {"optimal", "key"} and shown else set()
    fill: Any = next(iter(shown & {*_FILLS}), None)
    overlays, pixels = Overlays(fill, "arrows" in shown, "path" in shown, "key" in shown), size and parse_size(size)
    if pixels:
        pictures.check_size(pixels, animated=kind == ".gif")
    check_outputs({"GIF" if kind == ".gif" else "PNG": out}, name, force=force)
    timeline, _heading = timeline_for(name, settings)
    run = timeline.run
    if episodes is not None or steps is not None:
        training = Training(timeline, episodes, steps)
    else:
        to_learn = not run.steps and (kind == ".gif" or chart is not None)
        training = Training(timeline, None, _MOST_STEPS_FOR_A_GIF * to_learn, until_optimal=True)
    with progress_bar("Learning") as tell:
        training.carry_out(lambda share: tell(share) or True)

    key = training.solution if overlays.key else None
    if kind == ".gif":
        with progress_bar("Drawing") as tell:
            animation.save_gif(
                timeline,
                out,
                overlays,
                size=pixels or None,
                go_on=lambda share: bool(tell(share) or True),
                solution=key,
            )
    elif chart:
        if not run.episodes:
            raise GridsimError("No episode has ended, so the chart would be empty. Give --episodes.")
        solution = training.solution
        now = (
            [each for each in timeline.checkpoints if each.arrays and each.level is run.level]
            if chart == "right"
            else []
        )
        grades = run.grades or tuple(
            Grade(each.steps, each.progress.episodes, solution.share_right(greedy_sets(each.arrays["q"])), False)
            for each in now
        )
        drawn = run_charts.run_chart(timeline.span, grades, chart.value, LIGHT, solution.best_return(run.world.starts))
        pictures.save_png(pictures.chart_picture(drawn, run_charts.TITLES[chart.value], pixels or pictures.SLIDE), out)
    else:
        scene = scene_from(run.snapshot(frozen=False), overlays, solution=key)
        pictures.save_png(
            pictures.board_picture(
                scene.with_truth(training.solution) if "optimal" in shown else scene, pixels or None
            ),
            out,
        )
    print(f"Wrote {out}")
