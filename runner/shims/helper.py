"""Calls a checker or a validator that is a Python function, and tells its verdict by testlib's exit statuses.

Standard input is one JSON object with a value for each name that the function may have as a parameter.
"""

from __future__ import annotations

import ast
import inspect
import json
import sys
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

ACCEPTED, REJECTED, MALFORMED, BROKEN = 0, 1, 2, 3
# Our own, for an error that a malformed output may have caused as well as a bug of the checker.
STUMBLED = 9
STUMBLES = (ValueError, LookupError, StopIteration, TypeError)


class MalformedError(Exception):
    """An output lacks what the checker reads from it."""


class Output(str):
    """An output's text, which can also be read word by word."""

    def __init__(self, text: str) -> None:
        self.words = text.split()[::-1]

    def word(self) -> str:
        if not self.words:
            raise MalformedError("the output ends too early")
        return self.words.pop()

    def number(self) -> int:
        word = self.word()
        try:
            return int(word)
        except ValueError:
            raise MalformedError(f"`{word[:40]}` is no whole number") from None

    def numbers(self, count: int | None = None) -> list[int]:
        """That many, or all that are left."""
        return [self.number() for _ in range(len(self.words) if count is None else count)]

    def is_over(self) -> bool:
        return not self.words


def end(status: int, message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


def describe(error: BaseException, function: Callable[..., object]) -> str:
    """The error with the innermost line of the function's own file."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == inspect.getfile(function)]
    what = str(error) if isinstance(error, (AssertionError, MalformedError)) else f"{type(error).__name__}: {error}"
    return f"line {frames[-1].lineno}: {what or frames[-1].line}" if frames else what


def is_none_unclear(function: Callable[..., object]) -> bool:
    """Whether it accepts by `return True`, and asserts nothing. Its inner functions do not count."""
    nodes = list(ast.iter_child_nodes(ast.parse(inspect.getsource(function)).body[0]))
    for node in nodes:
        if not isinstance(node, ast.FunctionDef):
            nodes.extend(ast.iter_child_nodes(node))
    results = [node.value for node in nodes if isinstance(node, ast.Return)]
    returns_true = any(isinstance(result, ast.Constant) and result.value is True for result in results)
    return returns_true and not any(isinstance(node, ast.Assert) for node in nodes)


def conclude(verdict: object, function: Callable[..., object]) -> NoReturn:
    if isinstance(verdict, tuple) and verdict:
        end(ACCEPTED if verdict[0] else REJECTED, f"it returns {verdict!r}")
    if isinstance(verdict, str):
        end(REJECTED if verdict else ACCEPTED, verdict)
    if verdict is None and is_none_unclear(function):
        end(BROKEN, "it returns True in one place, and nothing here: end it with `return True` or `return False`")
    end(ACCEPTED if verdict is None or verdict else REJECTED, f"it returns {verdict!r}")


def call(function: Callable[..., object]) -> NoReturn:
    values: dict[str, Any] = json.load(sys.stdin)
    for name in values.pop("outputs as text"):
        values[name] = Output(values[name])
    parameters = inspect.signature(function).parameters
    for name, parameter in parameters.items():
        if name not in values and parameter.default is parameter.empty:
            end(BROKEN, f"`{name}` is none of the names that this input has: {', '.join(values)}")
    try:
        verdict = function(**{name: values[name] for name in parameters if name in values})
    except AssertionError as error:
        end(REJECTED, describe(error, function))
    except MalformedError as error:
        end(MALFORMED, describe(error, function))
    except Exception as error:  # noqa: BLE001 - each has its status
        end(STUMBLED if isinstance(error, STUMBLES) else BROKEN, describe(error, function))
    conclude(verdict, function)
