"""Running a person's file, a top-level statement at a time."""

import __future__

import ast
import sys
import types
from pathlib import Path

from gridsim.student.advice import respelled
from gridsim.student.gym_worlds import GymWorld
from gridsim.student.outline import DEFINITIONS, calls_in, training_statements
from gridsim.student.source import Source
from gridsim.student.worlds import Stopped


class Module:
    """An import that fails is put off until something needs it, as many serve only a part that gridsim replaces."""

    def __init__(self, source: Source, name: str) -> None:
        self.source = source
        self.put_off: dict[str, BaseException] = {}
        """By the name that was left undefined."""
        self.gym_world: GymWorld | None = None
        """The world that its definitions asked for."""
        module = sys.modules[name] = types.ModuleType(name)
        # What they write beside `__file__` belongs in the scratch folder too.
        module.__file__, module.__package__ = str(Path.cwd() / source.path.name), source.path.parent.name
        self.names, sys.argv = vars(module), [source.path.name]

    def run(self, replacements: dict[str, object]) -> None:
        """The replacements keep their names, whatever the file defines."""
        for statement in self.source.tree.body:
            self.names.update(replacements)
            self._execute(statement)

    def define(self) -> None:
        """Runs it up to its training loop, and from there on only its definitions and constants."""
        training, past = training_statements(self.source), False
        for statement in self.source.tree.body:
            past |= statement in training
            constant = isinstance(statement, ast.Assign | ast.AnnAssign) and not any(calls_in(statement))
            if past and not (constant or isinstance(statement, DEFINITIONS)):
                continue
            try:
                self._execute(statement)
            except Stopped:
                past = True
            except Exception as error:
                cause = self.cause_of(error)
                if not (past or cause is not error or isinstance(error, FileNotFoundError)):
                    raise
                self._put_off(statement, cause)

    def cause_of(self, error: BaseException) -> BaseException:
        """For a name that is undefined because its statement failed, that failure."""
        if isinstance(error, NameError) and error.name:
            return self.put_off.get(error.name) or self.put_off.get("*") or error
        return error

    def _execute(self, statement: ast.stmt) -> None:
        flags = __future__.annotations.compiler_flag  # an annotation may name a package that is not here
        code = compile(ast.Module([statement], []), self.source.path, "exec", flags, dont_inherit=True)
        try:
            exec(code, self.names)
        except ImportError as error:
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                raise
            if isinstance(statement, ast.Import) and len(statement.names) > 1:
                for alias in statement.names:
                    self._execute(ast.copy_location(ast.Import([alias]), statement))
            else:
                self._put_off(statement, error)

    def _put_off(self, statement: ast.stmt, error: BaseException) -> None:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            names = [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
            names += filter(None, [respelled(name) for name in names])
        elif isinstance(statement, ast.ClassDef | ast.FunctionDef):
            names = [statement.name]
        else:
            stored = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
            names = [each.id for each in stored if isinstance(each.ctx, ast.Store)]
        self.put_off |= dict.fromkeys(names, error)
