"""Works out, while building, which of LeetCode's preloaded names a submission uses, so that runs import no others."""

from __future__ import annotations

import builtins
import dis
from importlib import import_module
from types import CodeType

# Every public name of these is preloaded. The first to have a name gives it, and no builtin is ever replaced.
OPENED = (
    *("collections", "functools", "itertools", "heapq", "bisect", "math", "operator", "string", "typing"),
    *("random", "copy", "re", "statistics", "datetime", "io", "sys", "json"),
)
# These are preloaded under their own names, so `bisect` and `random` are the modules.
MODULES = (*OPENED, "array", "dataclasses", "decimal", "fractions", "queue", "time", "sortedcontainers")
SINGLE_NAMES = {
    "Decimal": "decimal",
    "Fraction": "fractions",
    "dataclass": "dataclasses",
    "SortedDict": "sortedcontainers",
    "SortedList": "sortedcontainers",
    "SortedSet": "sortedcontainers",
}


def global_names(code: CodeType) -> set[str]:
    """The global names that the code, or any function in it, reads."""
    loads = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
    names = {step.argval for step in dis.get_instructions(code) if step.opname in loads}
    return names.union(*(global_names(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def import_of(name: str) -> str | None:
    if name in MODULES:
        return f"import {name}"
    if name in SINGLE_NAMES:
        return f"from {SINGLE_NAMES[name]} import {name}"
    for source in OPENED:
        module = import_module(source)
        if name in getattr(module, "__all__", vars(module)):
            return f"from {source} import {name}"
    return None


def imports_for(code: CodeType) -> str:
    """Source code that imports what `code` needs. A package that is not installed leaves its names undefined.

    The harness gives that code a dict, `_unavailable`, in which it lists those names with their packages.
    """
    wanted = global_names(code) - {*vars(builtins), "exit", "quit", "ListNode", "TreeNode", "Node", "Solution"}
    imports = {name: import_of(name) for name in sorted(wanted) if not name.startswith("_")}
    template = "try: {}\nexcept ImportError as error: _unavailable[{!r}] = error.name\n"
    return "".join(template.format(line, name) for name, line in imports.items() if line)
