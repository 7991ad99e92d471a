"""The plugin that has pytest list or run the tests that the judge asks for, and reports on each."""

from __future__ import annotations

import gc
import sys
import time
import traceback
from collections.abc import Callable, Generator
from resource import RUSAGE_SELF, getrusage
from typing import Any

import pytest

LONGEST_TEXT = 4000
MOST_FRAMES = 20


class Reporter:
    """With no `wanted` ids, it lists the tests."""

    def __init__(self, tell: Callable[[str, object], None], root: str, plan: dict[str, Any], wanted: list[str]) -> None:
        self.tell, self.root, self.plan, self.wanted = tell, root, plan, wanted
        # Why a file or a class gave no tests, by its id.
        self.broken: dict[str, dict[str, str]] = {}
        self.result: dict[str, Any] = {}
        self.error: BaseException | None = None

    def pytest_exception_interact(self, node: pytest.Item | pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value
            cause = error.__cause__ if isinstance(error, pytest.Collector.CollectError) else None
            self.broken[node.nodeid] = {**self.explain(cause or error), "status": "raised"}
            if isinstance(cause, ModuleNotFoundError) and self.is_asked_by_suite(cause):
                advice = "install it, or add it to [libraries.python]"
                self.tell("broken", f"{node.nodeid} imports `{cause.name}`; {advice}")

    def is_asked_by_suite(self, error: ModuleNotFoundError) -> bool:
        """Whether the missing module is a library that the tests import, and so is no fault of the solution's."""
        files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
        own = [self.tidy(file) for file in files if file.startswith(self.root)]
        is_library = (error.name or "").partition(".")[0] not in self.plan["modules"]
        return is_library and all(file in self.plan["suite"] for file in own)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        gc.freeze()
        gc.enable()
        if self.wanted:
            self.run_tests({item.nodeid: item for item in session.items})
        else:
            for name, fault in self.broken.items():
                self.tell("broken", f"{name} cannot be loaded\n{fault['details']}")
            for item in session.items:
                self.tell("listed", self.describe(item))
        return True

    def run_tests(self, items: dict[str, pytest.Item]) -> None:
        present = [items[name] for name in self.wanted if name in items]
        absent = {"status": "raised", "message": "the test was skipped or lost as its file was loaded"}
        for name in self.wanted:
            if name not in items:
                faults = (fault for place, fault in self.broken.items() if name.startswith(f"{place}::"))
                self.tell("ended", {"id": name, **next(faults, absent)})
        for item, following in zip(present, [*present[1:], None]):
            self.tell("started", item.nodeid)
            self.result, started = {}, time.process_time()
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            if hasattr(getattr(item, "function", None), "__score__"):
                self.result = {"status": "raised", "message": "a test passes or fails; remove its `partial_credit`"}
            usage = {"seconds": time.process_time() - started, "memory_kib": getrusage(RUSAGE_SELF).ru_maxrss}
            self.tell("ended", {"id": item.nodeid, **absent, **self.result, **usage})

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, None, None]:
        yield
        self.error = call.excinfo.value if call.excinfo else None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Hears of each phase of a test, and of each subtest. The first that does not pass decides."""
        if self.result.get("status", "passed") != "passed":
            return
        if report.passed:
            if report.when == "call":
                self.result = {"status": "passed", "message": ""}
        elif report.skipped:
            self.result = {"status": "skipped", "message": "the test was skipped, which earns nothing"}
        else:
            failed = {"status": "failed", "message": str(report.longrepr)}
            self.result = self.explain(self.error) if self.error else failed
            self.result["stdout"] = self.tidy(report.capstdout)
            self.result["details"] = self.tidy(report.capstderr) + self.result.get("details", "")

    def explain(self, error: BaseException) -> dict[str, str]:
        """What went wrong, with only those frames of the traceback that are in the suite or the solution."""
        places = traceback.walk_tb(error.__traceback__)
        own = [(frame, line) for frame, line in places if frame.f_code.co_filename.startswith(self.root)]
        frames = "".join(traceback.StackSummary.extract(iter(own[-MOST_FRAMES:])).format())
        words = "".join(traceback.format_exception_only(type(error), error))
        is_failure = isinstance(error, (AssertionError, pytest.fail.Exception))
        return {
            "status": "failed" if is_failure else "raised",
            "message": self.tidy(words.strip()),
            "details": self.tidy(f"Traceback (most recent call last):\n{frames}{words.splitlines()[0]}\n"),
        }

    def tidy(self, text: str) -> str:
        if len(text) > LONGEST_TEXT:
            text = f"{text[: LONGEST_TEXT // 2]}\n[...]\n{text[-LONGEST_TEXT // 2 :]}"
        return text.replace(f"{self.root}/", "").encode(errors="backslashreplace").decode()

    def describe(self, item: pytest.Item) -> dict[str, object]:
        function = getattr(item, "originalname", item.name)
        parameters = item.name[len(function) :]
        name = item.nodeid[: len(item.nodeid) - len(parameters)]
        definition = name
        for owner in getattr(getattr(item, "cls", None), "__mro__", ()):
            if function in vars(owner):
                file = self.tidy(getattr(sys.modules.get(owner.__module__), "__file__", None) or "")
                definition = "::".join([file, *owner.__qualname__.split("."), function])
                break
        # The decorators of gradescope-utils leave these.
        marks = getattr(getattr(item, "function", None), "__dict__", {})
        return {
            "id": item.nodeid,
            "name": name,
            "parameters": parameters,
            "file": name.partition("::")[0],
            "definition": definition,
            "points": float(marks["__weight__"]) if "__weight__" in marks else None,
            "public": marks["__visibility__"] == "visible" if "__visibility__" in marks else None,
        }
