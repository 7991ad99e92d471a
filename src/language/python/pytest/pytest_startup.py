"""Makes pytest start sooner, which is most of the time that a suite takes, and settles where modules are found.

The interpreter runs with -S. The installed packages are added only when an import needs them.
"""

from __future__ import annotations

import builtins
import gc
import importlib
import site
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

# The standard library probes for these Jython and Windows modules, and they are never installed.
FOREIGN_MODULES = ["org", "nt", "msvcrt", "_winapi", "winreg", "_wmi"]


class Libraries:
    """Finds libraries ahead of the project, so that a solution's own `unittest.py` cannot stand in for the real one."""

    def __init__(self) -> None:
        self.has_site = False
        self.project: list[str] = []
        # The names that the teacher's own files have. Those do come first, as they would without the judge.
        self.own_modules: list[str] = []
        self.folders = sys.path[1:]

    def find_spec(self, name: str, path: object = None, _target: object = None) -> ModuleSpec | None:
        if path is not None or name in self.own_modules or name in FOREIGN_MODULES:
            return None
        spec = PathFinder.find_spec(name, self.folders)
        # Once pytest itself has been found, whatever it misses as it starts is optional.
        if spec or self.has_site or (not self.project and name != "pytest"):
            return spec
        self.has_site, known = True, list(sys.path)
        site.main()
        self.folders += [folder for folder in sys.path if folder not in known and folder not in self.project]
        return PathFinder.find_spec(name, self.folders)


def enter_project(folders: list[str], own_modules: list[str]) -> None:
    LIBRARIES.project, LIBRARIES.own_modules = folders, own_modules
    sys.path[:0] = folders


def leave_project(root: str) -> None:
    """Forgets the modules under this folder, so that their names can be imported from another."""
    for name, module in list(sys.modules.items()):
        facts = getattr(module, "__dict__", {})
        # A namespace package has no file, and its list of folders looks its parent up, which may have gone.
        places = [facts.get("__file__"), *getattr(facts.get("__path__"), "_path", ())]
        if any(str(place).startswith(root) for place in places):
            del sys.modules[name]
    sys.path[:] = [folder for folder in sys.path if not folder.startswith(root)]


def defer_metadata() -> None:
    """pytest imports this slow module to find its plugins, which are off. It is loaded when it is first used."""
    stand_in = ModuleType("importlib.metadata")

    def load(name: str) -> object:
        if sys.modules.get(stand_in.__name__) is stand_in:
            del sys.modules[stand_in.__name__]
        return getattr(importlib.import_module(stand_in.__name__), name)

    vars(stand_in).update(__getattr__=load, __file__=None)
    sys.modules[stand_in.__name__] = vars(importlib)["metadata"] = stand_in


# Starting pytest makes many objects and no garbage. The reporter switches the collector on again.
gc.disable()
defer_metadata()
LIBRARIES = Libraries()
sys.meta_path.insert(sys.meta_path.index(PathFinder), LIBRARIES)
vars(builtins).update(exit=sys.exit, quit=sys.exit)
