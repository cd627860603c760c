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


def supplied_modules(source: str) -> list[str]:
    """What the judges import for a solution."""
    modules = STAR_IMPORTED.split()
    if "sorted" in source.lower() and importlib.util.find_spec("sortedcontainers"):
        modules.append("sortedcontainers")
    return modules


def supplied_names(source: str) -> dict[str, object]:
    modules = supplied_modules(source)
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


def names_in(statement: ast.AST) -> tuple[set[str], set[str]]:
    """The names and attributes that it takes from outside, and the names that it gives values."""
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    used = {name.id for name in names if isinstance(name.ctx, ast.Load)} - assigned - parameters
    return used | {f".{node.attr}" for node in nodes if isinstance(node, ast.Attribute)}, assigned


def without_test_code(tree: ast.Module, owner: str | None, function: str) -> ast.Module:
    """Drops the statements below the solution that call it or read input, and those that depend on them.

    A statement stays if it sets a name that the solution needs, unless it reads input itself."""
    reads_input = {"input", "stdin", ".stdin"}
    of_tests = {f".{function}" if owner else function, "unittest", *reads_input}
    defined_names = [getattr(statement, "name", None) for statement in tree.body]
    below = defined_names.index(owner or function) + 1 if (owner or function) in defined_names else 0
    needed = {owner or function}
    outlines = [(getattr(statement, "name", None), *names_in(statement)) for statement in tree.body]
    for _ in outlines:
        for name, used, assigned in outlines:
            if name in needed or (name is None and assigned & needed and not used & reads_input):
                needed |= used
    kept = tree.body[:below]
    for statement in tree.body[below:]:
        used, assigned = names_in(statement)
        is_test = bool(used & of_tests)
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            if is_test and statement.name != owner:
                of_tests.add(statement.name)
        elif is_test and function not in assigned and (used & reads_input or not assigned & needed):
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
        self.tree = without_test_code(ast.parse(source, path), owner, function)
        self.code = compile(self.tree, path, "exec", dont_inherit=True)
        self.names = {**supplied_names(source), "__file__": path}
        self.modules = [sys.modules[name] for name in supplied_modules(source)]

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
            os.write(2, b"gridiff: in place\n")
            result = arguments[0]
        getattr(sys, "set_int_max_str_digits", bool)(0)
        print(json.dumps(result, default=plain, ensure_ascii=False, separators=(",", ":"), skipkeys=True), file=answers)


# A fork server imports the calling script once, and each of its forks then finds the solution compiled.
compiled = functools.lru_cache(maxsize=None)(Solution)
