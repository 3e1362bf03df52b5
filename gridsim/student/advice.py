"""What to tell the person about their code."""

import difflib
import importlib.util
import re
import sys
from typing import Literal, NamedTuple

from gridsim.agents.transition import Update
from gridsim.i18n import _
from gridsim.shell import command_line
from gridsim.student.failure import Failure
from gridsim.world.schema import Cell
from gridsim.world.transitions import ACTION_NAMES

_PACKAGES = {name: name for name in ("pandas", "torch", "tensorflow", "keras", "jax")}
_PACKAGES |= {"PIL": "pillow", "sklearn": "scikit-learn", "yaml": "pyyaml"}
_USUAL_IMPORTS = ("collections", "gymnasium", "itertools", "math", "numpy", "pandas", "random")


class Advice(NamedTuple):
    name: str
    severity: Literal["error", "difference", "hint", "fine"]
    """An error stops the run, and a difference pauses it once."""
    title: str
    text: str
    code: str = ""
    """A line to type or to paste."""
    source: str = ""
    """Their own line."""
    line: int = 0

    def __str__(self) -> str:
        return "\n".join(
            part
            for part in (self.title, self.source and f"    {self.source}", self.text, self.code and f"    {self.code}")
            if part
        )


def difference_between(right: Update, theirs: float, cell: Cell) -> str:
    digits = next((n for n in range(4, 10) if f"{theirs:.{n}g}" != f"{right.new:.{n}g}"), 10)
    numbers = {name: f"{getattr(right, name):.4g}" for name in ("old", "alpha", "reward", "discount", "future")}
    numbers |= {"right": f"{right.new:.{digits}g}", "theirs": f"{theirs:.{digits}g}"}
    text = _(
        "Q({cell}, {move}) should now be {right}, but yours is {theirs}. "
        "Q-learning gives {old} + {alpha} × ({reward} + {discount} × {future} − {old})."
    )
    move = _(ACTION_NAMES[right.action]) if right.action < len(ACTION_NAMES) else right.action
    return text.format(cell=cell, move=move, **numbers).replace("− -", "+ ")


def advice_on(failure: Failure) -> Advice:
    place, (name, what, text, code) = failure.place, _explained(failure)
    if failure.given and name in ("exception", "not-an-action", "no-row"):
        text = _(
            "It was given {given}. The nearest try ended with {error}, at {place}. docs/your-agent.md says what fits."
        )
        text = text.format(given=failure.given, error=what, place=place)
        return Advice("misfit", "error", _("{file}: gridsim could not run it here").format(file=place.file), text)
    return Advice(name, "error", f"{place}: {what}" if place.file else what, text, code, place.source, place.line)


def _explained(failure: Failure) -> tuple[str, str, str, str]:
    kind, message, source = failure.kind, failure.message, failure.place.source
    raised = f"{kind}: {message}" if message else kind
    table = found[1] if (found := re.search(r"([\w.]+)\.append\(", source)) else "self.q_table"
    if kind == "NotAnAction" and message == "None":
        text = _(
            "A common cause: `return action` is indented under `else`, so a greedy choice returns nothing. "
            "Move it left, in line with the `if`."
        )
        return "returns-none", _("it chose None as its action"), text, "return action"
    if kind == "NotAnAction":
        text = _("An action is one of the whole numbers from 0 up to, but not including, the number of actions.")
        return "not-an-action", _("it chose {value} as its action").format(value=message), text, ""
    if kind == "AttributeError" and "'DataFrame'" in message and "append'" in message:
        text = _("pandas has removed DataFrame.append. Replace that whole statement with this, with 0.0 and not 0:")
        return "dataframe-append", raised, text, f"{table}.loc[state] = [0.0] * len({table}.columns)"
    if kind == "AttributeError" and "'DataFrame'" in message and "'ix'" in message:
        return "dataframe-ix", raised, _("pandas has removed DataFrame.ix. Write .loc in its place."), ""
    if kind in ("TypeError", "LossySetitemError") and "dtype 'int" in message:
        text = _("The rows were made of whole numbers, so they refuse a fraction. Make each new row with 0.0, not 0:")
        return "integer-table", raised, text, "[0.0] * len(self.actions)"
    if kind == "KeyError" and "terminal" in message:
        text = _('When the episode ends, s_ is "terminal" and has no row. The target is then the reward alone:')
        return "past-ending", raised, text, 'target = r if s_ == "terminal" else r + gamma * max(q_table[s_])'
    if kind == "IndexError" and "with size 4" in message and re.search(r"\[\s*:\s*,|index \d\d", source + message):
        return (
            "wrong-axis",
            raised,
            _("A state is used where the table has its actions. The row of s_ is Q[s_, :]."),
            "",
        )
    if kind == "ModuleNotFoundError":
        return _missing_module(message)
    if kind == "SyntaxError" and "Missing parentheses" in message:
        return "python-2", raised, _("This is Python 2. gridsim runs Python 3."), ""
    if kind == "Timeout":
        what = _("still busy after {seconds} seconds").format(seconds=message)
        return "timeout", what, _("It may be looping for ever."), ""
    if kind in ("Memory", "MemoryError"):
        what = _("it took more than {size} MB of memory").format(size=message) if kind == "Memory" else raised
        return "memory", what, _("Something in it is very large, or grows without end."), ""
    if kind in ("SystemExit", "Died"):
        return "exit", _("your code ended its process"), _("It called exit(), or crashed. Take that call out."), ""
    if kind in ("NoAgent", "NeverSteps"):
        text = _(
            "It needs a class with a method that chooses an action for a state and one that learns from a step, "
            "or a loop that calls env.step."
        )
        found_instead = " " + _("The nearest is the class {methods}.").format(methods=message) if message else ""
        return "no-agent", _("there is no agent in it"), text + found_instead, ""
    if kind == "KeyError" and re.match(r"'?[(\d]", message) and not failure.given:
        return "no-row", raised, _("That cell has no row yet. Add one before reading it, for s_ as well as for s."), ""
    if kind == "Lacking":
        return "exception", _("a call for {name}, which gridsim's environment lacks").format(name=message), "", ""
    return "exception", message if kind == "GridsimError" else raised, "", ""


def respelled(module: str) -> str | None:
    """The usual import that this is a misspelling of, if it is one."""
    close = difflib.get_close_matches(module.lower(), _USUAL_IMPORTS, 1, cutoff=0.8)
    return next((each for each in close if each != module), None)


def _missing_module(module: str) -> tuple[str, str, str, str]:
    what = _("No module named {name}").format(name=repr(module))
    if module in sys.stdlib_module_names:
        text = _("This Python was built without it. gridsim draws the maze, so an agent can do without.")
        return "missing-module", what, text, ""
    if meant := respelled(module):
        return "missing-module", what, _("Did you mean {name}?").format(name=meant), ""
    if getattr(sys, "frozen", False):
        return "missing-module", what, _("This app cannot add packages. Put a file of yours beside the agent's."), ""
    if not module.isidentifier():  # the package is there, but not that part of it
        text = _("Look at its spelling, and at whether that file is in the package's folder.")
        return "missing-module", what, text, ""
    if module in _PACKAGES:
        text = _("Install it where gridsim runs, with this command, and then reload:")
    else:
        text = _(
            "If that is a file of yours, put it beside the agent's. Only if it is a package that you trust, install it:"
        )
    pip = (
        [sys.executable, "-m", "pip", "install"]
        if importlib.util.find_spec("pip")
        else ["uv", "pip", "install", "--python", sys.executable]
    )
    return "missing-module", what, text, command_line(*pip, _PACKAGES.get(module, module))
