"""Reads the case of a stdin/stdout problem: words on lines, as the description's layout places them."""

from __future__ import annotations

import math
import re
from typing import Any

from bounds import Record, element_of
from calls import codes_of, decode
from expressions import Scope, evaluate, require

WORD = re.compile(r"\s*(\S*)\s?")
INTEGER = re.compile(r"[+-]?[0-9]+")
REAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


class Reader:
    """A `strict` one takes no spare whitespace, plus sign or leading zero."""

    def __init__(self, text: str, strict: bool) -> None:
        require(not strict or (text.endswith("\n") and "\r" not in text), "each line must end with LF")
        self.lines = [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")] if text else []
        self.strict = strict
        self.number, self.line, self.column = 0, "", 0

    def start_line(self, *, filled: bool = False, has_spaces: bool = False) -> None:
        """A line that must be `filled` may follow blank ones."""
        self.end_line()
        while filled and not self.strict and self.number < len(self.lines) and not self.lines[self.number].strip():
            self.number += 1
        require(self.number + self.strict <= len(self.lines), "the file ends too soon")
        self.line, self.column = "".join(self.lines[self.number : self.number + 1]), 0
        self.number += 1
        is_tidy = has_spaces or self.line == " ".join(self.line.split())
        require(is_tidy or not self.strict, f"line {self.number} has spare whitespace")

    def end_line(self) -> None:
        require(not self.rest().strip(), f"line {self.number} has more than the layout has room for")

    def end_file(self) -> None:
        self.end_line()
        rest = self.lines[self.number :]
        require(not (rest if self.strict else "".join(rest).strip()), "the file goes on after the input")

    def rest(self) -> str:
        rest, self.column = self.line[self.column :], len(self.line)
        return rest

    def word(self) -> str:
        found = WORD.match(self.line, self.column)
        assert found
        self.column = found.end()
        return found[1]

    def atom(self, kind: str, word: str) -> Any:
        fault = f"line {self.number}: {word[:40]!r} is not a valid {kind.lower()}"
        if kind in ("String", "Char"):
            require(len(word) == 1 or (word and kind == "String"), fault)
            return codes_of(word) if kind == "String" else ord(word)
        if kind == "Double":
            require(REAL.fullmatch(word), fault)
            return decode(kind, float(word))
        require(INTEGER.fullmatch(word) and (not self.strict or str(int(word)) == word), fault)
        return decode("Long" if kind == "Long" else "Int", int(word))

    def count(self) -> int:
        count: int = self.atom("Int", self.word())
        require(count >= 0, f"line {self.number}: a count cannot be negative")
        return count

    def text(self, item: dict[str, Any], ends_line: bool) -> list[int]:
        text = self.rest() if ends_line else self.word()
        return codes_of(text if item["has_spaces"] else text.strip())

    def inline(self, item: dict[str, Any], kind: Any, length: int | None, ends_line: bool) -> Any:
        element = element_of(kind)
        if not element:
            return self.text(item, ends_line) if kind == "String" else self.atom(kind, self.word())
        length = self.count() if item["counted"] else length
        if not item["separator"]:
            row = [] if length == 0 else self.text(item, ends_line)
            require(not item["counted"] or len(row) == length, f"line {self.number}: the count is wrong")
            return row
        words = self.rest().split() if length is None else (self.word() for _ in range(length))
        return [self.atom(element, word) for word in words]

    def block(self, item: dict[str, Any], element: Any, length: int | None) -> list[Any]:
        if item["counted"] and not element_of(element):
            self.start_line(filled=True)
            length = self.count()
        if length is None:
            length = max((index + 1 for index, line in enumerate(self.lines) if line.strip()), default=0) - self.number
        rows = []
        for _ in range(length):
            self.start_line(has_spaces=item["has_spaces"])
            rows.append(self.inline(item, element, None, True))
        return rows

    def items(self, line: list[dict[str, Any]], fields: list[dict[str, Any]], values: list[Any]) -> None:
        if line and line[0]["is_block"]:
            field = fields[line[0]["field"]]
            values[line[0]["field"]] = self.block(line[0], element_of(field["ty"]), stated_length(field, values))
            return
        has_number = any(fields[item["field"]]["ty"] in ("Int", "Long", "Double", "Bool") for item in line)
        self.start_line(filled=has_number, has_spaces=any(item["has_spaces"] for item in line))
        for item in line:
            field, ends_line = fields[item["field"]], item is line[-1]
            length = None if ends_line else stated_length(field, values)
            values[item["field"]] = self.inline(item, field["ty"], length, ends_line)


def stated_length(field: dict[str, Any], values: list[Any]) -> int | None:
    """The length that the values before it give to a field."""

    def is_known(part: Any) -> bool:
        if isinstance(part, dict):
            return values[part["Own"]] is not None if "Own" in part else all(map(is_known, part.values()))
        return not isinstance(part, list) or all(map(is_known, part))

    for limits in field["lens"][:1]:
        if limits["low"] is not None and limits["low"] == limits["high"] and is_known(limits["low"]):
            length: float = evaluate(limits["low"], Scope(values))
            return max(0, math.floor(length))
    return None


def read_lines(description: dict[str, Any], text: str, strict: bool) -> list[Record]:
    reader, fields, count = Reader(text, strict), description["forms"][0]["fields"], 1
    if description["repeats"]:
        reader.start_line(filled=True)
        count = reader.count()
    records: list[Record] = []
    for _ in range(count):
        values: list[Any] = [None] * len(fields)
        for line in description["format"]["Lines"]["lines"]:
            reader.items(line, fields, values)
        records.append((0, values))
    reader.end_file()
    return records
