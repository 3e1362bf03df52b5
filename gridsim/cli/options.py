"""Arguments and options that several commands share."""

import functools
import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from gridsim.errors import GridsimError
from gridsim.learning.algorithms import ALGORITHMS

LevelName = Annotated[
    str, typer.Argument(metavar="LEVEL", help="A built-in level, a maze file or a saved run.", show_default=False)
]
AgentPath = Annotated[Path | None, typer.Option("--agent", metavar="FILE.py", help="Run your own class as the agent.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]

_SETTINGS = {
    "algorithm": "One of: " + ", ".join(algorithm.name for algorithm in ALGORITHMS) + ".",
    "alpha": "Learning rate, in (0, 1].",
    "gamma": "Discount, in [0, 1].",
    "epsilon": "Chance of a random action.",
    "epsilon_decay": "Multiplies epsilon after each episode.",
    "alpha_decay": "Multiplies alpha after each episode.",
    "initial_q": "What every Q-value starts at: a number, or 'random'.",
    "random_starts": "Begin each episode on any cell.",
    "max_steps": "Cut an episode short after this many steps.",
    "n": "Steps that n-step SARSA looks ahead.",
    "lambda_": "How slowly traces fade.",
    "planning_steps": "Dyna's updates from its model after each step.",
    "kappa": "Dyna-Q+'s bonus for what it has not tried lately.",
    "seed": "The same seed gives the same run.",
}


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*,]\s*(\d{1,9})\s*", text)
    if not found:
        raise GridsimError(f"--size is {text!r:.40}, but it must be two numbers with an x between, such as 21x31.")
    return int(found[1]), int(found[2])


def with_settings(command: Callable[..., None], *, lists: bool = False) -> Callable[..., None]:
    """Gives a command an option for each `[agent]` key. Those that are used reach it, as typed, in `settings`."""

    @functools.wraps(command)
    def gathered(**arguments: Any) -> None:
        given = {key.rstrip("_"): value for key in _SETTINGS if (value := arguments.pop(key)) is not None}
        command(**arguments, settings=given)

    own = [each for each in inspect.signature(command).parameters.values() if each.name != "settings"]
    parameters = own + [_parameter(key, text, lists) for key, text in _SETTINGS.items()]
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {each.name: each.annotation for each in parameters}
    return gathered


with_lists_of_settings = functools.partial(with_settings, lists=True)


def _parameter(key: str, text: str, lists: bool) -> inspect.Parameter:
    flag = key.rstrip("_").replace("_", "-")
    panel = "Agent (the level's own settings, unless given)"
    annotation: object
    if key == "random_starts" and not lists:
        annotation = Annotated[bool | None, typer.Option(f"--{flag}/--no-{flag}", help=text, rich_help_panel=panel)]
    else:
        annotation = Annotated[
            str | None,
            typer.Option(
                f"--{flag}",
                metavar="NAME" if key == "algorithm" else "true,false" if key == "random_starts" else "NUMBER",
                help=text,
                rich_help_panel=panel,
            ),
        ]
    return inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
