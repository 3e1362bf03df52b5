"""Something that a person can ask for: its words, its keys, and where and when it is on."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from gridsim.app.state.app import App
from gridsim.app.widgets.regions import Action
from gridsim.i18n import _

_ARROWS = {"Up": "↑", "Right": "→", "Down": "↓", "Left": "←"}


@dataclass(frozen=True)
class Command:
    name: str
    label: str
    act: Callable[[App], object]
    keys: str = ""
    """With ", " between them."""
    icon: str = ""
    tip: str = ""
    where: Literal["everywhere", "board", "editor", "learn", "plan"] = "board"
    """The board is in Learn and Plan. So is the editor, but not in Present, which does not show the tool in hand."""
    enabled: Callable[[App], object] = lambda app: True
    checked: Callable[[App], object] = lambda app: False
    repeats: bool = False
    """Holding the key down does it again."""
    needs_copies: bool = False
    """It is off for an agent that cannot be copied."""
    needs_q: bool = False
    """It is off for an agent that only predicts the values of a policy."""

    @property
    def shortcuts(self) -> list[str]:
        chords = (key.rpartition("+") for key in self.keys.split(", ") if key)
        names = [held + plus + _ARROWS.get(key, key) for held, plus, key in chords]
        if sys.platform != "darwin":
            return names
        return [name.replace("Ctrl+", "⌘") for name in names if name != "F11"]  # macOS keeps F11 for itself

    def why_off(self, app: App) -> str:
        """Empty unless the kind of agent rules it out. A plan does not involve the agent."""
        agent, name = app.session.snapshot.agent, _(self.label)
        if self.needs_copies and not (agent.copyable or (app.planning and self.name == "back")):
            return _("{name} is off for your own agent: gridsim cannot copy your object").format(name=name)
        if self.needs_q and not agent.has_q and app.workspace == "learn":
            words = _("“{name}” is off: {agent} learns the values of a given policy, and no moves of its own.")
            return words.format(name=name, agent=_(agent.title))
        return ""

    def tooltip(self, app: App) -> str:
        if reason := self.why_off(app):
            return reason
        tip = _(self.tip or self.label)
        return (tip.replace("Ctrl", "⌘") if sys.platform == "darwin" else tip) + (
            f" ({self.shortcuts[0]})" if self.keys else ""
        )

    def on(self, app: App) -> Action | None:
        """The command ready to call, or None while it is disabled."""
        has_a_board = not app.comparing
        places = {"everywhere": True, "board": has_a_board, "editor": has_a_board and not app.appearance.presenting}
        applies = places.get(self.where, self.where == app.workspace)
        applies &= not app.lesson or app.lesson.allows(self.name)
        return partial(self.act, app) if applies and not self.why_off(app) and self.enabled(app) else None
