"""Tells from a program's source whether one run can leave anything behind for the next in the same interpreter.

Its own globals are made anew for each run. So it can only do that through an imported module, and the check lets
through only the uses of modules that are known to store nothing.
"""

from __future__ import annotations

import ast
import importlib
import os
from types import ModuleType

# Their functions and classes keep no state, or the server puts it back.
STATELESS = {
    *("__future__ array bisect cmath collections collections.abc copy dataclasses datetime decimal enum fractions".split()),  # noqa: SIM905
    *("functools heapq io itertools json math numbers operator queue random re statistics string typing".split()),  # noqa: SIM905
}
# Of these modules, only some names are.
HARMLESS = {
    "os": {"fstat", "getenv", "getpid", "read", "write"},
    "sys": {"exit", "float_info", "maxsize", "set_int_max_str_digits", "setrecursionlimit", "stderr", "stdin", "stdout", "version_info"},
    "threading": {"Thread", "stack_size"},
}
# Ways to reach an object without naming it.
REFLECTIVE_NAMES = {"__builtins__", "__import__", "delattr", "eval", "exec", "getattr", "globals", "locals", "setattr", "vars"}
REFLECTIVE_ATTRIBUTES = {"__builtins__", "__defaults__", "__dict__", "__globals__", "__kwdefaults__", "__self__", "__setattr__"}
CONSTANTS = (bool, bytes, complex, float, frozenset, int, str, tuple, type(None))


class MayLeakError(Exception):
    """The source has something that the check cannot vouch for."""


def load(name: str, folder: str) -> ModuleType:
    is_own = any(os.path.exists(os.path.join(folder, name.split(".")[0] + ending)) for ending in ("", ".py"))
    if is_own or (name not in STATELESS and name not in HARMLESS):
        raise MayLeakError
    return importlib.import_module(name)


def is_harmless(module: ModuleType, name: str) -> bool:
    if module.__name__ in HARMLESS:
        return name in HARMLESS[module.__name__]
    value = getattr(module, name, None)
    return module.__name__ in STATELESS and not name.startswith("_") and (callable(value) or isinstance(value, CONSTANTS))


def imports(tree: ast.AST, folder: str, starred: list[ModuleType]) -> dict[str, ModuleType]:
    """The modules by the names that the source gives them. It adds to those whose names are all imported."""
    modules = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                module, package = load(alias.name, folder), alias.name.split(".")[0]
                modules[alias.asname or package] = module if alias.asname else load(package, folder)
        elif isinstance(node, ast.ImportFrom):
            module = load("." * node.level + (node.module or ""), folder)
            for alias in node.names:
                if alias.name == "*":
                    starred.append(module)
                elif not is_harmless(module, alias.name):
                    raise MayLeakError
    return modules


def is_reading_environment(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load) and getattr(node.value, "attr", "") == "environ"


def check(tree: ast.AST, folder: str, supplied: list[ModuleType]) -> None:
    starred = list(supplied)
    modules = imports(tree, folder, starred)
    nodes = list(ast.walk(tree))
    own = {node.id for node in nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    modules = {**{module.__name__: module for module in supplied if module.__name__ not in own}, **modules}
    # A module may stand only before a harmless name, so that no other name ever stands for it.
    vouched: set[ast.AST] = set()
    for node in nodes:
        if is_reading_environment(node):
            vouched.update(ast.iter_child_nodes(node))
        elif isinstance(node, ast.Attribute):
            holder = getattr(node.value, "id", "")
            if node.attr in REFLECTIVE_ATTRIBUTES or (not isinstance(node.ctx, ast.Load) and holder != "self"):
                raise MayLeakError
            if holder in modules and (node in vouched or is_harmless(modules[holder], node.attr)):
                vouched.add(node.value)
        elif isinstance(node, ast.Name) and node not in vouched:
            sources = [module for module in starred if node.id not in own and node.id[0] != "_" and hasattr(module, node.id)]
            is_function_too = any(is_harmless(module, node.id) for module in sources)
            if node.id in REFLECTIVE_NAMES or (node.id in modules and not is_function_too):
                raise MayLeakError
            if not all(is_harmless(module, node.id) for module in sources):
                raise MayLeakError


def may_leak(tree: ast.AST, folder: str, supplied: list[ModuleType]) -> bool:
    """`folder` holds the program's own modules. It has the `supplied` modules and their names without importing them."""
    try:
        check(tree, folder, supplied)
    except MayLeakError:
        return True
    return False
