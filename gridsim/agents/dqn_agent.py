"""DQN as an agent: its parameters, and what becomes of its network when they or the world change."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from gridsim.agents.adam import Adam
from gridsim.agents.algorithm import Algorithm
from gridsim.agents.approximate import ApproximateAgent, feature_kind
from gridsim.agents.dqn import Batch, Dqn, Target, dqn, predict, q_of
from gridsim.agents.features import FEATURES, Features, feature_count
from gridsim.agents.fitting import fit
from gridsim.agents.network import Network, first_weights, layer, new_network, weight_counts
from gridsim.agents.progress import Progress
from gridsim.agents.replay import new_replay, resized, slots_filled
from gridsim.agents.transition import Approximation, Highlight, StepRecord
from gridsim.errors import GridsimError
from gridsim.i18n import N_, _
from gridsim.jit import Compilable
from gridsim.simd import Singles, each
from gridsim.world.carrying_over import carried_over
from gridsim.world.schema import Cell, Rate
from gridsim.world.settings import ALPHA, ALPHA_SCHEDULE, INITIAL_Q, Parameter, Settings
from gridsim.world.states import StateSpace
from gridsim.world.transitions import Counts, Floats, States, World

_To4 = Annotated[int, Meta(ge=1, le=4), N_("a whole number from 1 to 4")]
_To256 = Annotated[int, Meta(ge=1, le=256), N_("a whole number from 1 to 256")]
_To100000 = Annotated[int, Meta(ge=1, le=100_000), N_("a whole number from 1 to 100000")]

REPLAY = Parameter(
    "replay",
    _To100000,
    10_000,
    N_("Replay"),
    N_("How many of the latest steps it keeps to learn from. 1 is none"),
    sweep=(1, 100, 1000, 10_000),
    off=1,
)
TARGET_EVERY = Parameter(
    "target_every",
    _To100000,
    100,
    N_("Target network"),
    N_("Steps between copies of the network that gives the targets. 1 is none"),
    sweep=(1, 10, 100, 1000),
    off=1,
)
ADAM_RATE = Parameter(
    "adam_rate",
    Rate,
    0.003,
    N_("Adam's rate"),
    N_("About how far a step moves each weight"),
    sweep=(0.0003, 0.001, 0.003, 0.01, 0.03),
)
BATCH = Parameter("batch", _To256, 32, N_("Batch"), N_("How many remembered steps each update learns from"))
LAYERS = Parameter("layers", _To4, 2, N_("Layers"), N_("Hidden layers. A change starts a new network"))
HIDDEN = Parameter("hidden", _To256, 32, N_("Units"), N_("Units in each hidden layer. A change starts a new network"))

MOST_WORK = 2**28
"""States × weights, which is the work of filling the board once."""
_ROWS_AT_A_TIME = 256


class DqnAgent(ApproximateAgent[Dqn]):
    predict = staticmethod(predict)
    steps_in_plain_python = 4

    @classmethod
    def parameters(cls, settings: Settings) -> tuple[Parameter, ...]:
        return tuple(each for each in super().parameters(settings) if each not in (ALPHA, *ALPHA_SCHEDULE, INITIAL_Q))

    @classmethod
    def require_room(cls, settings: Settings, space: StateSpace, actions: int) -> None:
        super().require_room(settings, space, actions)
        if (weights := sum(weight_counts(_sizes(settings, space, actions)))) > (most := MOST_WORK // space.size):
            message = _(
                "This network has {weights} weights, and on {states} states it may have {most}. Make it smaller."
            )
            raise GridsimError(message.format(weights=f"{weights:,}", states=f"{space.size:,}", most=f"{most:,}"))

    @classmethod
    def is_sound(cls, arrays: dict[str, NDArray[Any]], settings: Settings, space: StateSpace, actions: int) -> bool:
        weights, seen = sum(weight_counts(_sizes(settings, space, actions))), arrays["model.seen"].item()
        filled, moves, slots = min(seen, settings.replay), arrays["model.moves"], arrays["model.slots"]
        shapes = dict.fromkeys(("theta", "theta_before", "target", "m", "v"), (weights,))
        shapes |= {
            "moves": (filled, 4),
            "rewards": (filled,),
            "seen": (1,),
            "unbiased": (2,),
            "slots": (_batch_size(settings),),
        }
        return bool(
            super().is_sound(arrays, settings, space, actions)
            and all(arrays[f"model.{name}"].shape == shape for name, shape in shapes.items())
            and tuple(each.dtype.str[1:] for each in (moves, slots, arrays["model.seen"])) == ("u4", "u4", "i8")
            and seen < 2**62
            and np.all(moves < (space.size, actions, space.size, 2))
            and np.all(slots < settings.replay)
            and np.all(arrays["model.v"] >= 0)
            and np.all((arrays["model.unbiased"] >= 0) & (arrays["model.unbiased"] <= 1))
        )

    @property
    def effort(self) -> int:
        return 1 + len(self.model.theta) * len(self.model.batch.slots) // 1000

    def highlights(self) -> list[Highlight]:
        moves = self.model.replay.moves[self.model.batch.slots]
        return [Highlight(state, action) for state, action in moves[:, :2].tolist()]

    def approximation(self, record: StepRecord | None) -> Approximation:
        target, replay = self.model.target, self.model.replay
        age = record.transition.time % target.every if record and target.every > 1 else None
        batch = len(self.model.batch.slots), int(slots_filled(replay))
        return super().approximation(record)._replace(batch=batch, target_age=age)

    def load(self, arrays: dict[str, NDArray[Any]]) -> None:
        self.model.replay.seen[:] = arrays["model.seen"]  # which says how much of the memory is in use
        self.model.target.copies[0] += 1
        super().load(arrays)

    def run_loop(self, *arguments: Any, **keywords: Any) -> tuple[Progress, StepRecord]:
        """Any thread may ask for the Q-values, even the window's, so it is here that their code gets compiled."""
        if self._loop.ready and not _compilable_fill.ready:
            model = self.model
            _compilable_fill.prepare(model.features, model.net, model.theta, self._states, self._world.reward)
        return super().run_loop(*arguments, **keywords)

    def _new_model(self) -> Dqn:
        settings, world = self._settings, self._world
        rows = _batch_size(settings)
        net = new_network(_sizes(settings, world.space, world.actions), rows + 1)
        theta, states = first_weights(net, settings.seed), world.space.size
        target = Target(
            theta.copy(), settings.target_every, np.zeros(states), np.zeros(states, np.int64), np.ones(1, np.int64)
        )
        batch = Batch(np.zeros(rows, np.uint32), np.zeros(rows + 1, np.uint32), np.zeros_like(theta), theta.copy())
        adam = Adam(settings.adam_rate, np.zeros_like(theta), np.zeros_like(theta), np.zeros(2))
        return Dqn(self._features, net, theta, target, new_replay(settings.replay), batch, adam)

    def _retune(self, before: Settings) -> bool:
        """Other features or another shape start a new network, which has the old one's memory to learn from."""
        old, settings = self.model, self._settings
        was, now = ((feature_kind(each), each.layers, each.hidden) for each in (before, settings))
        self.model = self._new_model()._replace(replay=resized(old.replay, settings.replay))
        if was == now:
            self._keep_weights(old)
        if settings.target_every == 1:
            self.model.target.theta[:] = self.model.theta
        dropped = was != now or any(before[key] != settings[key] for key in ("replay", "batch", "target_every"))
        if not dropped:
            self.model = self.model._replace(replay=old.replay, batch=old.batch)
        return dropped

    def _move(self, old: World, shift: Cell, visits: Counts) -> None:
        """What it remembers is of other states now. Its first layer is fitted to do for each state what it did."""
        before, self.model = self.model, self._new_model()
        self._keep_weights(before)
        if feature_kind(self._settings) == "coordinates":  # they mean much the same as they did
            return
        x, blank = before.features, np.zeros((self._world.space.size, self._settings.hidden))
        for source, to in ((before.theta, self.model.theta), (before.target.theta, self.model.target.theta)):
            W = layer(before.net, source, 0)
            sums = sum(value[:, None] * W[index] for index, value in zip(x.index.T, x.value.T, strict=True))
            wanted = carried_over(np.asarray(sums), old, blank, self._world, shift, visits)
            layer(self.model.net, to, 0)[:-1] = fit(self._features, wanted, ~self._never_left)

    def _keep_weights(self, old: Dqn) -> None:
        """Where the items or the actions have changed in number, those that come first keep theirs."""
        new = self.model
        new.adam.unbiased[:] = old.adam.unbiased
        for source, to in zip(*(_for_each_weight(model).values() for model in (old, new)), strict=True):
            for i in range(len(new.net.sizes) - 1):
                W, kept = layer(new.net, to, i), layer(old.net, source, i)
                inputs, outputs = np.minimum(W.shape, kept.shape)
                W[:] = 0
                W[: inputs - 1, :outputs], W[-1, :outputs] = kept[: inputs - 1, :outputs], kept[-1, :outputs]

    def _outputs(self, states: States) -> Floats:
        return self._outputs_for(self.model.theta, states)

    def _outputs_for(self, theta: Singles, states: States) -> Floats:
        net = new_network(self.model.net.sizes.tolist(), min(len(states), _ROWS_AT_A_TIME))
        table = np.empty((len(states), self._world.actions))
        fill = _compilable_fill if _compilable_fill.ready else _fill_table
        fill(self._features, net, theta, states, table)
        return table

    def _moved_by(self, record: StepRecord) -> Floats:
        return self.q_values() - self._outputs_for(self.model.batch.theta_before, self._states)

    def _model_arrays(self) -> dict[str, NDArray[Any]]:
        model, filled = self.model, slots_filled(self.model.replay)
        memory: dict[str, NDArray[Any]] = {
            "moves": model.replay.moves[:filled],
            "rewards": model.replay.rewards[:filled],
            "seen": model.replay.seen,
        }
        return _for_each_weight(model) | memory | {"unbiased": model.adam.unbiased, "slots": model.batch.slots}

    def _weight_count(self) -> int:
        return len(self.model.theta)


