"""The one interface that every agent meets, whether it is built in or a person's own class."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from numpy.typing import NDArray

from gridsim.agents.loop import make_loop
from gridsim.agents.progress import Progress, Schedule, Statistics, Stop
from gridsim.agents.transition import Approximation, Highlight, StepRecord, Transition, Update
from gridsim.world.level import Level
from gridsim.world.rng import Rng
from gridsim.world.schema import Cell
from gridsim.world.settings import Parameter, Settings
from gridsim.world.states import StateSpace
from gridsim.world.tables import ActionSets, best_of, greedy_sets
from gridsim.world.transitions import Counts, Floats, World

Which = slice | list[int] | int
ALL = slice(None)


class AgentInfo(NamedTuple):
    """What an agent says about itself."""

    name: str
    title: str
    parameters: Sequence[Parameter]
    """Those that can be set."""
    settings: Settings
    """Those in force, which need not be the level's."""
    copyable: bool = True
    """All of its state is in `arrays`, so it can be rewound, saved and compared."""
    on_policy: bool = False
    """It learns the values of what it really does, exploring included."""
    own_keys: frozenset[str] = frozenset()
    """The settings that belong to the agent, and are neither taken from the level nor saved in it."""
    report: object = None
    """What checking it has found, if it is checked."""
    has_q: bool = True
    """It values each action. If not, it values states alone, and gives a state's value for each of its actions."""
    learns: Literal["optimal", "drawn"] = "optimal"
    """The policy whose exact values its own are measured against."""


class Agent(ABC):
    chooses_ahead = False
    """It picks the next action before it learns, and then takes that action."""
    copyable = True

    @classmethod  # noqa: B027
    def require_room(cls, settings: Settings, space: StateSpace, actions: int) -> None:
        """Raises a GridsimError if such an agent would be too large."""

    @classmethod
    def is_sound(cls, arrays: dict[str, NDArray[Any]], settings: Settings, space: StateSpace, actions: int) -> bool:
        """Whether a file's arrays whose names begin with "model." are fit for `load`."""
        return True

    @property
    def effort(self) -> int:
        """About how many times a table's step its own step takes, where that is very many."""
        return 1

    @property
    def diverged(self) -> bool:
        """Its weights have blown up, and it cannot take another step."""
        return False

    @abstractmethod
    def act(self, state: int, epsilon: float) -> tuple[int, int]:
        """An action, and the reason for it."""

    @abstractmethod
    def learn(self, transition: Transition, alpha: float, epsilon: float) -> Update: ...

    @abstractmethod
    def q_values(self, states: Which = ALL) -> Floats:
        """It may be a view, which goes on changing."""

    @property
    def table(self) -> Floats | None:
        """The very array that it learns in, if that has a row for each state."""
        return None

    def values(self) -> Floats:
        """[state]. A copy."""
        return best_of(self.q_values())

    def policy(self, states: Which = ALL) -> ActionSets:
        return greedy_sets(self.q_values(states))

    @abstractmethod
    def describe(self) -> AgentInfo: ...

    @abstractmethod
    def factory(self, **own_settings: float) -> "AgentFactory":
        """What makes another agent of this kind, knowing nothing."""

    @abstractmethod
    def configure(self, settings: Settings) -> bool:
        """Takes other settings. Returns whether that made it drop the episode under way."""

    @abstractmethod
    def change_world(self, world: World, shift: Cell, visits: Counts) -> None:
        """Keeps what it learned. If the map's size changes, each of the old cells has moved by `shift`."""

    def follow(self, level: Level) -> None:  # noqa: B027
        """Gives it the level that it is in, for the policy that is drawn there."""

    def can_take(self, settings: Settings) -> bool:
        """If not, an agent of another kind takes over."""
        return True

    def start_from(self, other: Floats) -> None:  # noqa: B027
        """Keeps what it can of the Q-values of the agent that it takes over from."""

    def can_continue_in(self, world: World) -> bool:
        return True

    def on_interrupt(self) -> None:  # noqa: B027
        """It has been moved by hand, so its next step does not follow from its last."""

    def highlights(self) -> list[Highlight]:
        return []

    def approximation(self, record: StepRecord | None) -> Approximation | None:
        """What it has in place of a table, and what `record`, its last step, did to that."""
        return None

    def chances(self, transition: Transition) -> tuple[float, ...]:
        """Those that each action had in this, its last step, if it drew its action by softmax."""
        return ()

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Views of its state, by name."""
        return {}

    def load(self, arrays: dict[str, NDArray[Any]]) -> None:  # noqa: B027
        """Takes its state from a copy of what `arrays` gave."""

    def run_loop(
        self, world: World, rng: Rng, schedule: Schedule, statistics: Statistics, now: Progress, stop: Stop
    ) -> tuple[Progress, StepRecord | None]:
        """Takes steps. It may return before `stop` is due."""
        loop = make_loop(type(self).act, type(self).learn, self.chooses_ahead)
        return loop(self, world, rng, schedule, statistics, now, stop)

    def expect_many_steps(self, *loop_arguments: Any) -> None:  # noqa: B027
        """A chance to get ready to run faster."""

    def wants_to_halt(self) -> bool:
        """True once for each thing that a person should see before the run goes on."""
        return False

    def close(self) -> None:  # noqa: B027
        """Lets go of anything outside this process."""


AgentFactory = Callable[[World, Settings, Rng], Agent]


class AgentKind(Protocol):
    """The class of a built-in agent. An `Algorithm` names the one that runs it."""

    def __call__(self, world: World, settings: Settings, rng: Rng) -> Agent: ...

    def parameters(self, settings: Settings) -> tuple[Parameter, ...]:
        """Those that make a difference to it, apart from the run's own."""

    def shapes(self, settings: Settings, states: int, actions: int) -> dict[str, tuple[int, ...]]:
        """Of the arrays that a saved run must have for it."""

    def require_room(self, settings: Settings, space: StateSpace, actions: int) -> None: ...

    def is_sound(
        self, arrays: dict[str, NDArray[Any]], settings: Settings, space: StateSpace, actions: int
    ) -> bool: ...
