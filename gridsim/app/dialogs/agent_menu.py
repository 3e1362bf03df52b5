"""The choice of who learns: a built-in algorithm, or a person's own class."""

from functools import partial

from gridsim.app import own_agents
from gridsim.app.bench import Bench
from gridsim.app.commands import command_item
from gridsim.app.dialogs.menu import Item, open_menu
from gridsim.i18n import _
from gridsim.learning.algorithms import ALGORITHMS


def open_agent_menu(bench: Bench) -> None:
    def choose(name: str) -> None:
        if bench.own:
            own_agents.unload(bench)
        bench.retune("algorithm", name)

    chosen = None if bench.own else bench.level.settings.algorithm
    built_in = [
        Item(each.name, _(each.title), partial(choose, each.name), "check" * (each.name == chosen))
        for each in ALGORITHMS
    ]
    open_menu(
        bench,
        "algorithm",
        [*built_in, _("Your own code"), command_item(bench, "load-agent"), command_item(bench, "new-agent")],
    )
