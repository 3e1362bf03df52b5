"""The ways in which a class is told what happened and asked what to do, and the loop that drives each of them."""

import functools
import inspect
import operator
import types
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn

from gridsim.student.arguments import Arguments, Choices, parameters_of, required_by
from gridsim.student.encoding import Actions, Observations
from gridsim.student.names import (
    AFTER_EPISODE,
    acting_methods,
    learning_methods,
    part_of,
    role_of,
    snake_case,
    transition_parts,
)
from gridsim.student.outline import unpacked_from
from gridsim.student.source import source_of
from gridsim.student.table_reader import TERMINAL
from gridsim.student.worlds import Environment, Moved

_PARTS = ("s", "a", "r", "s_", "a_", "done", "truncated", "episode")
_CLEAR_ROLES = ("alpha", "gamma", "epsilon", "episode", "actions", "env")
_PROTOCOLS = (("agent_start", "agent_step"), ("querysetstate", "query"))


class Methods(NamedTuple):
    act: str
    learn: str


class Calls(NamedTuple):
    """States and actions are in their own form here."""

    first: Callable[[Any, int], Any]
    """(state, episode), to the action."""
    after_step: Callable[[Any, Any, float, Any, bool, bool, int], Any]
    """(s, a, r, s_, terminated, truncated, episode), to the next action unless the episode is over."""
    told_of_endings: bool
    takes_any_action: bool
    """It is told which action was taken, so one can be forced on it."""
    guessed: bool = False
    """What it learns from has an argument whose meaning gridsim had to guess."""


def method_names(kind: type) -> list[str]:
    return [name for name in dir(kind) if isinstance(inspect.getattr_static(kind, name), types.FunctionType)]


def methods_of(kind: type) -> Methods | None:
    """Its methods for acting and for learning, or None if it is no agent."""
    names = method_names(kind)
    if protocol := next((pair for pair in _PROTOCOLS if set(pair) <= set(names)), None):
        return Methods(*protocol)

    def arguments(name: str) -> list[str]:
        return list(parameters_of(getattr(kind, name)))[1:]

    def takes_a_transition(name: str) -> bool:
        parts = set(transition_parts(arguments(name)).values())
        return "transition" in parts or ("r" in parts and len(parts) > 1)

    by_arguments = [name for name in names if "reward" in arguments(name) and len(arguments(name)) > 3]
    learn = next(filter(takes_a_transition, [*learning_methods(names), *by_arguments]), None)
    act = next((name for name in acting_methods(names) if name != learn and _state_among(arguments(name))), None)
    return Methods(act, learn) if act and learn and learn != "__init__" else None


def _state_among(names: list[str]) -> str | None:
    parts = transition_parts(names)
    return next((name for name in names if parts.get(name) in ("s", "s_")), None)


def calls_for(agent: Any, methods: Methods, arguments: Arguments, choices: Choices) -> Calls:
    act, learn = (getattr(agent, name) for name in methods)
    if methods.learn == "query":
        return Calls(lambda s, episode: act(s), lambda s, a, r, s_, *rest: learn(s_, r), False, False)
    if methods.learn == "agent_step":
        if hasattr(agent, "agent_init"):
            agent.agent_init(*[arguments.value("agent_info")][: len(parameters_of(agent.agent_init))])

        def step_or_end(s: Any, a: Any, r: float, s_: Any, terminated: bool, *rest: object) -> Any:
            return agent.agent_end(r) if terminated else learn(r, s_)

        return Calls(lambda s, episode: act(s), step_or_end, True, False)
    return _act_and_learn(agent, methods, arguments, choices)


def _act_and_learn(agent: Any, methods: Methods, arguments: Arguments, choices: Choices) -> Calls:
    act, learn = (getattr(agent, name) for name in methods)
    choose = _caller(act, {_state_among(list(parameters_of(act))) or "": "s"}, ("s", "episode"), arguments)
    required = required_by(learn)
    parts = transition_parts(required)
    optional = transition_parts(list(parameters_of(learn))).items()
    parts |= {name: part for name, part in optional if part not in parts.values() and part_of(name)}
    packed = next((name for name, part in parts.items() if part == "transition"), None)
    taken = _packed_parts(learn, packed, choices) if packed else list(parts.values())
    update = _packer(learn, taken) if packed else _caller(learn, parts, _PARTS, arguments)
    takes_done, ahead = "done" in taken, "a_" in taken
    by_word = not takes_done and (_mentions(type(agent), TERMINAL) or _as_documented(agent, methods))
    ending = choices.among("ending", [TERMINAL, ...]) if by_word else ...
    by_legal_actions = any(role_of(name) == "legal" for name in arguments.given)

    def after_step(s: Any, a: Any, r: float, s_: Any, terminated: bool, truncated: bool, episode: int) -> Any:
        a_ = choose(s_, episode) if ahead else None
        if terminated:
            s_ = arguments.ending = s_ if ending is ... else ending
        update(s, a, r, s_, a_, terminated, truncated, episode)
        if terminated or truncated:
            arguments.ending = None
            return None
        return a_ if ahead else choose(s_, episode)

    known = [name for name in required if part_of(name) or role_of(name) in _CLEAR_ROLES]
    guessed = len(required) > 4 and known != required
    told = takes_done or by_legal_actions or ending is not ...
    return Calls(choose, after_step, told, "a" in taken, guessed)


