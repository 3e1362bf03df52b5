"""Boards for a figure: one moment of a run or a plan, or a strip of several."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from gridsim.draw import colours
from gridsim.draw.overlays import Overlays
from gridsim.draw.plan_scene import plan_scene, planned_values
from gridsim.draw.scene import Scene, scene_from
from gridsim.errors import GridsimError
from gridsim.explain import captions
from gridsim.i18n import _
from gridsim.runs.timeline import Timeline
from gridsim.world.edits import as_seen
from gridsim.world.items import held
from gridsim.world.schema import Cell

if TYPE_CHECKING:
    from gridsim.planning.plan import Plan
    from gridsim.planning.solution import Solution

MOST_IN_A_STRIP = 12


class Panel(NamedTuple):
    scene: Scene
    facts: captions.Facts = ()
    agent: Cell | None = None


def parse_strip(text: str) -> list[int]:
    """In rising order. No text is no strip."""
    words = [word for word in re.split(r"[,，、;\s]+", text) if word]
    if len(words) > MOST_IN_A_STRIP or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise GridsimError(
            _("A strip is up to {most} whole numbers with commas between, such as 1,2,5.").format(most=MOST_IN_A_STRIP)
        )
    return sorted({*map(int, words)})


def check_episodes(episodes: Sequence[int], timeline_episodes: int) -> None:
    if episodes and episodes[-1] > timeline_episodes:
        message = _("The strip goes up to episode {wanted}, but the run only to {reached}.")
        raise GridsimError(message.format(wanted=f"{episodes[-1]:,}", reached=f"{timeline_episodes:,}"))


def episode_panels(
    timeline: Timeline, episodes: Sequence[int], overlays: Overlays, solution: "Solution | None" = None
) -> list[Panel]:
    """After each of those numbers of episodes. The timeline is moved about, so pass a copy."""
    span, panels = timeline.span, []
    check_episodes(episodes, span.history.episodes)
    for step in [span.history.step_at(count, span.last_step) for count in episodes]:
        timeline.seek(step)
        now = timeline.run.snapshot()
        key = solution if solution and solution.world is now.world else None
        panels.append(Panel(scene_from(now, overlays, solution=key), captions.run_facts(now)))
    return panels


def sweep_panels(plan: "Plan", sweeps: Sequence[int], overlays: Overlays, collected: int = 0) -> list[Panel]:
    """After each of those numbers of sweeps, of a plan that has not begun. One that settles sooner stops there."""
    panels = {}
    for count in sweeps:
        while plan.last.sweeps < count and not plan.ending:
            plan.advance()
        panels[len(plan.entries)] = plan_panel(plan, overlays, collected)
    return [*panels.values()]


def plan_panel(plan: "Plan", overlays: Overlays, collected: int = 0) -> Panel:
    """As far as the plan has come."""
    from gridsim.planning.frames import latest_frame

    frame, level = latest_frame(plan), plan.level
    scale = colours.value_scale(planned_values(frame, overlays), level)
    scene = plan_scene(frame, as_seen(level, held(level.items, collected)), plan.stage, overlays, scale, collected)
    return Panel(scene, captions.frame_facts(frame))


def on_one_scale(panels: Sequence[Panel]) -> list[Panel]:
    """So that a colour means the same in each. A board of zeros has no say in it."""
    scales = [panel.scene.scale for panel in panels if panel.scene.q.any()] or [panels[-1].scene.scale]
    scale = max(scales, key=lambda each: each.high - each.low)
    return [panel._replace(scene=replace(panel.scene, scale=scale)) for panel in panels]
