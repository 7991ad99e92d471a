"""Reads the case of a function or a class. A harness checks nothing, so the text must be just as it expects."""

from __future__ import annotations

import json
import math
import re
from typing import Any

from bounds import Record, element_of
from expressions import require

BITS = {"Int": 31, "Long": 63}
# The only escapes that a harness reads.
STRING = re.compile(r'"(?:[^"\\]|\\["\\bfnrt]|\\u00[01][0-9a-f])*"')


def codes_of(text: str) -> list[int]:
    return list(map(ord, text))


def in_order(levels: list[Any]) -> list[int]:
    """A binary tree's values from left to right."""
    first_child, present = [], 0
    for index, value in enumerate(levels):
        require(index <= 2 * present, "a tree has a node under a null parent")
        first_child.append(2 * present + 1)
        present += value is not None
    values: list[int] = []
    ancestors, place = [], 0
    while True:
        if place < len(levels) and levels[place] is not None:
            ancestors.append(place)
            place = first_child[place]
        elif ancestors:
            place = ancestors.pop()
            values.append(decode("Int", levels[place]))
            place = first_child[place] + 1
        else:
            return values


def check_nodes(kind: str, items: list[Any]) -> None:
    if kind == "NaryNode":
        require(items[1:2] in ([], [None]), "the root must be followed by null")
        parents = 0
        for item in items:
            parents += -1 if item is None else len([decode("Int", item)])
            require(parents >= 0, "a tree has children with no parent")
    elif kind == "GraphNode":
        rows = decode({"Array": {"Array": "Int"}}, items)
        require(all(1 <= node <= len(rows) for row in rows for node in row), "a neighbor is not a node")
        reached, pending = {1}, rows[:1]
        for row in pending:
            pending += [rows[node - 1] for node in set(row) - reached]
            reached.update(row)
        require(len(reached) >= len(rows), "a node cannot be reached from node 1")
    else:
        for node in items:
            require(isinstance(node, list) and len(node) == 2, "a node is a value and an index or null")
            decode("Int", node[0])
            require(node[1] is None or 0 <= decode("Int", node[1]) < len(items), "an index is outside the list")


def decode(kind: Any, value: Any) -> Any:
    if isinstance(kind, str) and kind in BITS:
        require(type(value) is int and -(1 << BITS[kind]) <= value < 1 << BITS[kind], "an integer is not valid")
    elif kind == "Double":
        require(type(value) in (int, float) and math.isfinite(value), "a double is not valid")
        return float(value)
    elif kind == "Bool":
        require(type(value) is bool, "a bool is not valid")
        return int(value)
    elif kind in ("Char", "String"):
        require(type(value) is str and (kind == "String" or len(value.encode()) == 1), "a text is not valid")
        return codes_of(value) if kind == "String" else ord(value)
    else:
        require(type(value) is list, "an array is missing")
        if element := element_of(kind) or (kind == "ListNode" and "Int"):
            return [decode(element, item) for item in value]
        require(value[-1:] != [None], "a tree ends with null")
        if kind == "TreeNode":
            return in_order(value)
        check_nodes(kind, value)
    return value


def check_link(link: dict[str, Any], staging: dict[str, Any], values: list[Any]) -> None:
    part = {key: values[index] for key, index in link.items() if key != "kind"}
    if link["kind"] == "cycle":
        require(-1 <= part["position"] < len(part["list"]), "the cycle's position is outside its list")
    elif link["kind"] == "find":
        require(part["within"].count(part["value"]) == 1, "a value is not in exactly one node")
        is_hidden = staging["values"][link["within"]]["ty"] == "ListNode" and link["within"] not in staging["passed"]
        require(not is_hidden or part["within"][-1] != part["value"], "the last node cannot be given")
    else:
        fits = 0 <= part["skip"] <= len(part["list"]) and 0 <= part["other_skip"] <= len(part["other"])
        require(fits and part["list"][part["skip"] :] == part["other"][part["other_skip"] :], "the tails differ")


def read_calls(description: dict[str, Any], text: str) -> list[Record]:
    forms, signature = description["forms"], description["format"]["Json"]
    require(re.fullmatch(r"[-+.,\[\]\w\n]*", STRING.sub("", text)), "the JSON is not compact")
    *lines, rest = text.split("\n")
    require(not rest, "the last line has no end")
    values = [json.loads(line) for line in lines]

    def record(form: int, arguments: Any) -> Record:
        fields = forms[form]["fields"]
        require(type(arguments) is list and len(arguments) == len(fields), f"{len(fields)} values are expected")
        return form, [decode(field["ty"], value) for field, value in zip(fields, arguments)]

    if "Function" in signature:
        only, staging = record(0, values), signature["Function"]["staging"]
        for link in staging["links"]:
            check_link(link, staging, values)
        return [only]
    is_paired = [type(value) for value in values] == [list, list] and len(values[0]) == len(values[1])
    require(is_paired and values[0][:1] == [signature["Class"]["name"]], "a case is the calls, then their arguments")
    methods = {form["name"]: index for index, form in enumerate(forms) if index}
    require(all(type(name) is str and name in methods for name in values[0][1:]), "the class has no such method")
    return [record(methods[name] if index else 0, given) for index, (name, given) in enumerate(zip(*values))]
