"""The agent that follows the level's policy, and learns only what each state is worth under it."""

from gridsim.agents import algorithm_named
from gridsim.agents.agent import ALL, AgentInfo, Which
from gridsim.agents.algorithm import Learner
from gridsim.agents.policy import one_of
from gridsim.agents.tabular import TabularAgent
from gridsim.agents.transition import FOLLOWING
from gridsim.jit import jitable
from gridsim.world.level import Level
from gridsim.world.policies import drawn_policy
from gridsim.world.settings import ALPHA, ALPHA_SCHEDULE, GAMMA, INITIAL_Q, Parameter, Settings
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import Floats


@jitable
def follow_the_policy(learner: Learner, state: int, epsilon: float) -> tuple[int, int]:
    return one_of(learner.policy[state], learner.rng), FOLLOWING


class PredictionAgent(TabularAgent):
    """Its table has one column, which is V."""

    choose = staticmethod(follow_the_policy)

    @classmethod
    def parameters(cls, settings: Settings) -> tuple[Parameter, ...]:
        return ALPHA, GAMMA, *algorithm_named(settings.algorithm).parameters, *ALPHA_SCHEDULE, INITIAL_Q

    @classmethod
    def shapes(cls, settings: Settings, states: int, actions: int) -> dict[str, tuple[int, ...]]:
        return {name: shape for name, shape in super().shapes(settings, states, 1).items() if name != "chances"}

    def describe(self) -> AgentInfo:
        return super().describe()._replace(on_policy=True, has_q=False, learns="drawn")

    def follow(self, level: Level) -> None:
        self._policy = drawn_policy(level)
        self._prepare_learner()

    def q_values(self, states: Which = ALL) -> Floats:
        """One state's is its row of the table, so that it is a view like any other agent's."""
        return self.Q[states] if isinstance(states, int) else self.Q[states].repeat(self._world.actions, axis=1)

    def values(self) -> Floats:
        return self.Q[:, 0].copy()

    def policy(self, states: Which = ALL) -> ActionSets:
        return self._policy[states]

    def start_from(self, other: Floats) -> None:
        super().start_from(other.max(axis=1, keepdims=True))