def _packed_parts(method: Any, name: str, choices: Choices) -> list[str]:
    """What goes into a transition that a method takes as one argument: what it unpacks, if that shows."""
    code = inspect.unwrap(method).__code__
    names = unpacked_from(source_of(code.co_filename), name, code.co_firstlineno)
    parts = transition_parts(names)
    if names and all(parts.get(each) in _PARTS for each in names):
        return [parts[each] for each in names]
    usual: list[str] = choices.among("transition", [["s", "a", "r", "s_", "done"], ["s", "a", "r", "s_"]])
    return usual


def _packer(method: Any, parts: list[str]) -> Callable[..., Any]:
    pick = operator.itemgetter(*map(_PARTS.index, parts))
    return lambda *values: method(pick(values))


def _caller(method: Any, parts: dict[str, str], order: tuple[str, ...], arguments: Arguments) -> Callable[..., Any]:
    """A function of the values in `order`, which passes the method those that it takes."""
    parameters = parameters_of(method)
    counted = [name for name in required_by(method) if role_of(name).startswith("episode")]
    parts = {name: part for name, part in (parts | dict.fromkeys(counted, "episode")).items() if part in order}
    names = [name for name in parameters if name in parts]
    if rest := arguments.bind(method, skip=tuple(names)):
        method = functools.partial(method, **rest)
    places = [order.index(parts[name]) for name in names]
    leading = [name for name, each in parameters.items() if each.kind is not each.KEYWORD_ONLY][: len(names)]
    if names != leading:
        return lambda *values: method(**{name: values[place] for name, place in zip(names, places, strict=True)})
    if len(places) == 1:
        return lambda *values: method(values[places[0]])
    pick = operator.itemgetter(*places)
    return lambda *values: method(*pick(values))


def _as_documented(agent: Any, methods: Methods) -> bool:
    """Whether it has the starter file's shape. The docs promise such a class "terminal" at an ending."""
    return (
        methods == ("choose_action", "learn") and "actions" in parameters_of(type(agent)) and hasattr(agent, "q_table")
    )


def _mentions(kind: type, word: str) -> bool:
    functions = (getattr(kind, name) for name in method_names(kind))
    return any(word in (*each.__code__.co_consts, *map(str.lower, each.__code__.co_names)) for each in functions)


def after_episode(agent: Any, methods: Methods) -> Iterator[Callable[[int], Any]]:
    """Methods such as `decay_epsilon`, unless the class calls them itself at each step."""
    called = {word for name in methods for word in getattr(type(agent), name).__code__.co_names}
    for name in method_names(type(agent)):
        if AFTER_EPISODE.fullmatch(snake_case(name)) and name not in called:
            method = getattr(agent, name)
            required = list(map(role_of, required_by(method)))
            if required in ([], ["episode"]):
                yield method if required else functools.partial(lambda method, episode: method(), method)


def drive(
    calls: Calls, hooks: list[Callable[[int], Any]], environment: Environment, form: str, labels: list[Any]
) -> NoReturn:
    """Episode after episode, until the environment raises `Stopped`."""
    step, after_step, number = environment.step, calls.after_step, Actions(labels).number
    seen, episode = Observations(environment.world.space, form), 1
    s = seen[environment.reset()]
    action = number(calls.first(s, episode))
    while True:
        try:
            state, reward, terminated, truncated = step(action)
        except Moved as moved:
            seen = Observations(environment.world.space, form)
            s = seen[moved.state]
            action = number(calls.first(s, episode)) if moved.action is None else moved.action
            continue
        s_ = seen[state]
        chosen = after_step(s, labels[action], reward, s_, terminated, truncated, episode)
        if terminated or truncated:
            for hook in hooks:
                hook(episode)
            s_, episode = seen[environment.reset()], episode + 1
            chosen = calls.first(s_, episode)
        s, action = s_, number(chosen)
