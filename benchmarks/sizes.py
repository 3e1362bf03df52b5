"""Every feature, through the window, the commands and Python, on small, middling and the largest maps."""

import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pygame

import gridsim
from benchmarks.common import heading, row, scattered
from benchmarks.window import run_for, run_until
from gridsim.app.actions import camera, documents, running, workspaces
from gridsim.app.launch import open_window
from gridsim.app.window import Window
from gridsim.files.level_writer import save_level
from gridsim.files.map_text import format_map

SIDES = (10, 100, 1024)
Timings = dict[str, str]


def timed(work: Callable[[], object]) -> str:
    began = time.perf_counter()
    work()
    seconds = time.perf_counter() - began
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def stroke(window: Window, row_number: int) -> None:
    """From the events to the frame that shows them."""
    view = camera.viewport(window.app)
    first, last = (tuple(map(int, view.middle((row_number, col)))) for col in (1, view.shape[1] // 2))
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=first, button=1))
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=last))
    window.tick()
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=last, button=1))


def in_the_window(side: int) -> Timings:
    window = open_window("cliff")
    app = window.app

    def until(done: Callable[[], object], start: Callable[[], object] = lambda: None) -> str:
        return timed(
            lambda: (
                start(),
                run_until(window, lambda: bool(done()) and not (app.layers.jobs or app.runner.busy)),
            )
        )

    until(lambda: app.session.verdict)
    timings = {
        "Open": until(lambda: app.session.level.shape[0] == side, lambda: documents.open_level(app, Path("room.toml")))
    }
    timings["Answer key, after that"] = until(lambda: app.session.solution)
    timings["Step"] = until(lambda: True, partial(running.step, app))
    running.toggle_top_speed(app)
    running.run_or_pause(app)
    run_until(window, lambda: app.session.snapshot.progress.steps > 10**6)
    window.frame_seconds.clear()
    run_until(window, lambda: app.session.snapshot.progress.steps > 10**8)
    timings["Median frame at top speed"] = f"{np.median(window.frame_seconds) * 1000:.0f} ms"
    timings["A stroke, while it learns"] = timed(lambda: stroke(window, side // 2))
    run_for(window, 1)
    until(lambda: True, partial(running.run_or_pause, app))
    timings["Back, after 10⁸ steps"] = until(lambda: True, partial(running.back, app))
    timings["Rewind to step 7 × 10⁷"] = until(lambda: True, partial(running.seek, app, 7 * 10**7))
    timings["Save"] = until(lambda: True, lambda: documents.save(app))
    timings["Peak memory, up to here"] = f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB"
    timings["Reset"] = until(lambda: True, partial(running.reset, app))
    timings["Plan, to its first picture"] = until(lambda: app.plan.frame, partial(workspaces.switch_to, app, "plan"))
    timings["Compare, to its racers"] = until(
        lambda: app.comparison.report.runs, partial(workspaces.switch_to, app, "compare")
    )
    app.closing = True
    window.close()
    return timings


def by_command(side: int) -> Timings:
    lines = [
        "train room.toml --steps 10000000",
        "train room.toml --steps 10000000 --save a.run",
        "train a.run --steps 0 --q-csv q.csv",
        "solve room.toml",
        "solve room.toml --json",
        "plan room.toml",
        "compare room.toml --runs 4 --steps 1000000",
        "convert room.txt b.toml --force",
        "render a.run -o a.png",
        "render a.run -o a.gif",
        f"maze m.toml --size {side}x{side} --force",
    ]
    run = partial(subprocess.run, check=True, capture_output=True)
    commands = {line.replace(f"{side}x{side}", "…"): [sys.executable, "-m", "gridsim", *line.split()] for line in lines}
    return {f"`{name}`": timed(partial(run, words)) for name, words in commands.items()}


def warm_up() -> None:
    """Compiles or loads the machine code that is needed."""
    level = scattered(60)
    gridsim.train(level, steps=10**6), gridsim.solve(level), gridsim.plan(level)


def from_python(side: int) -> Timings:
    level = gridsim.load_level("room.toml")
    warm_up()
    return {
        "`load_level`": timed(lambda: gridsim.load_level("room.toml")),
        "`train(steps=10**7)`": timed(lambda: gridsim.train(level, steps=10**7)),
        "`solve`": timed(lambda: gridsim.solve(level)),
        "`plan`": timed(lambda: gridsim.plan(level)),
        "`compare(runs=4, steps=10**6)`": timed(lambda: gridsim.compare(level, runs=4, steps=10**6)),
    }


if __name__ == "__main__":
    warm_up()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_STATE_HOME=folder)
        sys.path.insert(0, os.getcwd())
        os.chdir(folder)
        for title, measure in {
            "in the window": in_the_window,
            "`gridsim`, start to finish": by_command,
            "from Python": from_python,
        }.items():
            columns = []
            for side in SIDES:
                save_level(level := scattered(side, seed=int(time.time())), Path("room.toml"))
                Path("room.txt").write_text(format_map(level))
                with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
                    columns.append(fresh_process.submit(measure, side).result())
            heading(title, *(f"{side} × {side}" for side in SIDES))
            for name in columns[0]:
                row(name, *(column[name] for column in columns))
