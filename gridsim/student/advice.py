"""What to tell the person about their code."""

import importlib.util
import shlex
import subprocess
import sys
from typing import Literal, NamedTuple

from gridsim.i18n import _
from gridsim.student.child import Failure

_PACKAGES = {name: name for name in ("pandas", "matplotlib", "gymnasium", "torch", "tqdm", "seaborn", "tensorflow")}
_PACKAGES |= {"PIL": "pillow", "sklearn": "scikit-learn", "cv2": "opencv-python", "yaml": "pyyaml"}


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

    def __str__(self) -> str:
        return "\n".join(
            part
            for part in (self.title, self.source and f"    {self.source}", self.text, self.code and f"    {self.code}")
            if part
        )


def advice_on(failure: Failure) -> Advice:
    place = _("{file}, line {line}").format(file=failure.file, line=failure.line) if failure.line else failure.file
    name, what, text, code = _explained(failure)
    return Advice(name, "error", f"{place}: {what}" if place else what, text, code, failure.source[:200])


def _explained(failure: Failure) -> tuple[str, str, str, str]:
    kind, message = failure.kind, failure.message
    raised = f"{kind}: {message}" if message else kind
    if kind == "NotAnAction" and message == "None":
        text = _(
            "A common cause: `return action` is indented under `else`, so a greedy choice returns nothing. "
            "Move it left, in line with the `if`."
        )
        return "returns-none", _("choose_action returned None"), text, "return action"
    if kind == "NotAnAction":
        text = _("It must return one of the whole numbers in the `actions` that the class was built with.")
        return "not-an-action", _("choose_action returned {value}").format(value=message), text, ""
    if kind == "AttributeError" and "'DataFrame'" in message and "append'" in message:
        text = _("pandas has removed DataFrame.append. Replace that whole statement with this, with 0.0 and not 0:")
        return "dataframe-append", raised, text, "self.q_table.loc[state] = [0.0] * len(self.actions)"
    if kind in ("TypeError", "LossySetitemError") and "dtype 'int" in message:
        text = _("The rows were made of whole numbers, so they refuse a fraction. Make each new row with 0.0, not 0:")
        return "integer-rows", raised, text, "[0.0] * len(self.actions)"
    if kind == "KeyError" and "terminal" in message:
        text = _('When the episode ends, s_ is "terminal" and has no row. The target is then the reward alone:')
        return "past-the-ending", raised, text, 'target = r if s_ == "terminal" else r + gamma * max(q_table[s_])'
    if kind == "ModuleNotFoundError":
        return _missing_module(message.partition(".")[0])
    if kind == "Timeout":
        text = _(
            "It may be looping for ever. A training loop belongs under this line, so that it is not run on loading:"
        )
        what = _("still busy after {seconds} seconds").format(seconds=message)
        loading = failure.request == "build"
        return (
            "timeout",
            what,
            text if loading else _("It may be looping for ever."),
            'if __name__ == "__main__":' * loading,
        )
    if kind in ("SystemExit", "Died"):
        return "exit", _("your code ended its process"), _("It called exit(), or crashed. Take that call out."), ""
    if kind == "NoAgentClass":
        text = _("The file needs a class with the methods choose_action(observation) and learn(s, a, r, s_).")
        return "no-class", _("there is no agent in it"), text, ""
    if kind == "NoTable":
        return "no-table", _("it has no q_table"), _("The board shows self.q_table, so give your table that name."), ""
    if kind == "TypeError" and not failure.line and "argument" in message:
        text = _("gridsim builds it with `actions` alone, and calls choose_action(observation) and learn(s, a, r, s_).")
        return "arguments", raised, text, ""
    if kind == "KeyError" and message.strip("'").startswith("("):
        return "no-row", raised, _("That cell has no row yet. Add one before reading it, for s_ as well as for s."), ""
    if kind == "UnreadableTable":
        text = _("`self.q_table` must be a dict or a DataFrame with a row of numbers for each (row, col), or its str.")
        return "no-table", _("cannot read its q_table ({found})").format(found=message), text, ""
    return "exception", raised, "", ""


def _missing_module(module: str) -> tuple[str, str, str, str]:
    what = _("No module named {name}").format(name=repr(module))
    if module in sys.stdlib_module_names or not module.isidentifier():
        return (
            "missing-module",
            what,
            _("This Python was built without it. gridsim draws the maze, so an agent can do without."),
            "",
        )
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
    words = [*pip, _PACKAGES.get(module, module)]
    return (
        "missing-module",
        what,
        text,
        subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words),
    )
