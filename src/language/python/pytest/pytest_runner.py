"""Does a task of the judge's with pytest.

The first argument is the folder of the build. The protocol is described in `language/unit_tests/protocol.rs`.
"""

from __future__ import annotations

# This comes first, since it prepares for the other imports.
import pytest_startup

# isort: split

import gc
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import BinaryIO

import pytest
from pytest_reporter import Reporter

REPORTS = 3

# They would write files, or serve only a person at a terminal.
UNUSED_PLUGINS = "cacheprovider stepwise faulthandler junitxml pastebin doctest unraisableexception setuponly setupplan"


class Connection:
    """Stdin and the descriptor for reports, both moved out of the tests' way."""

    def __init__(self) -> None:
        self.output, self.input = os.dup(REPORTS), open(os.dup(0), "rb")  # noqa: SIM115
        empty, end = os.pipe()
        os.dup2(empty, 0)
        for descriptor in REPORTS, empty, end:
            os.close(descriptor)
        (self.token, *self.wanted), has_sequel = read_lines(self.input)
        if not has_sequel:
            self.input.close()

    def tell(self, kind: str, content: object) -> None:
        line = f"\n{self.token} {json.dumps({kind: content})}\n".encode()
        while line:
            line = line[os.write(self.output, line) :]


class Unchanged:
    """A plugin that gives up if loading the solution has changed a folder that should be read-only."""

    def __init__(self, root: str) -> None:
        self.root, self.files = root, files_under(root)

    def pytest_collection_finish(self) -> None:
        if files_under(self.root) != self.files:
            os._exit(1)


def read_lines(stream: BinaryIO) -> tuple[list[str], bool]:
    """The lines up to the end or to an empty line, and whether it was the latter."""
    lines: list[str] = []
    while line := stream.readline().decode():
        if line == "\n":
            return lines, True
        lines.append(line[:-1])
    return lines, False


def files_under(root: str) -> dict[str, bytes]:
    return {str(path.relative_to(root)): path.read_bytes() for path in Path(root).rglob("*") if path.is_file()}


def run_pytest(judge: Connection, root: str, wanted: list[str], *plugins: object) -> int:
    plan = json.loads(Path(root, "judge_suite.json").read_bytes())
    files = dict.fromkeys(name.partition("::")[0] for name in wanted) or plan["tests"]
    if not files:
        return 0
    pytest_startup.enter_project([root, f"{root}/{plan['home']}"], plan["modules"])
    arguments = ["-c", f"{root}/{plan['settings']}" if plan["settings"] else os.devnull]
    arguments += [f"--rootdir={root}", f"--confcutdir={root}", "--capture=sys", "--tb=no", "--maxfail=0", "-qq"]
    arguments += ["--no-summary", *(f"-pno:{name}" for name in UNUSED_PLUGINS.split())]
    arguments += [f"{root}/{name}" for name in files]
    status = pytest.main(arguments, [Reporter(judge.tell, root, plan, wanted), *plugins])
    # What the tests got is in the reports.
    return 0 if status in (pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED) else status


def run_sequel(judge: Connection, root: str) -> int:
    """Runs more tests in a changed copy of the build, with the suite and the solution loaded afresh."""
    judge.tell("ready", None)
    gc.disable()
    sequel = json.load(judge.input)
    copy = tempfile.mkdtemp()
    changes = {name: text.encode() for name, text in sequel["files"].items()}
    for name, content in {**files_under(root), **changes}.items():
        Path(copy, name).parent.mkdir(parents=True, exist_ok=True)
        Path(copy, name).write_bytes(content)
    pytest_startup.leave_project(root)
    os.chdir(copy)
    return run_pytest(judge, copy, sequel["tests"], Unchanged(copy))


def main() -> None:
    root = sys.argv[1]
    del sys.argv[1:]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    judge = Connection()
    status = run_pytest(judge, root, judge.wanted)
    if status == 0 and not judge.input.closed:
        status = run_sequel(judge, root)
    # Tidying up takes time, and a thread that the solution has left running would never let it end.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
