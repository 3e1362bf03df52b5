"""The choice of who learns: a built-in algorithm, or a person's own class."""

from collections.abc import Callable
from functools import partial

from gridsim.agents import GROUPS
from gridsim.app.actions import own_agents
from gridsim.app.commands import command_item
from gridsim.app.dialogs.menu import Item, open_menu
from gridsim.app.model.bench import Bench
from gridsim.i18n import _


def open_agent_menu(bench: Bench) -> None:
    def choose(name: str) -> None:
        if bench.own:
            own_agents.unload(bench)
        bench.retune("algorithm", name)

    built_in = algorithm_items("" if bench.own else bench.level.settings.algorithm, choose)
    own: list[Item | str] = [_("Your own code"), command_item(bench, "load-agent"), command_item(bench, "new-agent")]
    open_menu(bench, "algorithm", [*built_in, *own])


def algorithm_items(chosen: str, choose: Callable[[str], object]) -> list[Item | str]:
    items: list[Item | str] = []
    for group, algorithms in GROUPS.items():
        items.append(_(group))
        items += [
            Item(each.name, _(each.title), partial(choose, each.name), "check" * (each.name == chosen))
            for each in algorithms
        ]
    return items
