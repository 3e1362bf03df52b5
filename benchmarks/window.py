"""The real window. It needs a screen: `xvfb-run -s "-screen 0 1920x1200x24" python -m benchmarks.window`."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.common import command_rate, heading, row, scattered
from gridsim.app.actions import running, workspaces
from gridsim.app.launch import open_window
from gridsim.app.window import Window
from gridsim.files.level_writer import save_level


def run_until(window: Window, done: Callable[[], bool]) -> None:
    while not done():
        window.tick()
        window.rest()


def run_for(window: Window, seconds: float) -> None:
    end = time.monotonic() + seconds
    run_until(window, lambda: time.monotonic() > end)


def at_top_speed(name: str) -> Window:
    window = open_window(name)
    running.toggle_top_speed(window.app)
    running.run_or_pause(window.app)
    run_until(window, lambda: window.app.session.snapshot.progress.steps > 10**7)  # by then it is compiled
    return window


def frames(label: str, name: str) -> None:
    rate, ratio, *figures = np.median([_round(name) for _ in range(3)], axis=0)
    row(label, f"{rate / 1e6:.3g}", f"{ratio:.2f}×", *_as_text(*figures))


def _round(name: str) -> list[float]:
    window = at_top_speed(name)
    window.frame_seconds.clear()
    began, steps = time.perf_counter(), window.app.session.snapshot.progress.steps
    run_for(window, 8)
    steps = window.app.session.snapshot.progress.steps - steps
    rate, figures = steps / (time.perf_counter() - began), _frame_figures(window, 8)
    window.app.closing = True
    window.close()
    return [rate, rate / command_rate(name, steps), *figures]


def compare_frames(algorithm: str) -> None:
    """Two agents race at top speed, during an experiment that is too long to finish."""
    window = open_window("cliff")
    app = window.app
    workspaces.switch_to(app, "compare")
    assert app.comparison
    app.comparison.retune(0, "algorithm", algorithm)
    app.comparison.replan("runs", "100000")
    running.toggle_top_speed(app)
    running.run_or_pause(app)
    run_until(window, lambda: all(each.runs > 10 for each in app.comparison.experiment.summaries))
    window.frame_seconds.clear()
    run_for(window, 4)
    assert app.comparison.experiment.share_done < 1
    row(f"`{algorithm}` and `sarsa`", *_as_text(*_frame_figures(window, 4)))
    app.closing = True
    window.close()


def _frame_figures(window: Window, seconds: float) -> list[float]:
    return [len(window.frame_seconds) / seconds, *np.percentile(window.frame_seconds, [50, 99]) * 1000]


def _as_text(frames_a_second: float, middle: float, slow: float) -> list[str]:
    return [f"{frames_a_second:.0f}", f"{middle:.1f}", f"{slow:.1f}"]


def cold_start(cache: str) -> None:
    script = """
import time
from gridsim.app.actions import running, workspaces
from gridsim.app.launch import open_window
window = open_window("welcome")
window.tick()
print(time.time())
running.toggle_top_speed(window.app)
running.run_or_pause(window.app)
for steps in (0, 10**7):
    while window.app.session.snapshot.progress.steps <= steps:
        window.tick()
        window.rest()
    print(time.time())
print(max(list(window.frame_seconds)[1:]))
"""
    began = time.time()
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"NUMBA_CACHE_DIR": cache})
    first, learning, compiled, worst = map(float, printed.split()[-4:])
    row("First frame, with an empty compile cache", f"{first - began:.2f} s")
    row("Learning, after Run", f"{(learning - first) * 1000:.0f} ms")
    row("At full speed, after Run", f"{compiled - first:.1f} s")
    row("Longest frame meanwhile", f"{worst * 1000:.0f} ms")


def paused_and_long() -> None:
    window, peaks = at_top_speed("cliff"), []
    for steps in (10**8, 10**9):
        run_until(window, lambda: window.app.session.snapshot.progress.steps > steps)  # noqa: B023
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
    row("Peak memory at 10⁸ steps, and at 10⁹", f"{peaks[0]} MB, {peaks[1]} MB")
    running.run_or_pause(window.app)
    run_for(window, 2)
    spent = [time.process_time()]
    for _second in range(5):
        run_for(window, 1)
        spent.append(time.process_time())
    row("Share of a core while paused", f"{np.median(np.diff(spent)):.1%}")  # one of them may hold an autosave
    window.app.closing = True
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_STATE_HOME=folder)
        heading("", "measured")
        cold_start(folder)
        paused_and_long()
        heading("at top speed", "million steps/s", "ratio to `train`", "frames/s", "median frame, ms", "99% under, ms")
        frames("cliff", "cliff")
        for side in (10, 32, 256, 1024):
            save_level(scattered(side), path := Path(folder, "room.toml"))
            frames(f"{side} × {side}", str(path))
        heading("Compare, during an experiment", "frames/s", "median frame, ms", "99% under, ms")
        for algorithm in ("q-learning", "dqn"):
            compare_frames(algorithm)
