"""The first-run tour. It points at the real controls, which go on working."""

from dataclasses import replace
from typing import NamedTuple

from gridsim.app.actions import running, viewing, workspaces
from gridsim.app.actions.appearance import remember
from gridsim.app.state.app import App
from gridsim.i18n import N_


class Stop(NamedTuple):
    target: str
    """A control's key, or "agent", "wedge" or "arrow" for those on the board."""
    title: str
    text: str


STOPS = (
    Stop(
        "agent",
        N_("This is the agent"),
        N_(
            "It wants reward, which the flag gives and the pits take. It has no map, so it can only try moves and "
            "remember how they went."
        ),
    ),
    Stop(
        "run",
        N_("Press Run"),
        N_("At first it wanders. Watch for blue to appear beside the flag, and to spread back with each episode."),
    ),
    Stop(
        "wedge",
        N_("This is a Q-value"),
        N_(
            "A cell has one for each move: the reward that the agent expects if it makes that move and then does "
            "its best. Blue is good, orange is bad."
        ),
    ),
    Stop(
        "arrow",
        N_("An arrow is the best move so far"),
        N_("It points to the cell's highest Q-value. Follow the arrows from the start, and you have the agent's plan."),
    ),
    Stop(
        "epsilon",
        N_("ε is how often it explores"),
        N_(
            "At 0.1, one move in ten is random and ignores the arrow. Without that it would keep to the first way "
            "that worked."
        ),
    ),
    Stop(
        "wall",
        N_("Now change its world"),
        N_(
            "Draw a wall across its way, and watch it find another. Step shows one update at a time, and ? lists "
            "every key."
        ),
    ),
)


def go_to(app: App, stop: int | None) -> None:
    """Past the last stop, or to None, ends the tour for good."""
    view = app.view
    view.tour_stop = stop if stop is not None and stop < len(STOPS) else None
    app.layers.clear_message()
    if view.tour_stop is None:
        remember(app, toured=True)
        return
    workspaces.switch_to(app, "learn")
    viewing.turn_to(app, "step")
    if STOPS[view.tour_stop].target in ("wedge", "arrow"):
        view.overlays = replace(view.overlays, fill="q", arrows=True)
        if not (app.session.snapshot.q > 0).any():  # there has to be something to point at
            running.run_to(app, "goal")
