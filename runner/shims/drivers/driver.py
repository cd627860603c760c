"""Calls a function-style solution: reads one line of JSON for each argument, and prints the result as JSON."""

from __future__ import annotations

import ast
import builtins
import functools
import importlib
import importlib.util
import json
import numbers
import os
import sys
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import TextIO

# In LeetCode's order, since a later module's name hides an earlier one's.
STAR_IMPORTED = "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json typing"
RECURSION_LIMIT = 550_000


def supplied_names(source: str) -> dict[str, object]:
    """What the judges import for a solution."""
    modules = STAR_IMPORTED.split()
    if "sorted" in source.lower() and importlib.util.find_spec("sortedcontainers"):
        modules.append("sortedcontainers")
    names: dict[str, object] = {}
    for module in map(importlib.import_module, modules):
        public = getattr(module, "__all__", [name for name in vars(module) if not name.startswith("_")])
        # `math.pow` and `re.compile` must not hide the built-in functions.
        names.update({name: getattr(module, name) for name in public if not hasattr(builtins, name)})
    # `typing` has aliases of the same names as these classes.
    names.update({name: getattr(sys.modules["collections"], name) for name in ("ChainMap", "Counter", "OrderedDict")})
    # `bisect`, `copy` and `random` are also functions. The source shows which it means.
    names.update({name: sys.modules[name] for name in modules if name not in names or f"{name}." in source})
    return names


def without_test_code(tree: ast.Module, owner: str | None, function: str) -> ast.Module:
    """Drops the statements below the solution that call it or read input, and those that depend on them."""
    of_tests = {f".{function}" if owner else function, "input", "stdin", ".stdin", "unittest"}
    defined_names = [getattr(statement, "name", None) for statement in tree.body]
    below = defined_names.index(owner or function) + 1 if (owner or function) in defined_names else 0
    kept = tree.body[:below]
    for statement in tree.body[below:]:
        nodes = list(ast.walk(statement))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        used |= {f".{node.attr}" for node in nodes if isinstance(node, ast.Attribute)}
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        is_test = bool((used - assigned) & of_tests)
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            if is_test and statement.name != owner:
                of_tests.add(statement.name)
        elif is_test and function not in assigned:
            of_tests |= assigned
            continue
        kept.append(statement)
    tree.body = kept
    return tree


def plain(value: object) -> object:
    """Something that JSON can hold, for a value that it cannot."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return list(value)
    return repr(value)


class Solution:
    """The user's file, compiled and ready to run. `returns` is "value", "nothing" or "unknown"."""

    def __init__(self, file: str, owner: str | None, function: str, arity: int, returns: str) -> None:
        self.owner, self.function, self.arity, self.returns = owner, function, arity, returns
        path = os.path.join(os.path.dirname(__file__), file)
        with open(path, encoding="utf-8") as opened:
            source = opened.read()
        self.code = compile(without_test_code(ast.parse(source, path), owner, function), path, "exec", dont_inherit=True)
        self.names = {**supplied_names(source), "__file__": path}

    def main(self) -> None:
        calls, answers = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")
        with calls, answers, open(os.devnull, "r+b") as nowhere:
            os.dup2(nowhere.fileno(), 0)
            os.dup2(nowhere.fileno(), 1)
            sys.setrecursionlimit(RECURSION_LIMIT)
            module = sys.modules["__solution__"] = ModuleType("__solution__")
            vars(module).update(self.names)
            exec(self.code, vars(module))  # noqa: S102 - running the solution is the job
            self.answer_one_call(module, calls, answers)

    def answer_one_call(self, module: ModuleType, calls: TextIO, answers: TextIO) -> None:
        arguments = [json.loads(calls.readline()) for _ in range(self.arity)]
        receiver = getattr(module, self.owner)() if self.owner else module
        result = getattr(receiver, self.function)(*arguments)
        may_work_in_place = self.returns == "unknown" and result is None and arguments and isinstance(arguments[0], list)
        if self.returns == "nothing" or may_work_in_place:
            result = arguments[0]
        print(json.dumps(result, default=plain, ensure_ascii=False, separators=(",", ":"), skipkeys=True), file=answers)


# A fork server imports the calling script once, and each of its forks then finds the solution compiled.
compiled = functools.lru_cache(maxsize=None)(Solution)
