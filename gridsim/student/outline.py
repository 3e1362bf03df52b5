"""What a file's syntax shows: where it trains, which functions learn, and how it unpacks an environment's results."""

import ast
import functools
from collections.abc import Iterator
from typing import NamedTuple

from gridsim.student.names import learning_methods
from gridsim.student.source import Source

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_LOOPS = (ast.For, ast.While)


class Unpacking(NamedTuple):
    """How a file unpacks the results of `step` and `reset`, by line."""

    step_results: dict[int, int]
    usual_step_results: int
    reset_has_info: dict[int, bool]


def calls_in(node: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    """Each call, with the name of the function or method that it calls."""
    for each in ast.walk(node):
        if isinstance(each, ast.Call):
            yield getattr(each.func, "attr", getattr(each.func, "id", "")), each


def _called(node: ast.AST) -> set[str]:
    return {name for name, _call in calls_in(node)}


def _functions(tree: ast.AST) -> list[ast.FunctionDef]:
    return [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)]


def _with_callers(tree: ast.Module, names: set[str]) -> set[str]:
    called = [(each.name, _called(each)) for each in _functions(tree)]
    while more := {name for name, callees in called if callees & names} - names:
        names = names | more
    return names


def _stores_an_item(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Subscript) and isinstance(each.ctx, ast.Store) for each in ast.walk(node))


def _updates_a_value(node: ast.AST) -> bool:
    """Whether it multiplies, and stores into a table."""
    return _stores_an_item(node) and any(isinstance(each, ast.Mult) for each in ast.walk(node))


def _is_training_loop(node: ast.AST) -> bool:
    called = _called(node) if isinstance(node, _LOOPS) else set()
    return bool(learning_methods(called) or called & {"mainloop", "query", "agent_step", "reset"})


def training_statements(source: Source) -> list[ast.stmt]:
    """The top-level statements that would start a training loop."""
    loops = {each.name for each in _functions(source.tree) if any(map(_is_training_loop, ast.walk(each)))}
    starters = _with_callers(source.tree, loops | {"mainloop", "parse_args"}) - {"__init__"}
    return [
        statement
        for statement in source.tree.body
        if not isinstance(statement, DEFINITIONS)
        and (_called(statement) & starters or any(map(_is_training_loop, ast.walk(statement))))
    ]


def learning_loops(source: Source, body: list[ast.stmt]) -> list[str]:
    """The functions among those statements that step an environment and update a table, themselves or by a helper."""
    updaters = _with_callers(source.tree, {each.name for each in _functions(source.tree) if _updates_a_value(each)})
    own = {each.name for each in _functions(source.tree)}
    return [
        each.name
        for each in body
        if isinstance(each, ast.FunctionDef)
        and "step" in (called := _called(each))
        and (_updates_a_value(each) or called & updaters or {*learning_methods(called - own)} - {"step"})
    ]


def own_environments(source: Source) -> list[str]:
    """What makes the objects that a top-level training loop steps, as `Maze` in `env = Maze()`."""
    calls = (pair for statement in training_statements(source) for pair in calls_in(statement))
    stepped = {ast.unparse(call.func).removesuffix(".step") for name, call in calls if name == "step"}
    return [
        each.value.func.id
        for each in ast.walk(source.tree)
        if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) in stepped
        if isinstance(each.value, ast.Call) and isinstance(each.value.func, ast.Name)
    ]


def uses_gym(source: Source) -> bool:
    imported = (
        name
        for each in ast.walk(source.tree)
        if isinstance(each, ast.Import | ast.ImportFrom)
        for name in ([each.module or ""] if isinstance(each, ast.ImportFrom) else [alias.name for alias in each.names])
    )
    return any(name.partition(".")[0] in ("gym", "gymnasium") for name in imported)


def may_hold_an_agent(source: Source) -> bool:
    names = {each.name for each in _functions(source.tree)}
    learns = learning_methods(names) or names & {"query", "agent_step"} or "step" in _called(source.tree)
    return bool(learns) and (_updates_a_value(source.tree) or uses_gym(source))


def unpacked_from(source: Source, name: str, after: int) -> list[str]:
    """The targets of the first `x, y = name` after that line."""
    statements = (each for each in ast.walk(source.tree) if isinstance(each, ast.Assign) and each.lineno > after)
    for each in sorted(statements, key=lambda each: each.lineno):
        if getattr(each.value, "id", "") == name and isinstance(each.targets[0], ast.Tuple):
            return [ast.unparse(target) for target in each.targets[0].elts]
    return []


@functools.cache
def storing_lines(source: Source) -> dict[int, int]:
    """For each line of a statement that stores an item, the statement's first line."""
    return {
        line: each.lineno
        for each in ast.walk(source.tree)
        if isinstance(each, ast.Assign | ast.AugAssign) and _stores_an_item(each)
        for line in range(each.lineno, (each.end_lineno or each.lineno) + 1)
    }


@functools.cache
def unpacking_in(source: Source) -> Unpacking:
    parents = {child: each for each in ast.walk(source.tree) for child in ast.iter_child_nodes(each)}

    def unpacked(node: ast.AST) -> int:
        """Into how many names: 0 if that does not show, and -1 if it is indexed or starred."""
        parent = parents[node]
        if isinstance(parent, ast.Assign) and isinstance(target := parent.targets[0], ast.Tuple | ast.List):
            return -1 if any(isinstance(each, ast.Starred) for each in target.elts) else len(target.elts)
        return -1 if isinstance(parent, ast.Subscript) and parent.value is node else 0

    def unpacked_later(call: ast.Call) -> int:
        parent, scope = parents[call], parents[call]
        while not isinstance(scope, ast.FunctionDef | ast.Module):
            scope = parents[scope]
        name = getattr(parent.targets[0], "id", None) if isinstance(parent, ast.Assign) else None
        uses = (each for each in ast.walk(scope) if isinstance(each, ast.Name) and each.id == name)
        return next(filter(None, (unpacked(each) for each in uses if 0 <= each.lineno - call.lineno < 8)), 0)

    calls = list(calls_in(source.tree))
    steps = {call.lineno: unpacked(call) or unpacked_later(call) for name, call in calls if name == "step"}
    counts = {line: count for line, count in steps.items() if count > 0}
    resets = {call.lineno: unpacked(call) or unpacked_later(call) for name, call in calls if name == "reset"}
    modern = "gymnasium" in source.text or "trunc" in source.text or any(resets.values())
    usual = max(counts.values(), default=5 if modern else 4)
    # Beside three results a state may well be a pair itself.
    return Unpacking(counts, usual, {line: bool(count) and usual > 3 for line, count in resets.items()})
