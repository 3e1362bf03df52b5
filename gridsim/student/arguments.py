"""Values for the arguments that a person's class or function wants, found by their names."""

import ast
import contextlib
import inspect
import numbers
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from gridsim.student.encoding import Observations
from gridsim.student.loading import Module
from gridsim.student.names import role_of
from gridsim.student.outline import calls_in
from gridsim.student.stand_in import Discrete, Lacking, StandIn
from gridsim.student.worlds import Environment

RATE_KEYS = ("alpha", "gamma", "epsilon")
Rates = dict[str, float]

_WORLD_ROLES = {"env", "legal", "action_count", "state_count", "action_space", "state_space", "actions"}
_WORLD_ROLES |= {"rows", "cols", "size"}
_DEFAULTS: dict[str, list[object]] = {
    "alpha": [0.25],
    "gamma": [0.9],
    "epsilon": [0.3],
    "floor": [0.1],
    "decay": [0.999],
    "decay_steps": [1000],
    "episodes": [5000],
    "episode": [1],
    "steps": [200],
    "planning": [5],
    "seed": [0],
    "initial": [0.0],
    "switch": [False],
    "training": [True],
    "": [None, 1, 0.5, "gridsim"],
}


class Choices:
    """Where there are several ways to call their code, which to take. It notes each question that comes up."""

    def __init__(self, picks: Mapping[str, int] | None = None) -> None:
        self.picks = dict(picks or {})
        self.asked: dict[str, int] = {}

    def among(self, question: str, options: list[Any]) -> Any:
        self.asked[question] = len(options)
        return options[min(self.picks.get(question, 0), len(options) - 1)]

    def neighbours(self) -> list[dict[str, int]]:
        """The picks that differ from these by the next answer to one question."""
        picked = {question: self.picks.get(question, 0) + 1 for question in self.asked}
        return [self.picks | {question: pick} for question, pick in picked.items() if pick < self.asked[question]]


