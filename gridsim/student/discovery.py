"""Finding the agents in a file."""

import ast
import inspect

from gridsim.student import outline
from gridsim.student.gym_packages import replace_gym
from gridsim.student.gym_worlds import GymWorld
from gridsim.student.learners import NOT_MAIN, ClassLearner, FunctionLearner, Learner, ScriptLearner
from gridsim.student.loading import Module
from gridsim.student.names import acting_methods, learning_methods
from gridsim.student.protocols import Methods, method_names, methods_of
from gridsim.student.source import Source
from gridsim.student.stand_in import StandIn
from gridsim.student.worlds import Unstarted
from gridsim.world.transitions import World, build_world


class NoAgent(Exception):
    """Its message says what was found instead."""


def definitions(source: Source, world: World | None = None) -> Module:
    """The file's classes, functions and constants, without running its training."""

    def make(gym_world: GymWorld) -> StandIn:
        module.gym_world, environment = gym_world, Unstarted(world or build_world(gym_world.level))
        return StandIn(environment, range(environment.world.actions), name=gym_world.asked)

    replace_gym(make)
    (module := Module(source, NOT_MAIN)).define()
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
    script = ScriptLearner(Module(source, NOT_MAIN)) if is_script else None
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
    own = {name: each for name, each in agents.items() if each.__module__ == NOT_MAIN}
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
    """Names the class that comes nearest to an agent, and its methods."""
    kinds = [each for each in module.names.values() if isinstance(each, type) and each.__module__ == NOT_MAIN]
    listed = {each.__name__: [name for name in method_names(each) if name[0] != "_"] for each in kinds}
    if not listed:
        return NoAgent()
    name = max(
        listed, key=lambda name: len({*acting_methods(listed[name]), *learning_methods(listed[name])} - {"step"})
    )
    return NoAgent(f"{name}: {', '.join(listed[name]) or '-'}")
