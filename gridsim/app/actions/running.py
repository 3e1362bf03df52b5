"""Run, Step and their kin. They act on the race, the planning or the run, whichever is on show."""

from collections.abc import Callable

from gridsim.app.model.bench import Bench
from gridsim.app.model.demonstration import Demonstration
from gridsim.learning.errands import Aim


def reset(bench: Bench) -> None:
    if bench.race and bench.contest:
        bench.contest.restart_race()
    else:
        bench.reset()


def run_or_pause(bench: Bench) -> None:
    if bench.race:
        bench.race.toggle()
    elif bench.planning:
        bench.planning.toggle()
    else:
        bench.show("learned")
        bench.transport.toggle()


def step(bench: Bench) -> None:
    if bench.race:
        bench.race.step()
    elif bench.planning:
        bench.planning.step()
    else:
        bench.show("learned")
        bench.transport.step()


def back(bench: Bench) -> None:
    bench.show("learned")
    bench.transport.worker.seek(-1, relative=True)


def run_to(aim: Aim) -> Callable[[Bench], None]:
    def act(bench: Bench) -> None:
        bench.show("learned")
        bench.transport.worker.run_to(aim)

    return act


def toggle_driving(bench: Bench) -> None:
    bench.show("learned")
    bench.transport.worker.pause()
    bench.transport.driving, bench.cursor = not bench.transport.driving, None


def demonstrate(bench: Bench) -> None:
    bench.show("learned")
    bench.transport.worker.pause()
    bench.demonstration, bench.toast = Demonstration(bench.snapshot), None
