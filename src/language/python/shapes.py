"""The types called `Node`, and cases that are linked up before the call. Only problems that have them load this."""

from __future__ import annotations

from harness import DECODERS, ENCODERS, FlawError, call_method, decode_all, encode, maker, submission

TYPE_CHECKING = False  # Importing `typing` would slow every run.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


class NaryNode:
    def __init__(self, val: int = 0, children: list[NaryNode] | None = None) -> None:
        self.val = val
        self.children = [] if children is None else children


class GraphNode:
    def __init__(self, val: int = 0, neighbors: list[GraphNode] | None = None) -> None:
        self.val = val
        self.neighbors = [] if neighbors is None else neighbors


class RandomNode:
    def __init__(self, val: int = 0, next: RandomNode | None = None, random: RandomNode | None = None) -> None:
        self.val = val
        self.next = next
        self.random = random


LINKS: dict[str, Callable[[Any], Iterable[Any]]] = {
    "ListNode": lambda node: (node.next,),
    "TreeNode": lambda node: (node.left, node.right),
    "NaryNode": lambda node: node.children or (),
    "GraphNode": lambda node: node.neighbors or (),
    "RandomNode": lambda node: (node.next, node.random),
}

# The nodes of the input, which a copy may not hold.
originals: list[Any] = []


def value_of(node: Any) -> Any:
    if node is not None and not hasattr(node, "val"):
        raise FlawError(f"<{type(node).__name__}, not a node>")
    return None if node is None else node.val


def reach(kind: str, root: Any) -> list[Any]:
    """The nodes that `root` leads to, nearest first."""
    nodes, pending, seen = [], [root], {id(None)}
    for node in pending:
        if id(node) not in seen:
            value_of(node)
            seen.add(id(node))
            nodes.append(node)
            pending += LINKS[kind](node)
    return nodes


def make(values: Iterable[int]) -> list[Any]:
    originals[:] = map(maker(submission.Node), values)
    return originals


def copied(kind: str, root: Any) -> list[Any]:
    nodes = reach(kind, root)
    if not set(map(id, originals)).isdisjoint(map(id, nodes)):
        raise FlawError("<a node of the input, not a copy>")
    return nodes


def decode_nary(items: list[int | None]) -> object:
    nodes = make(item for item in items if item is not None)
    for node in nodes:
        node.children = []
    parents, children = iter(nodes), iter(nodes[1:])
    for item in items[1:]:
        if item is None:
            family = next(parents).children
        else:
            family.append(next(children))
    return nodes[0] if nodes else None


def encode_nary(root: Any) -> object:
    nodes, items = copied("NaryNode", root), [value_of(root)]
    for node in nodes:
        items += None, *map(value_of, LINKS["NaryNode"](node))
    if len(items) > 2 * max(len(nodes), 1):
        raise FlawError("<a child that is null or has two parents>")
    while items and items[-1] is None:
        items.pop()
    return items


def decode_graph(rows: list[list[int]]) -> object:
    nodes = make(range(1, len(rows) + 1))
    for node, row in zip(nodes, rows):
        node.neighbors = [nodes[number - 1] for number in row]
    return nodes[0] if nodes else None


def encode_graph(first: Any) -> object:
    nodes = copied("GraphNode", first)
    by_value, numbers = {node.val: node for node in nodes}, range(1, len(nodes) + 1)
    if by_value.keys() != set(numbers) or by_value.get(1) is not first:
        raise FlawError("<not node 1 of a graph of 1 to n>")
    return [sorted(value_of(other) or 0 for other in LINKS["GraphNode"](by_value[number])) for number in numbers]


def decode_random(pairs: list[list[Any]]) -> object:
    nodes = make(value for value, _ in pairs)
    for node, following, (_, place) in zip(nodes, [*nodes[1:], None], pairs):
        node.next, node.random = following, None if place is None else nodes[place]
    return nodes[0] if nodes else None


def encode_random(head: Any) -> object:
    reachable, nodes = copied("RandomNode", head), reach("ListNode", head)
    if nodes and nodes[-1].next is not None:
        raise FlawError("<list with a cycle>")
    if len(reachable) > len(nodes):
        raise FlawError("<a random pointer that leaves the list>")
    places = {id(node): place for place, node in enumerate(nodes)}
    return [[node.val, places.get(id(node.random))] for node in nodes]


def link_up(link: dict[str, Any], values: list[Any], nodes: dict[int, list[Any]]) -> None:
    if link["kind"] == "find":
        values[link["value"]] = next(node for node in nodes[link["within"]] if node.val == values[link["value"]])
    elif link["kind"] == "cycle":
        if values[link["position"]] >= 0:
            nodes[link["list"]][-1].next = nodes[link["list"]][values[link["position"]]]
    else:
        junction = [*nodes[link["list"]], None][values[link["skip"]]]
        if values[link["other_skip"]]:
            nodes[link["other"]][values[link["other_skip"]] - 1].next = junction
        else:
            values[link["other"]] = junction


def prefix(kind: str, items: list[object], length: object) -> object:
    if not isinstance(length, int) or not 0 <= length <= len(items):
        raise FlawError(f"<length {length!r}, in an array of {len(items)}>")
    return encode(kind, items[:length])


def place_of(node: object, nodes: list[Any]) -> int:
    for place, other in enumerate(nodes):
        if other is node:
            return place
    raise FlawError("<some other node>")


def call_function(calls: dict[str, Any], lines: list[object]) -> object:
    staging = calls["staging"]
    kinds, answer = staging["values"], staging["answer"]
    values: list[Any] = decode_all(kinds, lines)
    nodes = {index: reach(kind, values[index]) for index, kind in enumerate(kinds) if kind in ("ListNode", "TreeNode")}
    for link in staging["links"]:
        link_up(link, values, nodes)
    result = call_method(calls, [values[index] for index in staging["passed"]])
    if answer["kind"] == "returned":
        return encode(calls["methods"][0]["returns"], result)
    if answer["kind"] == "in_place":
        return encode(kinds[answer["value"]], values[answer["value"]])
    if answer["kind"] == "prefix":
        return prefix(kinds[answer["value"]], values[answer["value"]], result)
    if result is not None and answer["kind"] == "node_index":
        return place_of(result, nodes[answer["list"]])
    if result is not None and answer["kind"] == "junction":
        place_of(result, nodes[answer["list"]][values[answer["skip"]] :][:1])
    return value_of(result)


def offer_node(kind: str | None) -> None:
    for node in NaryNode, GraphNode, RandomNode:
        if node.__name__ == kind:
            node.__name__ = node.__qualname__ = "Node"
            vars(submission).update(Node=node)


DECODERS.update(NaryNode=decode_nary, GraphNode=decode_graph, RandomNode=decode_random)
ENCODERS.update(NaryNode=encode_nary, GraphNode=encode_graph, RandomNode=encode_random)
