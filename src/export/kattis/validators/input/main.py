"""Validates the input on stdin against a problem's description. An argument names a group with tighter bounds."""

from __future__ import annotations

import json
import sys

from bounds import check
from calls import read_calls
from expressions import InvalidError
from layout import read_lines

SETTINGS = json.loads("""@SETTINGS@""")


def main() -> int:
    description = SETTINGS["groups"][sys.argv[1]] if sys.argv[1:] else SETTINGS["whole"]
    try:
        text = sys.stdin.buffer.read().decode()
        if "Json" in description["format"]:
            records = read_calls(description, text)
            check(description, records, len(records) - 1)
        else:
            records = read_lines(description, text, SETTINGS["strict"])
            check(description, records, len(records))
    except (InvalidError, ValueError, OverflowError, RecursionError) as fault:
        print(fault, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
