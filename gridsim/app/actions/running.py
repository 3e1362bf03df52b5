"""Run, Step and their kin. They act on the race, the planning or the run, whichever is on show."""

from collections.abc import Callable

from gridsim.app.model.bench import Bench
from gridsim.app.model.demonstration import Demonstration
from gridsim.app.model.planning import Planning
from gridsim.app.model.transport import Transport
from gridsim.app.runtime.errands import Aim
from gridsim.app.runtime.race import Race


def reset(bench: Bench) -> None:
    if bench.race and bench.contest:
        bench.contest.restart_race()
    else:
        bench.reset()


def _on_show(bench: Bench) -> Race | Planning | Transport:
    """If it is the run, the board goes back to showing what was learned."""
    if other := bench.race or bench.planning:
        return other
    bench.show("learned")
    return bench.transport


def run_or_pause(bench: Bench) -> None:
    _on_show(bench).toggle()


def step(bench: Bench) -> None:
    _on_show(bench).step()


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
