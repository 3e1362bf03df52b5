"""The choice of who learns: a built-in algorithm, or a person's own code."""

from collections.abc import Callable
from functools import partial

from gridsim.agents import GROUPS
from gridsim.app.actions import students
from gridsim.app.commands import command_item
from gridsim.app.dialogs.menu import Entries, Item
from gridsim.app.state.app import App
from gridsim.files.disk import readable_name
from gridsim.i18n import _


def agent_items(app: App) -> Entries:
    built_in = algorithm_items(app.session.snapshot.agent.name, partial(students.choose_algorithm, app))
    return [
        *_in_the_file(app),
        *built_in,
        _("Your own code"),
        command_item(app, "load-agent"),
        command_item(app, "new-agent"),
    ]


def _in_the_file(app: App) -> Entries:
    """Its classes or functions, if there are several."""
    student = app.session.student
    if not student or len(student.built.choices) < 2:
        return []
    items = (
        Item(f"own:{name}", name, partial(students.choose_among_several, app, name), checked=name == student.built.name)
        for name in student.built.choices
    )
    return [readable_name(student.file.path.name), *items]


def algorithm_items(chosen: str, choose: Callable[[str], object]) -> Entries:
    items: list[Item | str] = []
    for group, algorithms in GROUPS.items():
        items.append(_(group))
        items += [
            Item(each.name, _(each.title), partial(choose, each.name), checked=each.name == chosen)
            for each in algorithms
        ]
    return items
