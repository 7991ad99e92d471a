"""Compiles Python files to bytecode without running them, and reports the first syntax error."""

from __future__ import annotations

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from types import CodeType

# What follows the magic number in a .pyc file: flags, and a stamp of the source that nothing here reads.
REST_OF_HEADER = bytes(12)


def compile_to_file(source: str | bytes, path: str) -> CodeType:
    code = compile(source, path, "exec", dont_inherit=True)
    with open(path + "c", "wb") as bytecode:
        bytecode.write(MAGIC_NUMBER + REST_OF_HEADER + marshal.dumps(code))
    return code


def compile_file(path: str) -> CodeType:
    """The encoding that the file declares applies. If that cannot be, and the file is UTF-8, it is read as that."""
    with open(path, "rb") as file:
        source = file.read()
    try:
        return compile_to_file(source, path)
    except SyntaxError:
        text = source.decode(errors="replace")
        if text.encode() != source:
            raise
    return compile_to_file(text, path)


def main() -> None:
    compiled = {}
    for path in sys.argv[1:]:
        try:
            compiled[path] = compile_file(path)
        except (SyntaxError, ValueError, RecursionError) as error:
            sys.excepthook(type(error), error.with_traceback(None), None)
            sys.exit(1)
    if "harness.py" in compiled:
        from preloads import imports_for

        with open("calls.json", encoding="utf-8") as calls:
            preloads = '"imports_only":true' not in calls.read()
        compile_to_file(imports_for(compiled["submission.py"]) if preloads else "", "imports.py")


if __name__ == "__main__":
    main()
