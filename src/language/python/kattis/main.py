"""Starts the harness on a judge that knows only stdin and stdout, with whichever Python file was submitted."""

from __future__ import annotations

import os
import sys
from importlib import import_module

TYPE_CHECKING = False  # Importing `typing` would slow every run.
if TYPE_CHECKING:
    from typing import Any

FOLDER = os.path.dirname(os.path.abspath(__file__))
# A judge may keep its own scripts in the folder too.
JUDGES_OWN = ("launch.py", "build.py")
NOT_SUBMITTED = ("main.py", "__main__.py", os.path.basename(__file__))
# PyPy reserves over a KiB of address space for each frame that it allows.
PYPY_RECURSION_LIMIT = 120_000


def text_of(name: str) -> str:
    with open(os.path.join(FOLDER, name), encoding="utf-8-sig") as file:
        return file.read()


def loosely(name: str) -> str:
    """`stone_game_ix` stands for `stoneGameIX`. A leading underscore marks a helper."""
    return name[:1].lower() + name[1:].replace("_", "").lower()


def submitted() -> str:
    """Of several files, the first that names what is called."""
    names = [name for name in sorted(os.listdir(FOLDER)) if name.endswith((".py", ".py3"))]
    names = [name for name in names if name not in NOT_SUBMITTED and not name.startswith("judge_")]
    if not names:
        sys.exit("submit a file called solution.py")
    wanted = loosely(CALLS["methods"][0]["name"] if CALLS["constructor"] is None else CALLS["class"])
    return min(names, key=lambda name: (name in JUDGES_OWN, wanted not in loosely(text_of(name))))


def read(name: str) -> str:
    return text_of(submitted() if name == "submission.py" else f"judge_{name}")


def adopt(namespace: dict[str, Any]) -> None:
    """Lets the harness reach a function that stands in no class, or a method that is spelled another way."""
    holder = namespace.get(CALLS["class"]) or type(CALLS["class"], (), {})
    for name in (method["name"] for method in CALLS["methods"]):
        own = [getattr(holder, other) for other in dir(holder) if loosely(other) == loosely(name)]
        bare = [value for other, value in namespace.items() if loosely(other) == loosely(name) and callable(value)]
        if not hasattr(holder, name) and (own or bare):
            setattr(holder, name, own[0] if own else staticmethod(namespace.get(name, bare[-1])))
            namespace[CALLS["class"]] = holder


def execute(name: str, namespace: dict[str, Any]) -> None:
    """Runs a file of the harness's build from its source, since nothing was built."""
    if name == "imports.py":
        code = compile(read("submission.py"), submitted(), "exec", dont_inherit=True)
        exec(import_module("judge_preloads").imports_for(code), namespace)
        return
    try:
        exec(compile(read(name), name, "exec", dont_inherit=True), namespace)
    finally:
        if name == "submission.py":
            adopt(namespace)


# Results get the real stdout, and the submission's prints go to stderr.
os.dup2(1, 3)
os.dup2(2, 1)
sys.path.insert(0, FOLDER)
CALLS = import_module("json").loads(read("calls.json"))
sys.modules["launch"] = import_module("judge_launch")
vars(sys.modules["launch"]).update(read=read, execute=execute)
harness = import_module("judge_harness")
if sys.implementation.name == "pypy":
    vars(harness).update(RECURSION_LIMIT=PYPY_RECURSION_LIMIT)
harness.main()
