"""Calls a function submission on each case from stdin, and writes each result as a line of JSON to descriptor 3.

Types are named as in problem.toml. To add one, give it a row in DECODERS and in ENCODERS.
"""

from __future__ import annotations

import json
import sys

import launch

TYPE_CHECKING = False  # Importing `typing` would slow every run.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

RESULTS_DESCRIPTOR = 3
# Room for a million frames, and still an error that names recursion before they fill 256 MiB.
RECURSION_LIMIT = 1_010_000
# Only a tree that has listed this many places is searched for a cycle, so most results never pay for the search.
SUSPICIOUS_TREE_SIZE = 250_000
SIGNS_OF_A_DRIVER = ("input(", "stdin", "open(0", "unittest.main(")


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val = val
        self.left = left
        self.right = right


class FlawError(Exception):
    """The result is no value of its type, as when it has no end. The message stands in for it."""


# The preloaded names that could not be imported, each with its package.
unavailable: dict[str, str] = {}

# The submission's own node classes, if it has any, replace these.
submission = type(sys)("submission")
vars(submission).update(ListNode=ListNode, TreeNode=TreeNode, _unavailable=unavailable)


def maker(node_class: Any) -> Callable[[int], Any]:
    """Makes a node from its value, with None for each link that the constructor has no default for."""
    constructor = node_class.__init__
    if not hasattr(constructor, "__code__"):
        return node_class  # type: ignore[no-any-return]
    links = [None] * (constructor.__code__.co_argcount - len(constructor.__defaults__ or ()) - 2)
    return (lambda value: node_class(value, *links)) if links else node_class


def decode_list(values: list[int]) -> object:
    head, make = None, maker(submission.ListNode)
    for value in reversed(values):
        node = make(value)
        node.next, head = head, node
    return head


def encode_list(head: Any) -> object:
    values: list[object] = []
    landmark = None
    while head is not None:
        if not hasattr(head, "next"):
            return f"<{type(head).__name__}, not a ListNode>"
        if head is landmark:
            raise FlawError("<list with a cycle>")
        if len(values) & (len(values) - 1) == 0:
            landmark = head
        values.append(head.val)
        head = head.next
    return values


