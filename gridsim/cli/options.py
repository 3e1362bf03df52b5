"""Arguments and options that several commands share."""

import functools
import inspect
import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from gridsim.agents import ALGORITHMS
from gridsim.errors import GridsimError
from gridsim.world.settings import GAMMA, PARAMETERS, RULES, Parameter


class Language(StrEnum):
    EN = "en"
    ZH = "zh"


class Method(StrEnum):
    VALUE_ITERATION = "value-iteration"
    POLICY_ITERATION = "policy-iteration"
    EVALUATION = "evaluation"


LevelName = Annotated[
    str, typer.Argument(metavar="LEVEL", help="A built-in level, a maze file or a saved run.", show_default=False)
]
AgentPath = Annotated[
    Path | None, typer.Option("--agent", metavar="FILE[:Name]", help="Run your own code as the agent.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Epsilon = Annotated[float, typer.Option(help="Mix this much chance of any action into the policy.")]

_PLAN = "Planning"
PlanMethod = Annotated[
    Method | None,
    typer.Option(
        case_sensitive=False,
        help="The first, unless given. The last two begin with the level's policy.",
        rich_help_panel=_PLAN,
    ),
]
InPlace = Annotated[
    bool, typer.Option("--in-place", help="Read the newest values, not the last sweep's.", rich_help_panel=_PLAN)
]
Theta = Annotated[
    float | None,
    typer.Option(help="Values have settled when none changes by this much. 1e-6, unless given.", rich_help_panel=_PLAN),
]
Sweeps = Annotated[int | None, typer.Option(help="Stop after this many, settled or not.", rich_help_panel=_PLAN)]
EvalSweeps = Annotated[
    int | None, typer.Option(help="The most for a round of policy iteration.", rich_help_panel=_PLAN)
]

Decimals = Annotated[int | None, typer.Option(min=0, max=6, help="Write every value on the board with this many.")]
Grey = Annotated[bool, typer.Option("--grey", "--gray", help="For print: no colour, and stripes on values below 0.")]
Caption = Annotated[bool, typer.Option(help="Say under the picture what it shows.")]
Lang = Annotated[Language, typer.Option(case_sensitive=False, help="The language to write in.")]


def planning_keys(
    method: Method | None, in_place: bool, theta: float | None, sweeps: int | None, eval_sweeps: int | None
) -> dict[str, Any]:
    """Those that were given."""
    keys = {
        "method": method and method.value,
        "in_place": in_place or None,
        "theta": theta,
        "sweeps": sweeps,
        "eval_sweeps": eval_sweeps,
    }
    return {key: value for key, value in keys.items() if value is not None}


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*,]\s*(\d{1,9})\s*", text)
    if not found:
        raise GridsimError(f"--size is {text!r:.40}, but it must be two numbers with an x between, such as 21x31.")
    return int(found[1]), int(found[2])


def with_settings(
    command: Callable[..., None], *, agent: Iterable[Parameter] = PARAMETERS.values(), lists: bool = False
) -> Callable[..., None]:
    """Gives a command an option for each `[agent]` and `[rules]` key. Those used reach it, as typed, in `settings`."""
    offered = {each.name: each for each in (*agent, *RULES.values())}

    @functools.wraps(command)
    def gathered(**arguments: Any) -> None:
        given = {key: value for key in offered if (value := arguments.pop(f"{key}_")) is not None}
        command(**arguments, settings=given)

    own = [each for each in inspect.signature(command).parameters.values() if each.name != "settings"]
    parameters = own + [_option_for(parameter, lists) for parameter in offered.values()]
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {each.name: each.annotation for each in parameters}
    return gathered


with_lists_of_settings = functools.partial(with_settings, lists=True)
with_gamma_and_rules = functools.partial(with_settings, agent=(GAMMA,))


def _option_for(parameter: Parameter, lists: bool) -> inspect.Parameter:
    flag = parameter.name.replace("_", "-")
    panel = f"{'Rules' if parameter.name in RULES else 'Agent'} (the level's own, unless given)"
    text, metavar = (
        f"{parameter.title}. {parameter.meaning}.",
        "NAME" if isinstance(parameter.default, str) else "NUMBER",
    )
    if parameter.name == "algorithm":
        text = f"One of: {', '.join(algorithm.name for algorithm in ALGORITHMS)}."
    annotation: object
    if isinstance(parameter.default, bool) and not lists:
        annotation = Annotated[bool | None, typer.Option(f"--{flag}/--no-{flag}", help=text, rich_help_panel=panel)]
    else:
        metavar = "true,false" if isinstance(parameter.default, bool) else metavar
        annotation = Annotated[str | None, typer.Option(f"--{flag}", metavar=metavar, help=text, rich_help_panel=panel)]
    # The underscore is for names such as lambda, which Python keeps for itself.
    return inspect.Parameter(f"{parameter.name}_", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
