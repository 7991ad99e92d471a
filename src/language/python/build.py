"""Compiles Python files to bytecode without running them, and reports the first syntax error."""

from __future__ import annotations

import marshal
import sys
from importlib.util import MAGIC_NUMBER

# What follows the magic number in a .pyc file: flags, and a stamp of the source that nothing here reads.
REST_OF_HEADER = bytes(12)


def compile_file(path: str) -> None:
    with open(path, encoding="utf-8") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    with open(path + "c", "wb") as bytecode:
        bytecode.write(MAGIC_NUMBER + REST_OF_HEADER + marshal.dumps(code))


def main() -> None:
    try:
        for path in sys.argv[1:]:
            compile_file(path)
    except (SyntaxError, ValueError, RecursionError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)


main()
