"""The `[agent]` table. A parameter is declared once, and the file's key, the option and the field follow from that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec.structs import fields

from gridsim.i18n import N_, _
from gridsim.world.schema import Amount, Chance, Count, Limit, Positive, Rate, Rules, Switch, checked


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Any
    """An annotated type, whose last annotation finishes the sentence "It must be ..."."""
    default: Any
    title: str
    meaning: str
    symbol: str = ""
    sweep: tuple[float, ...] = ()
    """The values that Compare offers to try."""
    choices: tuple[tuple[str, str], ...] = ()
    """If it is one of a few words: each, with its title."""
    off: int | None = None
    """The value that turns it off, if there is one."""

    @property
    def label(self) -> str:
        return f"{self.symbol}  {_(self.title)}".strip()


ALPHA = Parameter(
    "alpha", Rate, 0.5, N_("Learning rate"), N_("How far each step moves an estimate"), "α", (0.1, 0.3, 0.5, 0.7, 0.9)
)
GAMMA = Parameter("gamma", Chance, 0.99, N_("Discount"), N_("How much later rewards count"), "γ", (0.5, 0.8, 0.9, 0.99))
EPSILON = Parameter(
    "epsilon", Chance, 0.1, N_("Exploration"), N_("Chance of a random move"), "ε", (0.01, 0.05, 0.1, 0.2, 0.4)
)
RATES = (ALPHA, GAMMA, EPSILON)

EPSILON_SCHEDULE = (
    Parameter("epsilon_decay", Rate, 1.0, N_("ε decay"), N_("Multiplies ε after each episode. 1 keeps it as it is")),
    Parameter(
        "epsilon_episodes",
        Limit,
        None,
        N_("Episodes for ε to fall"),
        N_("ε falls in a straight line over this many episodes, in place of its decay"),
    ),
    Parameter("epsilon_min", Chance, 0.0, N_("Lowest ε"), N_("ε falls no further than this")),
)
ALPHA_SCHEDULE = (
    Parameter("alpha_decay", Rate, 1.0, N_("α decay"), N_("Multiplies α after each episode. 1 keeps it as it is")),
    Parameter("alpha_min", Chance, 0.0, N_("Lowest α"), N_("α decays no further than this")),
    Parameter(
        "alpha_power",
        Chance,
        0.0,
        N_("p in α / n^p"),
        N_("An estimate's nth update has the step size α / n^p. With α and p at 1, it is the average"),
    ),
)
EXPLORATION = Parameter(
    "exploration",
    Annotated[Literal["epsilon-greedy", "softmax"], N_('"epsilon-greedy" or "softmax"')],
    "epsilon-greedy",
    N_("Explores by"),
    N_("By epsilon-greedy, or by softmax, which takes better moves more often"),
    choices=(("epsilon-greedy", N_("ε-greedy")), ("softmax", N_("Softmax"))),
)
TEMPERATURE = Parameter(
    "temperature",
    Positive,
    1.0,
    N_("Temperature"),
    N_("Softmax is nearly greedy when this is low, and nearly random when it is high"),
    "τ",
    (0.01, 0.03, 0.1, 0.3, 1),
)
INITIAL_Q = Parameter(
    "initial_q",
    Annotated[Amount | Literal["random"], N_('a number from -1e12 to 1e12, or "random"')],
    0.0,
    N_("Initial Q"),
    N_("What every Q-value starts at: a number, or “random”"),
)
OF_THE_TABLE = (EXPLORATION, *EPSILON_SCHEDULE, *ALPHA_SCHEDULE, INITIAL_Q)
OF_THE_RUN = (
    Parameter(
        "max_steps",
        Limit,
        None,
        N_("Longest episode"),
        N_("It is cut short after this many steps. Empty is 100 for each open cell"),
    ),
    Parameter("seed", Count, 0, N_("Seed"), N_("The same seed gives the same run")),
    Parameter(
        "random_starts",
        Switch,
        False,
        N_("Random starts"),
        N_("Begin each episode on any cell, so that all of them get learned"),
    ),
)
_ALGORITHM = Parameter(
    "algorithm", Annotated[str, N_("the name of an algorithm")], "q-learning", N_("Algorithm"), N_("Which agent learns")
)

PARAMETERS = {each.name: each for each in (_ALGORITHM, *RATES, TEMPERATURE, *OF_THE_TABLE, *OF_THE_RUN)}
"""By name. `gridsim.agents` adds those that the algorithms declare."""

_ABOUT_THE_RULES = {
    "step_reward": (N_("Reward for a step"), N_("Paid by a move that nothing else pays"), "r"),
    "bump_reward": (
        N_("Reward for a bump"),
        N_("Paid by a move into a wall or the edge. Empty for the step reward"),
        "",
    ),
    "noise": (N_("Reward noise"), N_("A coin toss adds this to step and bump rewards or takes it away"), ""),
    "slip": (N_("Chance of a slip"), N_("How often a move goes another way"), "p"),
    "slip_to": (N_("Slips go"), N_("Where a slip can go: to the sides, or the others"), ""),
    "stay": (N_("It can stay where it is"), N_("A fifth action, shown as the square in each cell's corner"), ""),
}
RULES = {
    each.name: Parameter(each.name, each.type, each.default, *_ABOUT_THE_RULES[each.name]) for each in fields(Rules)
}
"""The `[rules]` keys, which are options and fields in the same way."""


class Settings(Mapping[str, Any]):
    """A value for every parameter, as `settings["alpha"]` or `settings.alpha`. It never changes."""

    def __init__(self, **values: Any) -> None:
        self.changed = {name: value for name, value in values.items() if value != PARAMETERS[name].default}
        """The values that are not the default."""

    def updated(self, values: Mapping[str, Any], *, typed: bool = False) -> "Settings":
        """A copy with some keys changed and checked. If `typed`, numbers may be given as text."""
        types = {name: each.type for name, each in PARAMETERS.items()}
        return Settings(**self.changed | checked(values, types, typed=typed))

    def __getitem__(self, name: str) -> Any:
        return self.changed.get(name, PARAMETERS[name].default)

    def __getattr__(self, name: str) -> Any:
        if name not in PARAMETERS:
            raise AttributeError(name)
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(PARAMETERS)

    def __len__(self) -> int:
        return len(PARAMETERS)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and self.changed == other.changed

    def __hash__(self) -> int:
        return hash(frozenset(self.changed.items()))

    def __repr__(self) -> str:
        return f"Settings({self.changed})"
