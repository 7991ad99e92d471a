"""Checks an input against a description's bounds. A value is a tree of lists, and a character is its code."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from typing import Any

from expressions import Scope, bind, check_within, evaluate, length_at, require

# Which of the description's forms the values fill, and the values.
Record = tuple[int, list[Any]]


def element_of(kind: Any) -> Any:
    """The type of an array's elements, or None if this type is no array."""
    return kind["Array"] if isinstance(kind, dict) else None


def dimensions(kind: Any) -> int:
    return 1 + dimensions(element_of(kind)) if element_of(kind) else 0


def check_graph(name: str, graph: dict[str, Any], rows: list[list[int]], nodes: int) -> None:
    edges = [(row[0], row[1]) for row in rows]
    leaders: dict[int, int] = {}

    def leader(node: int) -> int:
        while node in leaders:
            leaders[node] = leaders.get(leaders[node], leaders[node])
            node = leaders[node]
        return node

    for start, end in edges:
        if (first := leader(start)) != (second := leader(end)):
            leaders[first] = second
    if graph["simple"]:
        require(all(start != end for start, end in edges), f"{name} has a loop")
        keys = set(edges) if graph["directed"] else set(map(frozenset, edges))
        require(len(keys) == len(edges), f"{name} repeats an edge")
    if graph["tree"] or (graph["acyclic"] and not graph["directed"]):
        require(len(leaders) == len(edges), f"{name} has a cycle")
    require(not graph["connected"] or len(leaders) + 1 >= nodes, f"{name} is not connected")
    if graph["directed"] and graph["acyclic"]:
        incoming = Counter(end for _, end in edges)
        targets = defaultdict(list)
        for start, end in edges:
            targets[start].append(end)
        free = [node for node in targets if not incoming[node]]
        is_rooted = not graph["tree"] or not edges or free == [graph["base"]]
        require(is_rooted, f"{name} has an edge that does not point away from node {graph['base']}")
        for node in free:
            for target in targets[node]:
                incoming[target] -= 1
                free += [] if incoming[target] else [target]
        require(not any(incoming.values()), f"{name} has a directed cycle")


def key_of(value: Any) -> Any:
    return tuple(map(key_of, value)) if isinstance(value, list) else value


def check_order(name: str, order: dict[str, bool], items: list[Any]) -> None:
    require(not order["sorted"] or items == sorted(items, reverse=order["descending"]), f"{name} must be sorted")
    require(not order["distinct"] or len(set(map(key_of, items))) == len(items), f"{name} must be distinct")


def check_field(field: dict[str, Any], whole: Any, scope: Scope) -> None:
    def bound(limits: dict[str, Any]) -> dict[str, Any]:
        return {end: bind(expression, scope) for end, expression in limits.items()}

    name, base, lens = f"`{field['name']}`", field["permutation"], [bound(limits) for limits in field["lens"]]
    ranges = [bound(limits) for limits in field["columns"] or [field["range"]]]
    if base is not None:
        for index, leaf in enumerate(whole):
            check_within(f"a value of {name}", leaf, ranges[0], Scope(position=index, row=whole))
        ranges = [{"low": {"Number": base}, "high": {"Number": base + len(whole) - 1}}]
    is_uniform = not field["columns"] and all(end is None or "Number" in end for end in ranges[0].values())
    choices = field["choices"] and set(map(key_of, field["choices"]))

    def check_leaves(leaves: list[Any], position: int) -> int:
        require(not choices or choices.issuperset(map(key_of, leaves)), f"{name} holds a value that is not allowed")
        # A string that is one of a few, and a node of the rarer shapes, have no range.
        numbers = [leaf for leaf in leaves if isinstance(leaf, (int, float))]
        for index, leaf in enumerate([min(numbers), max(numbers)] if is_uniform and numbers else numbers):
            is_row = bool(field["columns"])
            place = Scope(position=position if is_row else index, row=leaves)
            check_within(f"a value of {name}", leaf, ranges[index if is_row else 0], place)
        return len(leaves)

    def check_list(items: list[Any], level: int, position: int) -> int:
        check_within(f"the length of {name}{'[]' * level}", len(items), lens[level], scope)
        if field["shape"] != "ragged" and 0 < level < max(2, dimensions(field["ty"])):
            model = length_at(whole, 0 if field["shape"] == "square" else level)
            require(len(items) == model, f"{name} has a row of length {len(items)}, which must be {model}")
        if level < len(field["orders"]):
            check_order(name, field["orders"][level], items)
        if level + 1 == len(lens):
            return check_leaves(items, position)
        return sum(check_list(item, level + 1, index) for index, item in enumerate(items))

    cells = check_list(whole, 0, 0) if lens else check_leaves([whole], 0)
    check_within(f"the number of cells in {name}", cells, field["cells"], scope)
    if graph := field["graph"]:
        check_graph(name, graph, whole, math.floor(evaluate(graph["nodes"], scope)))


def check(description: dict[str, Any], records: list[Record], repeats: int) -> None:
    if description["repeats"]:
        check_within("the number of cases or calls", repeats, description["repeats"], Scope())
    scopes = [Scope(values, records[0][1]) for _, values in records]
    for (which, values), scope in zip(records, scopes):
        form = description["forms"][which]
        for index in form["order"]:
            check_field(form["fields"][index], values[index], scope)
        for condition in form["conditions"]:
            left, right = evaluate(condition["left"], scope), evaluate(condition["right"], scope)
            require((left > right) - (left < right) in condition["allowed"], f"`{condition['text']}` does not hold")
    for total in description["totals"]:
        amount = sum(evaluate(total["term"], scope) for scope in scopes)
        check_within(f"the total of `{total['text']}`", amount, total["range"], Scope())
