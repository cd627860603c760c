"""Calls a function-style solution: reads its arguments as JSON and prints its result as JSON, until the input ends."""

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
from typing import Any, NamedTuple

# In LeetCode's order, since a later module's name hides an earlier one's.
STAR_IMPORTED = "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json typing"
RECURSION_LIMIT = 550_000
# A result with more nodes has a cycle.
MOST_NODES = 2_000_000

# A solution may bring its own classes of nodes.
Node = Any
Json = Any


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
    names["array"] = importlib.import_module("array") if "array.array" in source else importlib.import_module("array").array
    return names


def node_classes() -> dict[str, type]:
    """New ones for each run, since solutions add methods to them."""

    class ListNode:
        def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
            self.val, self.next = val, next

    class TreeNode:
        def __init__(self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
            self.val, self.left, self.right = val, left, right

    return {"ListNode": ListNode, "TreeNode": TreeNode}


def places_in(root: Node) -> list[Node]:
    """A tree's nodes and their missing children, level by level."""
    places = [root]
    for node in places:
        if node is not None:
            places += [node.left, node.right]
        if len(places) > 2 * MOST_NODES:
            raise ValueError("the result has a cycle")
    return places


def values_of(first: Node) -> list[object]:
    if hasattr(first, "left"):
        places = places_in(first)
        while places[-1] is None:
            places.pop()
        return [None if node is None else node.val for node in places]
    values = {}
    while first is not None:
        if id(first) in values:
            raise ValueError("the result has a cycle")
        values[id(first)] = first.val
        first = first.next
    return list(values.values())


class Nodes:
    """Makes the nodes of one call's arguments."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module
        self.last_tree: Node = None
        # Whether an argument has named a node by its value. A node that is returned is then written so too.
        self.is_by_value = False

    def make(self, form: str, value: Json) -> object:
        """`form` is "list" or "tree", with an "s" for a list of these. Any other leaves the value as it is."""
        if form in ("lists", "trees"):
            return [self.make(form[:-1], item) for item in value]
        if form == "list":
            return self.linked_list(value)
        if form == "tree":
            return self.tree(value) if isinstance(value, list) else self.find(value)
        return value

    def linked_list(self, values: list[int]) -> Node:
        head = None
        for value in reversed(values):
            node = self.module.ListNode(value)
            node.next, head = head, node
        return head

    def tree(self, values: list[int | None]) -> Node:
        nodes = [None if value is None else self.module.TreeNode(value) for value in values]
        children = iter(nodes[1:])
        for node in nodes:
            if node is not None:
                node.left, node.right = next(children, None), next(children, None)
        self.last_tree = nodes[0] if nodes else None
        return self.last_tree

    def find(self, value: int) -> Node:
        self.is_by_value = True
        found = (node for node in places_in(self.last_tree) if node is not None and node.val == value)
        return next(found, self.module.TreeNode(value))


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
    if hasattr(value, "val"):
        return values_of(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return list(value)
    return repr(value)


class Callee(NamedTuple):
    """A function, a method of `owner`, or a class that is constructed and then called many times."""

    owner: str | None
    name: str
    is_class: bool
    # For `Nodes.make`, by argument.
    forms: tuple[str, ...]
    # "value", "nothing" or "unknown".
    returns: str
    # Whether None stands for an empty structure of nodes.
    returns_nodes: bool


class Solution:
    """The user's file, compiled and ready to run."""

    def __init__(self, file: str, callee: Callee) -> None:
        self.callee = callee
        path = os.path.join(os.path.dirname(__file__), file)
        with open(path, encoding="utf-8") as opened:
            source = opened.read()
        self.tree = without_test_code(ast.parse(source, path), callee.owner, callee.name)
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
            vars(module).update(self.names, **node_classes())
            exec(self.code, vars(module))  # noqa: S102 - running the solution is the job
            lines = [line for line in calls if line.strip()]
            count = 2 if self.callee.is_class else len(self.callee.forms)
            for start in range(0, len(lines), count):
                values = [json.loads(line) for line in lines[start : start + count]]
                answer = self.answer_class if self.callee.is_class else self.answer_function
                print(answer(module, values), file=answers, flush=True)

    def answer_function(self, module: ModuleType, values: list[Any]) -> str:
        callee, nodes = self.callee, Nodes(module)
        arguments = list(map(nodes.make, callee.forms, values))
        receiver = getattr(module, callee.owner)() if callee.owner else module
        result = getattr(receiver, callee.name)(*arguments)
        may_work_in_place = callee.returns == "unknown" and result is None and isinstance(values[0], list)
        if callee.returns == "nothing" or may_work_in_place:
            os.write(2, b"gridiff: in place\n")
            return to_json([] if arguments[0] is None else arguments[0])
        if nodes.is_by_value:
            return to_json(getattr(result, "val", result))
        if callee.returns_nodes and isinstance(result, list):
            return to_json([[] if item is None else item for item in result])
        return to_json([] if callee.returns_nodes and result is None else result)

    def answer_class(self, module: ModuleType, values: list[Any]) -> str:
        names, arguments = values
        instance = getattr(module, self.callee.name)(*map(Nodes(module).make, self.callee.forms, arguments[0]))
        # Each is written at once, since a later call may change it.
        results = [to_json(getattr(instance, names[call])(*arguments[call])) for call in range(1, len(names))]
        return f"[{','.join(['null', *results])}]"


def to_json(result: object) -> str:
    getattr(sys, "set_int_max_str_digits", bool)(0)
    return json.dumps(result, default=plain, ensure_ascii=False, separators=(",", ":"), skipkeys=True)


# A fork server imports the calling script once, and each of its forks then finds the solution compiled.
compiled = functools.lru_cache(maxsize=None)(Solution)
