"""The expressions and ranges in a description's bounds."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class InvalidError(Exception):
    """The text is not an input of the problem."""


class Scope(NamedTuple):
    """The values that an expression can name."""

    own: Sequence[Any] = ()
    constructor: Sequence[Any] = ()
    position: int = 0
    row: Sequence[Any] = ()


def require(holds: object, fault: str) -> None:
    if not holds:
        raise InvalidError(fault)


def divide(left: Any, right: Any) -> Any:
    if right == 0:
        return 0
    return (left - left % abs(right)) // right if type(left) is type(right) is int else left / right


def remainder(left: Any, right: Any) -> Any:
    if right == 0:
        return 0
    return left % abs(right) if type(left) is type(right) is int else math.fmod(left, right)


def power(left: Any, right: Any) -> Any:
    if type(left) is type(right) is int and right >= 0:
        return max(-(2**127), min(2**127 - 1, left ** min(right, 128 + right % 2)))
    product = math.prod([float(left)] * min(abs(math.floor(right)), 1100), start=1.0)
    return product if right >= 0 else 1 / product if product else math.inf


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "Add": operator.add,
    "Subtract": operator.sub,
    "Multiply": operator.mul,
    "Divide": divide,
    "Remainder": remainder,
    "Power": power,
    "Min": min,
    "Max": max,
    "JustBelow": lambda left, _: math.nextafter(left, -math.inf),
}
FOLDS: dict[str, Callable[[list[Any]], Any]] = {"Add": sum, "Min": min, "Max": max}


def leaves_of(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [leaf for item in value for leaf in leaves_of(item)]
    return [] if value is None else [value]


def length_at(value: Any, level: int) -> int:
    """The length of the first list that lies inside `level` others."""
    for _ in range(level):
        value = value[0] if value else []
    return len(value)


def bind(expression: Any, scope: Scope) -> Any:
    """Works out all that is the same for every element of an array, so that it is not done once for each."""
    if expression is None or expression == "Index" or "Column" in expression:
        return expression
    if "Binary" not in expression:
        return {"Number": evaluate(expression, scope)}
    name, sides = expression["Binary"]
    bound = {"Binary": [name, [bind(side, scope) for side in sides]]}
    return {"Number": evaluate(bound, scope)} if all("Number" in side for side in bound["Binary"][1]) else bound


def evaluate(expression: Any, scope: Scope) -> Any:
    if expression == "Index":
        return scope.position
    ((kind, parts),) = expression.items()

    def find(slot: dict[str, int]) -> Any:
        return scope.own[slot["Own"]] if "Own" in slot else scope.constructor[slot["Constructor"]]

    if kind == "Number":
        return parts
    if kind == "Value":
        return find(parts)
    if kind == "Len":
        return length_at(find(parts[0]), parts[1])
    if kind == "Fold":
        return FOLDS[parts[0]](leaves_of(find(parts[1])) or [0])
    if kind == "Column":
        return scope.row[parts] if parts < len(scope.row) else 0
    return OPERATORS[parts[0]](*(evaluate(side, scope) for side in parts[1]))


def check_within(what: str, number: Any, limits: dict[str, Any], scope: Scope) -> None:
    for end, is_past, words in (("low", operator.lt, "at least"), ("high", operator.gt, "at most")):
        if limits[end] is not None and is_past(number, limit := evaluate(limits[end], scope)):
            raise InvalidError(f"{what} is {number}, but must be {words} {limit}")