def decode_tree(values: list[int | None]) -> object:
    make = maker(submission.TreeNode)
    nodes = [None if value is None else make(value) for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        if node is not None:
            node.left, node.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None


def has_cycle(root: Any) -> bool:
    """Whether a node is its own descendant. Two parents may share a subtree."""
    path, pending = set[int](), [(root, True)]
    while pending:
        node, entering = pending.pop()
        if not entering:
            path.remove(id(node))
        elif id(node) in path:
            return True
        elif hasattr(node, "left"):
            path.add(id(node))
            pending += (node, False), (node.left, True), (node.right, True)
    return False


def encode_tree(root: Any) -> object:
    nodes = [root]
    for index, node in enumerate(nodes):
        if index == SUSPICIOUS_TREE_SIZE and has_cycle(root):
            raise FlawError("<tree with a cycle>")
        if node is not None:
            if not hasattr(node, "left"):
                return f"<{type(node).__name__}, not a TreeNode>"
            nodes += node.left, node.right
    while nodes and nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def encode_bool(value: object) -> object:
    return bool(value) if isinstance(value, int) and value in (0, 1) else value


def encode_number(value: object) -> object:
    return int(value) if isinstance(value, bool) else value


DECODERS: dict[str, Callable[[Any], object]] = {"ListNode": decode_list, "TreeNode": decode_tree}
ENCODERS: dict[str, Callable[[Any], object]] = {
    "void": lambda _: None,
    "int": encode_number,
    "long": encode_number,
    "bool": encode_bool,
    "ListNode": encode_list,
    "TreeNode": encode_tree,
}


def decode(kind: str, value: Any) -> object:
    if kind.rstrip("[]") not in DECODERS:
        return value
    return [decode(kind[:-2], item) for item in value] if kind.endswith("[]") else DECODERS[kind](value)


def encode(kind: str, value: Any) -> object:
    """A copy of the value in JSON's types, as far as it has the type asked for."""
    if not kind.endswith("[]"):
        return ENCODERS[kind](value) if kind in ENCODERS else value
    if isinstance(value, (str, dict)) or not hasattr(value, "__iter__"):
        return value
    element, items = kind[:-2], list(value)
    if element in ("int", "long", "double", "string", "char") and bool not in set(map(type, items)):
        return items
    return [encode(element, item) for item in items]


def encode_foreign(value: Any) -> object:
    """What JSON cannot hold: a number of NumPy or `decimal`, or something of the wrong type."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return float(value) if hasattr(value, "__float__") else repr(value)


def decode_all(kinds: list[str], values: list[object]) -> list[object]:
    return [decode(kind, value) for kind, value in zip(kinds, values)]


def call_method(calls: dict[str, Any], arguments: list[object]) -> object:
    holder = getattr(submission, calls["class"])() if calls["class"] else submission
    return getattr(holder, calls["methods"][0]["name"])(*arguments)


def call_function(calls: dict[str, Any], values: list[object]) -> object:
    (method,) = calls["methods"]
    arguments = decode_all(method["params"], values)
    result = call_method(calls, arguments)
    if calls["in_place"] is None:
        return encode(method["returns"], result)
    return encode(method["params"][calls["in_place"]], arguments[calls["in_place"]])


def call_class(calls: dict[str, Any], values: list[Any]) -> object:
    names, arguments = values
    methods = {method["asked"]: method for method in calls["methods"]}
    instance = getattr(submission, calls["class"])(*decode_all(calls["constructor"], arguments[0]))
    results: list[object] = [None]
    for name, given in zip(names[1:], arguments[1:]):
        method = methods[name]
        result = getattr(instance, method["name"])(*decode_all(method["params"], given))
        results.append(encode(method["returns"], result))
    return results


def load(target: str) -> None:
    """Runs the top-level code. A leftover driver finds no input, and may fail or exit once `target` is defined."""
    preloaded = vars(submission).get(target)
    try:
        launch.execute("submission.py", vars(submission))
    except (Exception, SystemExit) as failure:
        source = launch.read("submission.py").replace(" ", "")
        if vars(submission).get(target) is preloaded or not any(sign in source for sign in SIGNS_OF_A_DRIVER):
            raise
        print(f"the top-level code ended with {failure!r}", file=sys.__stderr__)


def name_missing_package(failure: NameError) -> None:
    for name, package in unavailable.items():
        if repr(name) in str(failure):
            failure.args = (f"{failure}; install `{package}`, or add it to [libraries.python] in judge.toml",)


def main() -> None:
    calls = json.loads(launch.read("calls.json"))
    is_class = calls["constructor"] is not None
    call, width = (call_class, 2) if is_class else (call_function, len(calls["methods"][0]["params"]))
    if calls["staging"]:
        shapes: dict[str, Any] = {"__name__": "shapes"}
        sys.modules["harness"] = sys.modules[__name__]
        launch.execute("shapes.py", shapes)
        shapes["offer_node"](calls["staging"]["node"])
        call, width = shapes["call_function"], len(calls["staging"]["values"])
    lines = sys.stdin.buffer.readlines()
    cases = [lines[start : start + width] for start in range(0, len(lines), width)] if width else [[]]

    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.modules["submission"] = submission
    launch.execute("imports.py", vars(submission))
    load(calls["class"] or calls["methods"][0]["name"])

    with open(RESULTS_DESCRIPTOR, "w", encoding="utf-8", errors="backslashreplace") as results:
        for case in cases:
            try:
                result = call(calls, [json.loads(line) for line in case])
                line = json.dumps(result, separators=(",", ":"), ensure_ascii=False, default=encode_foreign)
            except FlawError as flaw:
                line = str(flaw)
            print(line, file=results, flush=True)
    launch.halt(0)


if __name__ == "__main__":
    try:
        main()
    except NameError as failure:
        name_missing_package(failure)
        raise
