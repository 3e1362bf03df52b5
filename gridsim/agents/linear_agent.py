"""Linear Q-learning as an agent. When its features or the map change, it fits new weights to the values that it had."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.approximate import ApproximateAgent, feature_kind
from gridsim.agents.features import FEATURES, feature_count, overlap
from gridsim.agents.fitting import fit
from gridsim.agents.linear_q import Linear, linear_q, predict, q_hat
from gridsim.agents.tabular import first_table
from gridsim.agents.transition import StepRecord
from gridsim.i18n import N_
from gridsim.world.carrying_over import carried_over
from gridsim.world.schema import Cell
from gridsim.world.settings import Settings
from gridsim.world.states import StateSpace
from gridsim.world.transitions import Counts, Floats, World


class LinearAgent(ApproximateAgent[Linear]):
    predict = staticmethod(predict)
    steps_in_plain_python = 50

    @classmethod
    def is_sound(cls, arrays: dict[str, NDArray[Any]], settings: Settings, space: StateSpace, actions: int) -> bool:
        shape = feature_count(feature_kind(settings), space), actions
        return super().is_sound(arrays, settings, space, actions) and arrays["model.w"].shape == shape

    def start_from(self, other: Floats) -> None:
        self.model = self._fitted_to(other)
        self._prepare()

    def _new_model(self) -> Linear:
        return self._fitted_to(self._first_table())

    def _retune(self, before: Settings) -> bool:
        if changed := feature_kind(before) != feature_kind(self._settings):
            self.model = self._fitted_to(self._outputs(self._states))
        return changed

    def _move(self, old: World, shift: Cell, visits: Counts) -> None:
        learned = self._outputs(np.arange(old.space.size, dtype=np.uint32))
        self.model = self._fitted_to(carried_over(learned, old, self._first_table(), self._world, shift, visits))

    def _first_table(self) -> Floats:
        return first_table(self._world, self._settings, self._world.reward.shape)

    def _fitted_to(self, table: Floats) -> Linear:
        return Linear(self._features, fit(self._features, table, ~self._never_left))

    def _outputs(self, states: Any) -> Floats:
        return np.stack([q_hat(self.model, states, a) for a in range(self.model.w.shape[1])], axis=1)

    def _moved_by(self, record: StepRecord) -> Floats:
        update, moved = record.update, np.zeros(self._world.reward.shape)
        moved[:, update.action] = update.alpha * update.error * overlap(self._features, update.state)
        return moved

    def _model_arrays(self) -> dict[str, NDArray[Any]]:
        return {"w": self.model.w}

    def _weight_count(self) -> int:
        return self.model.w.size


LINEAR_Q = Algorithm(
    "linear-q", N_("Linear Q-learning"), linear_q, (FEATURES,), agent=LinearAgent, defaults=(("features", "tiles"),)
)
