"""An output validator for the rules that Kattis's default one lacks. Run as `compare INPUT ANSWER FEEDBACK/`."""

from __future__ import annotations

import json
import math
import os
import re
import sys
from collections import Counter, deque
from typing import Any

RULE: dict[str, Any] = json.loads("""@RULE@""")
TOLERANCE: float | None = RULE["tolerance"]

NUMBER = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
LONGEST_NUMBER = 2048


def is_close(expected: float, actual: float) -> bool:
    if TOLERANCE is None:
        return expected == actual
    allowed = TOLERANCE * max(1.0, abs(expected))
    # Decimals that are exactly the tolerance apart can be a little further apart once they are doubles.
    rounding = sys.float_info.epsilon * (2 * abs(expected) + 4 * allowed)
    return abs(expected - actual) <= allowed + min(rounding, allowed)


def is_number(token: bytes) -> bool:
    return len(token) <= LONGEST_NUMBER and bool(NUMBER.fullmatch(token)) and math.isfinite(float(token))


def same_token(expected: bytes, actual: bytes) -> bool:
    if expected == actual:
        return True
    if TOLERANCE is None or not (is_number(expected) and is_number(actual)):
        return False
    if not is_close(float(expected), float(actual)):
        return False
    # An integer may be a count or a residue, for which a relative error would let its neighbours pass.
    if not expected.lstrip(b"+-").isdigit():
        return True
    if abs(float(expected)) < 1e9:
        return abs(float(expected) - float(actual)) < 0.5
    from fractions import Fraction

    return 2 * abs(Fraction(actual.decode()) - int(expected)) < 1


def same_tokens(expected: list[bytes], actual: list[bytes]) -> bool:
    return len(expected) == len(actual) and all(map(same_token, expected, actual))


def lines_of(text: bytes) -> list[list[bytes]]:
    return [line.split() for line in text.rstrip().split(b"\n")]


def fold_letter(letter: str) -> str:
    """Goes through upper case, and makes no mapping that changes the length in UTF-8."""
    for change in (str.upper, str.lower):
        other = change(letter)
        if other != letter and len(other) == 1 and len(other.encode()) == len(letter.encode()):
            letter = other
    return letter


def folded(value: Any) -> Any:
    """Text, or the strings of a value, in one letter case if the rule ignores it."""
    if not RULE["ignore_case"]:
        return value
    if isinstance(value, bytes):
        return folded(value.decode(errors="surrogateescape")).encode(errors="surrogateescape")
    if isinstance(value, str):
        return value.translate({ord(letter): fold_letter(letter) for letter in set(value)})
    return [folded(item) for item in value] if isinstance(value, list) else value


def same_value(expected: Any, actual: Any, unordered: int) -> bool:
    if isinstance(expected, list):
        if not isinstance(actual, list) or len(expected) != len(actual):
            return False
        if unordered:
            return pair_off(expected, actual, unordered - 1)
        return all(same_value(ours, theirs, 0) for ours, theirs in zip(expected, actual))
    if type(expected) is float and type(actual) in (int, float):
        return is_close(expected, float(actual))
    if type(expected) is int and type(actual) is float:
        return abs(actual) < 2**63 and expected == actual
    return type(expected) is type(actual) and bool(expected == actual)


def rank(value: Any, unordered: int) -> tuple[str, Any]:
    """A key under which equal values sort together."""
    if isinstance(value, list):
        items = [rank(item, max(0, unordered - 1)) for item in value]
        return "list", sorted(items) if unordered else items
    return ("number", value) if type(value) in (int, float) else ("other", repr(value))


def has_real(value: Any) -> bool:
    return any(map(has_real, value)) if isinstance(value, list) else isinstance(value, float)


def pair_off(expected: list[Any], actual: list[Any], unordered: int) -> bool:
    """Sorting pairs most items. Closeness is not transitive, so arrays of doubles that it parts need a matching."""
    expected, actual = (sorted(items, key=lambda item: rank(item, unordered)) for items in (expected, actual))

    def fits(item: int, slot: int) -> bool:
        return same_value(expected[item], actual[slot], unordered)

    owners = {index: index for index in range(len(expected)) if fits(index, index)}

    def place(start: int) -> bool:
        came_from: dict[int, tuple[int, int | None]] = {}
        waiting: deque[tuple[int, int | None]] = deque([(start, None)])
        while waiting:
            item, held = waiting.popleft()
            for slot in (slot for slot in range(len(actual)) if slot not in came_from and fits(item, slot)):
                came_from[slot] = item, held
                if slot in owners:
                    waiting.append((owners[slot], slot))
                    continue
                freed: int | None = slot
                while freed is not None:
                    owners[freed], freed = came_from[freed]
                return True
        return False

    unpaired = [index for index in range(len(expected)) if index not in owners]
    may_match = TOLERANCE is not None and any(isinstance(item, list) and has_real(item) for item in expected)
    return not unpaired or (may_match and all(map(place, unpaired)))


def refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def accepts(answer: bytes, output: bytes) -> bool:
    mode = RULE["mode"]
    if mode != "values":
        answer, output = folded(answer), folded(output)
    if mode == "exact":
        return answer == output
    if mode == "layout":
        wanted, printed = ([line.rstrip() for line in text.rstrip().split(b"\n")] for text in (answer, output))
        return wanted == printed
    if mode == "tokens":
        return same_tokens(answer.split(), output.split())
    if mode == "lines":
        expected, actual = lines_of(answer), lines_of(output)
        return len(expected) == len(actual) and all(map(same_tokens, expected, actual))
    if mode == "unordered tokens":
        return Counter(answer.split()) == Counter(output.split())
    if mode == "unordered lines":
        ours, theirs = (Counter(tuple(line) for line in lines_of(text) if line) for text in (answer, output))
        return ours == theirs
    value = json.loads(answer)
    if len(output) > 8 * len(answer) + 65536:
        return False
    try:
        result = json.loads(output.decode(), parse_constant=refuse_constant)
        return same_value(folded(value), folded(result), RULE["depth"])
    except (ValueError, OverflowError, RecursionError):
        return False


def main() -> int:
    with open(sys.argv[2], "rb") as answer:
        if accepts(answer.read(), sys.stdin.buffer.read()):
            return 42
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w", encoding="utf-8") as message:
        print(f"the output differs from the answer, compared as {RULE['mode']}", file=message)
    return 43


if __name__ == "__main__":
    sys.exit(main())
