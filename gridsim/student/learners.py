"""The agents in a file: classes that gridsim drives, and scripts and functions that have a loop of their own."""

import ast
import contextlib
import functools
import inspect
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from gridsim.student import outline
from gridsim.student.arguments import RATE_KEYS, Arguments, Choices, Rates, is_number
from gridsim.student.loading import Module
from gridsim.student.names import acting_methods, in_gridsim_order, learning_methods, role_of
from gridsim.student.protocols import Methods, after_episode, calls_for, drive, method_names, methods_of
from gridsim.student.sandbox import seed_everything
from gridsim.student.source import Source, is_own
from gridsim.student.stand_in import StandIn, replace_gym
from gridsim.student.table_reader import Labels, Scopes, attributes_of, variables
from gridsim.student.twins import Twin
from gridsim.student.worlds import Environment, Environments, Stopped, Unstarted
from gridsim.world.transitions import World, build_world

_NOT_MAIN = "your_agent"
_FIRST_VALUE = re.compile(r"init|start|max|0$", re.IGNORECASE)


class NoAgent(Exception):
    """It says what was found instead."""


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
        self.twin: Twin | None = None
        """The last world that it asked for."""
        self.arguments: Arguments

    def run(self, environments: Environments, seed: int = 0, chosen: Rates | None = None) -> None:
        """From the beginning, until it ends or the environment stops it."""

        def make(twin: Twin) -> StandIn:
            self.twin, environment = twin, environments(twin)
            self.labels = [*twin.labels, *range(len(twin.labels), environment.world.actions)]
            return StandIn(environment, self.labels, name=twin.asked)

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
        """Called from inside its loop."""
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
        self.module = self.arguments.module = Module(self.source, _NOT_MAIN)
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


def definitions(source: Source, world: World | None = None) -> Module:
    def make(twin: Twin) -> StandIn:
        module.twin, environment = twin, Unstarted(world or build_world(twin.level))
        return StandIn(environment, range(environment.world.actions), name=twin.asked)

    replace_gym(make)
    (module := Module(source, _NOT_MAIN)).define()
    return module


def learners_in(source: Source) -> tuple[list[Learner], Learner | None]:
    """Its classes or else its functions, the likeliest first; and the file as a script, if it is one."""
    is_script = outline.uses_gym(source) and any(
        not isinstance(each, outline.DEFINITIONS) and any(outline.calls_in(each)) for each in source.tree.body
    )
    body = source.tree.body
    functions = [(name, "") for name in outline.learning_loops(source, body)]
    classes = [each for each in body if isinstance(each, ast.ClassDef)]
    functions += [(each.name, name) for each in classes for name in outline.learning_loops(source, each.body)[:1]]
    script = ScriptLearner(Module(source, _NOT_MAIN)) if is_script else None
    if script and not classes and not functions:
        return [], script
    module = definitions(source)
    found: list[Learner] = [ClassLearner(module, name) for name in _agent_classes(module, imported=not script)]
    if found:
        return found, script
    found = [FunctionLearner(module, name, method) for name, method in dict(functions).items() if name in module.names]
    if not found and not script and (replaced := outline.own_environments(source)):
        script = ScriptLearner(module, replaced)
    if not found and not script:
        raise next((module.put_off[each.name] for each in classes if each.name in module.put_off), _nothing_in(module))
    return found, script


def _agent_classes(module: Module, *, imported: bool) -> list[str]:
    agents = {name: each for name, each in module.names.items() if isinstance(each, type) and methods_of(each)}
    own = {name: each for name, each in agents.items() if each.__module__ == _NOT_MAIN}
    agents = own or (agents if imported else {})
    bases = {base for each in agents.values() for base in each.__mro__[1:]}
    names = [name for name, each in reversed(agents.items()) if not (each in bases and _is_unfinished(each))]
    return sorted(names, key=lambda name: name != "QLearningTable" or agents[name] in bases)


def _is_unfinished(kind: type) -> bool:
    """It leaves acting or learning to a subclass."""
    codes = (getattr(kind, name).__code__ for name in methods_of(kind) or Methods("", ""))
    placeholders = {"NotImplementedError", "NotImplemented", "util", "raiseNotDefined"}
    return inspect.isabstract(kind) or any(set(code.co_names) <= placeholders for code in codes)


def _nothing_in(module: Module) -> NoAgent:
    """Names the class that comes nearest, its methods, and which of the two it lacks."""
    kinds = [each for each in module.names.values() if isinstance(each, type) and each.__module__ == _NOT_MAIN]
    listed = {each.__name__: [name for name in method_names(each) if name[0] != "_"] for each in kinds}
    if not listed:
        return NoAgent()
    name = max(
        listed, key=lambda name: len({*acting_methods(listed[name]), *learning_methods(listed[name])} - {"step"})
    )
    return NoAgent(f"{name}: {', '.join(listed[name]) or '-'}")
