"""What the arrow keys do while driving, or while drawing with the keyboard, and a clicker's keys while presenting."""

import pygame
from pygame import Event

from gridsim.app.actions.drawing import begin_stroke, end_stroke, place_portal, select
from gridsim.app.commands import COMMANDS
from gridsim.app.model.bench import Bench
from gridsim.draw.walker import UPDATE
from gridsim.world.transitions import OFFSETS

_ACTION_KEYS = (pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT, pygame.K_PERIOD)
# A clicker's "blank screen" and "start the show" buttons send these.
_CLICKER_KEYS = (pygame.K_b, pygame.K_PERIOD, pygame.K_F5)


def take_key(bench: Bench, event: Event) -> bool:
    """Returns whether a mode used the key."""
    if bench.comparing or event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return False
    action = _ACTION_KEYS.index(event.key) if event.key in _ACTION_KEYS else None
    if bench.transport.driving and action is not None and action < bench.snapshot.q.shape[1]:
        _drive(bench, action)
    elif bench.presenting and event.key in _CLICKER_KEYS:
        COMMANDS["run"].act(bench)
    elif bench.cursor and action is not None:
        _move_cursor(bench, action, painting=bool(event.mod & pygame.KMOD_SHIFT))
    elif bench.cursor and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_DELETE, pygame.K_BACKSPACE):
        _use_tool(bench, erasing=event.key in (pygame.K_DELETE, pygame.K_BACKSPACE))
    else:
        return False
    return True


def _drive(bench: Bench, action: int) -> None:
    bench.show("learned")
    if bench.transport.phase == UPDATE:
        bench.branch_if_in_the_past()
        bench.transport.worker.step(action)
    else:
        bench.transport.step()


def _move_cursor(bench: Bench, action: int, *, painting: bool) -> None:
    assert bench.cursor
    (rows, cols), (down, across) = bench.level.shape, OFFSETS[action]
    if painting:
        _use_tool(bench)
    bench.cursor = min(max(bench.cursor[0] + down, 0), rows - 1), min(max(bench.cursor[1] + across, 0), cols - 1)
    bench.camera.reveal(bench.cursor)
    if painting:
        _use_tool(bench)


def _use_tool(bench: Bench, *, erasing: bool = False) -> None:
    assert bench.cursor
    bench.popover = None
    if bench.toolbox.tool == "portal" and not erasing:
        place_portal(bench, bench.cursor)
    elif bench.toolbox.tool == "inspect" and not erasing:
        select(bench, bench.cursor)
    else:
        begin_stroke(bench, bench.cursor, 0, erasing=erasing)
        end_stroke(bench)
