"""The kinds of agent: classes that gridsim drives, and scripts and functions that have a loop of their own."""

import contextlib
import functools
import inspect
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from gridsim.student.arguments import RATE_KEYS, Arguments, Choices, Rates, is_number
from gridsim.student.encoding import Labels
from gridsim.student.gym_packages import replace_gym
from gridsim.student.gym_worlds import GymWorld
from gridsim.student.loading import Module
from gridsim.student.names import in_gridsim_order, role_of
from gridsim.student.protocols import after_episode, calls_for, drive, methods_of
from gridsim.student.sandbox import seed_everything
from gridsim.student.source import is_own
from gridsim.student.stand_in import StandIn
from gridsim.student.table_reader import Scopes, attributes_of, variables
from gridsim.student.worlds import Environment, Environments, Stopped

NOT_MAIN = "your_agent"
_FIRST_VALUE = re.compile(r"init|start|max|0$", re.IGNORECASE)


class Learner(ABC):
    forms: tuple[str, ...]
    """The ways to give it a state, the likeliest first."""
    own_loop = True
    most_actions: int | None = None
    """The length of its rows, if they are too short for the world's actions."""
    told_of_endings, takes_any_action, guessed = True, False, False

    def __init__(self, module: Module, name: str) -> None:
        self.module, self.source, self.name = module, module.source, name
        self.choices, self.form = Choices(), self.forms[0]
        self.labels: list[Any] = [0, 1, 2, 3]
        self.gym_world: GymWorld | None = None
        """The last world that it asked for."""
        self.arguments: Arguments

    def run(self, environments: Environments, seed: int = 0, chosen: Rates | None = None) -> None:
        """From the beginning, until it ends or the environment stops it."""

        def make(gym_world: GymWorld) -> StandIn:
            self.gym_world, environment = gym_world, environments(gym_world)
            self.labels = [*gym_world.labels, *range(len(gym_world.labels), environment.world.actions)]
            return StandIn(environment, self.labels, name=gym_world.asked)

        def unasked() -> Environment:
            environment = environments(None)
            self.labels = list(range(environment.world.actions))
            return environment

        replace_gym(make)
        seed_everything(seed)
        self.arguments = Arguments(self.module, functools.cache(unasked), self.form, self.choices, chosen or {})
        with contextlib.suppress(Stopped):
            self._run()

    @abstractmethod
    def _run(self) -> None: ...

    def scopes(self) -> Scopes:
        """Its variables, by function. Call this from inside its loop."""
        found: Scopes = {}
        frame: Any = sys._getframe()
        while frame := frame.f_back:
            if frame.f_code.co_name != "<module>" and is_own(frame.f_code.co_filename, self.source.path):
                found[frame.f_code.co_name] = frame.f_locals
        return found | {"": self.module.names}

    def declared(self) -> dict[str, dict[tuple[str, ...], float]]:
        """For α, γ and ε, the numbers that have such a name, by where they are. Current values come first."""
        found: dict[str, dict[tuple[str, ...], float]] = {key: {} for key in RATE_KEYS}
        everything = variables(self.scopes() | {"arguments": self.arguments.given})
        for address, value in sorted(everything, key=lambda pair: bool(_FIRST_VALUE.search(pair[0][-1]))):
            if is_number(value) and role_of(address[-1]) in found and 0 <= value <= 1:
                found[role_of(address[-1])][address] = float(value)
        return found


class ClassLearner(Learner):
    forms = ("cell", "number", "text", "array")
    own_loop = False
    _agent: Any = None

    def _run(self) -> None:
        kind = self.module.names[self.name]
        methods = methods_of(kind)
        assert methods
        environment = self.arguments.environment()
        self._agent = None
        self._agent = agent = self.arguments.call(kind)
        calls = calls_for(agent, methods, self.arguments, self.choices)
        self.told_of_endings, self.takes_any_action = calls.told_of_endings, calls.takes_any_action
        self.guessed = calls.guessed
        self.labels = self._own_labels() or self.labels[: self.most_actions]
        drive(calls, list(after_episode(agent, methods)), environment, self.form, self.labels)

    def scopes(self) -> Scopes:
        return {"self": {"self": self._agent}, "": self.module.names}

    def _own_labels(self) -> list[Any]:
        """Its actions, if it has a list or a count of its own."""
        for members in (attributes_of(self._agent), self.module.names):
            for name, value in members.items():
                role = role_of(name)
                if role in ("actions", "action_space") and isinstance(value, list | tuple | range | dict) and value:
                    theirs = list(value)
                    if all(isinstance(each, str | int | tuple) or hasattr(each, "name") for each in theirs):
                        return Labels(in_gridsim_order(theirs), theirs)
                if role in ("action_count", "action_space", "actions") and type(value) is int and value > 1:
                    return list(range(value))
        return []


class FunctionLearner(Learner):
    """A function with a training loop, or a class with such a method."""

    forms = ("number", "cell")

    def __init__(self, module: Module, name: str, method: str = "") -> None:
        super().__init__(module, name)
        self._method = method

    def _run(self) -> None:
        # Its globals may hold the table and the environment, so they are made anew.
        self.module = self.arguments.module = Module(self.source, NOT_MAIN)
        self.module.define()
        self.arguments.use(next((each for each in self.module.names.values() if isinstance(each, StandIn)), None))
        result = self.arguments.call(self.module.names[self.name])
        if self._method:
            result = self.arguments.call(getattr(result, self._method))
        if inspect.isgenerator(result):
            for _each in result:
                pass


class ScriptLearner(Learner):
    """`replaced` names the environment classes of its own, whose place gridsim takes."""

    forms: tuple[str, ...] = ("number",)

    def __init__(self, module: Module, replaced: Sequence[str] = ()) -> None:
        super().__init__(module, "")
        self._replaced = replaced
        if replaced:
            self.forms = FunctionLearner.forms

    def _run(self) -> None:
        self.module = Module(self.source, "__main__")
        with contextlib.suppress(SystemExit):
            self.module.run(dict.fromkeys(self._replaced, lambda *arguments, **keywords: self.arguments.value("env")))
