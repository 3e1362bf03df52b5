"""A person's class under gridsim, checks on, against the same class in a bare loop; and checking a whole class."""

import contextlib
import tempfile
import time
from pathlib import Path
from typing import Any

import gridsim
from benchmarks.common import command, heading, row
from gridsim.app.runtime import messages
from gridsim.app.runtime.rate_limiter import TOP_SPEED
from gridsim.app.runtime.runner import Runner
from gridsim.runs.timeline import Timeline
from gridsim.student.agent import AgentFile
from gridsim.world.transitions import ENDS, build_world
from tests.student.agents import ON_NUMPY, RIGHT, SCRIPT

LEVEL, STEPS = "cliff", 400_000


def bare_rate(source: str) -> float:
    """The world is one look-up in a list, so nearly all of the time is the class's own."""
    names: dict[str, Any] = {}
    exec(source, names)
    world, by_cell = build_world(gridsim.load_level(LEVEL)), source is RIGHT
    seen = [world.space.decode(state) if by_cell else state for state in range(world.space.size)]
    columns = world.next_state.tolist(), world.reward.tolist(), (world.events & ENDS > 0).tolist()
    moves = [list(zip(*each, strict=True)) for each in zip(*columns, strict=True)]
    agent = names["Agent"]([0, 1, 2, 3]) if by_cell else names["Agent"](len(seen), 4)
    state = start = int(world.starts[0])
    began = time.perf_counter()
    for _ in range(STEPS):
        action = agent.choose_action(seen[state])
        arrived, reward, done = moves[state][action]
        if by_cell:
            agent.learn(seen[state], action, reward, "terminal" if done else seen[arrived])
        else:
            agent.update(state, action, reward, arrived, done)
        state = start if done else arrived
    return STEPS / (time.perf_counter() - began)


def runner_rate(path: Path) -> float:
    """The window's runner at top speed, with its reports and its grading."""
    run = AgentFile(path).run_on(gridsim.load_level(LEVEL), may_choose_level=False)
    with contextlib.closing(run.agent):
        runner, began = Runner([Timeline(run)], TOP_SPEED, evaluated=True), time.perf_counter()
        runner.send(messages.Toggle())
        while run.steps < STEPS:
            time.sleep(0.02)
        rate = run.steps / (time.perf_counter() - began)
        runner.send(messages.Close()).result()
    return rate


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        heading("class", "bare loop, steps a second", "`train`", "the window's runner")
        for name, source in {"rows in a dict": RIGHT, "a NumPy array": ON_NUMPY}.items():
            (path := Path("agent.py")).write_text(source, "utf-8")
            bare, trained = bare_rate(source), command(f"train {LEVEL} --agent {path} --steps {STEPS}")
            ratios = trained["steps"] / trained["seconds"] / bare, runner_rate(path) / bare
            row(name, f"{bare:,.0f}", *(f"{ratio:.2f}×" for ratio in ratios))
        Path("class").mkdir()
        for number in range(60):
            source = (RIGHT, ON_NUMPY, SCRIPT)[number % 3]
            Path(f"class/{number}.py").write_text(source.replace("+=", "=") if number % 2 else source, "utf-8")
        began = time.perf_counter()
        results = gridsim.check("class")
        heading("submissions", "seconds")
        row(len(results), f"{time.perf_counter() - began:.0f}")