def parameters_of(function: Any) -> dict[str, inspect.Parameter]:
    """Its named parameters. For a class, also those that it passes to its base class through **keywords."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return {}
    named = {each.name: each for each in found if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)}
    passes_on = isinstance(function, type) and any(each.kind is each.VAR_KEYWORD for each in found)
    return parameters_of(function.__mro__[1]) | named if passes_on and len(function.__mro__) > 2 else named


def required_by(function: Any) -> list[str]:
    """The names of its parameters that have no default."""
    return [name for name, each in parameters_of(function).items() if each.default is each.empty]


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


class Arguments:
    def __init__(
        self, module: Module, environment: Callable[[], Environment], form: str, choices: Choices, chosen: Rates
    ) -> None:
        self.module, self.environment, self._form = module, environment, form
        self._choices, self._chosen = choices, chosen
        self._env: StandIn | None = None
        self.given: dict[str, Any] = {}
        """By name, with the defaults that were left alone."""
        self.made_up: set[str] = set()
        """The roles whose value neither their code nor the person chose."""
        self.settable: dict[str, str] = {}
        """For each rate that can be chosen, its name."""
        self.ending: object = None
        """The observation at which the episode has just ended, where there are no legal actions."""

    def use(self, env: StandIn | None) -> None:
        """From now on, passes the environment that their own file has made, if there is one."""
        if env:
            self._env, self.environment = env, lambda: env.environment

    def call(self, function: Any) -> Any:
        return function(**self.bind(function))

    def bind(self, function: Any, skip: tuple[str, ...] = ()) -> dict[str, Any]:
        written, values = self._written_for(function), {}
        for name, parameter in parameters_of(function).items():
            if name in skip:
                continue
            role, default = role_of(name), parameter.default
            left_to_the_caller = bool(skip) and role in ("epsilon", "training") and default == 0
            no_config = role == "config" and default in (None, {})
            if role in RATE_KEYS:
                self.settable.setdefault(role, name)
            if role in self._chosen and self.settable[role] == name:
                values[name] = self._chosen[role]
            elif default is parameter.empty:
                values[name] = written[name] if name in written and role not in _WORLD_ROLES else self.value(name)
            elif role in _WORLD_ROLES and name != "n" and not (role == "actions" and skip):
                values[name] = self.value(name, default)
            elif left_to_the_caller or (no_config and self._choices.among(name, [False, True])):
                values[name] = self.value(name)
            self.given[name] = values.get(name, default)
        return values

    def value(self, name: str, default: object = None) -> Any:
        role = role_of(name)
        if role in RATE_KEYS:
            self.settable.setdefault(role, name)
        if role in _WORLD_ROLES or role == "table":
            options = self._about_the_world(role)
            options.sort(key=lambda option: type(option) is not type(default))
        elif role == "config":
            options = [*map(self._configured, self._own_configs(name)), _Config(self)]
        elif role == "rng":
            options = [np.random.default_rng(), np.random]
        elif role in self._chosen:
            options = [self._chosen[role]]
        elif own := [value for key in (name, name.upper()) if is_number(value := self.module.names.get(key))]:
            options = own[:1]
        else:
            self.made_up.add(role)
            options = _DEFAULTS[role]
        self.given[name] = self._choices.among(role or name, options)
        return self.given[name]

    def _about_the_world(self, role: str) -> list[Any]:
        environment = self.environment()
        space, count = environment.world.space, environment.world.actions
        actions, shape = list(range(count)), (space.rows, space.cols)
        seen = Observations(space, self._form)
        options: dict[str, Callable[[], list[Any]]] = {
            "env": lambda: [self._env or StandIn(environment, actions, self._form)],
            "legal": lambda: [lambda state: [] if state is self.ending else list(actions)],
            "action_count": lambda: [count],
            "state_count": lambda: [space.size, shape],
            "actions": lambda: [actions, count],
            "action_space": lambda: [Discrete(count), count, actions],
            "state_space": lambda: [
                space.size,
                [seen[each] for each in range(space.size)],
                Discrete(space.size),
                shape,
            ],
            "rows": lambda: [space.rows],
            "cols": lambda: [space.cols],
            "size": lambda: [max(shape), shape, space.size],
            "table": lambda: [np.zeros((space.size, count)), np.zeros((*shape, count)), defaultdict(float)],
        }
        return options[role]()

    def _own_configs(self, name: str) -> list[Any]:
        def is_config(key: str, value: object) -> bool:
            usable = isinstance(value, type | dict) or type(value).__module__ == self.module.names["__name__"]
            return usable and role_of(key) == "config"

        names = sorted(self.module.names, key=lambda key: key != name)
        return [self.module.names[key] for key in names if is_config(key, self.module.names[key])][:2]

    def _configured(self, config: Any) -> Any:
        """Their own settings, with the sizes of the world."""
        with contextlib.suppress(Exception):  # then the next option serves
            config = self.call(config) if isinstance(config, type) else config
            keys = list(config) if isinstance(config, dict) else dir(config)
            for key in dict.fromkeys([*keys, "n_states", "n_actions", "state_dim", "action_dim"]):
                role = role_of(key)
                if role in RATE_KEYS:
                    self.settable.setdefault(role, key)
                if role in ("state_count", "action_count", "rows", "cols") or role in self._chosen:
                    (config if isinstance(config, dict) else vars(config))[key] = self.value(key)
        return config

    def _written_for(self, function: Any) -> dict[str, Any]:
        """The numbers that the file itself passes to the function, by parameter."""
        name, names = getattr(function, "__name__", ""), list(parameters_of(function))
        call = next((call for called, call in calls_in(self.module.source.tree) if called == name), None)
        nodes = (
            dict(zip(names, call.args, strict=False)) | {each.arg: each.value for each in call.keywords} if call else {}
        )
        values = {
            key: node.value if isinstance(node, ast.Constant) else self.module.names.get(getattr(node, "id", ""))
            for key, node in nodes.items()
        }
        return {key: value for key, value in values.items() if key and is_number(value)}


class _Config(dict[str, Any]):
    """Settings that are there when asked for, as keys or as attributes."""

    def __init__(self, arguments: Arguments) -> None:
        self._arguments = arguments

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self._arguments.value(name))

    def __bool__(self) -> bool:
        return True

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if role_of(name) in _WORLD_ROLES or (default is None and role_of(name)) else default

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise Lacking(name)
        return self[name]