def _for_each_weight(model: Dqn) -> dict[str, NDArray[Any]]:
    weights = {"theta": model.theta, "theta_before": model.batch.theta_before, "target": model.target.theta}
    return weights | {"m": model.adam.m, "v": model.adam.v}


def _sizes(settings: Settings, space: StateSpace, actions: int) -> list[int]:
    """The last of the coordinates' features is a constant 1, which a network's inputs end with anyway."""
    kind = feature_kind(settings)
    return [feature_count(kind, space) - (kind == "coordinates"), *[settings.hidden] * settings.layers, actions]


def _batch_size(settings: Settings) -> int:
    return min(settings.batch, settings.replay)


def _fill_table(features: Features, net: Network, theta: Singles, states: States, table: Floats) -> None:
    for first in range(0, len(states), _ROWS_AT_A_TIME):
        Q, part = q_of(features, net, theta, states[first : first + _ROWS_AT_A_TIME]), table[first:]
        for i in each(len(Q)):
            for a in range(table.shape[1]):
                part[i, a] = Q[i, a]


_compilable_fill = Compilable(_fill_table)

DQN = Algorithm(
    "dqn",
    N_("DQN"),
    dqn,
    (REPLAY, TARGET_EVERY, FEATURES, ADAM_RATE, BATCH, LAYERS, HIDDEN),
    agent=DqnAgent,
    defaults=(("features", "coordinates"),),
    slow=True,
)
