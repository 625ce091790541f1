"""Reading a list as people type and paste it: plain or bulleted lines, numbered ones, or a table's rows."""

import re
from dataclasses import dataclass

from rules.errors import Malformed
from rules.words import clipped

MAX_ROWS = 1000
MAX_RESULT = 500

_BULLET = re.compile(r"[-*•–—·▪●]\s+")
_NUMBERED = re.compile(
    r"([0-9]{1,4})(?:\s?[-–—]\s?([0-9]{1,4}))?(?:(\s*(?:[.):](?![0-9])|[|\t])|\s+[-–—](?=\s))\s*|\s+)(.+)"
)
_HEADING = re.compile(r"(?i)(?:[0-9]*d(?:[0-9]+|%)|roll|#)(?:\s*[|\t].*|\s+results?|\s*)")
_RULE = re.compile(r"[\s|:=-]+")


@dataclass(frozen=True)
class Row:
    low: int
    high: int
    result: str


@dataclass(frozen=True)
class Rows:
    rows: list[Row]
    count: int  # of dice
    sides: int

    @property
    def dice(self) -> str:
        return f"{self.count}d{self.sides}" if self.count > 1 else f"d{self.sides}"

    def result(self, total: int) -> str:
        return next(row.result for row in self.rows if row.low <= total <= row.high)


def read(text: str) -> Rows:
    """Numbers are taken as faces only if every line has them, so "3 goblins" can be a result."""
    lines = [line.strip().strip("|").strip() for line in text.lstrip("\ufeff").splitlines()]
    lines = [_BULLET.sub("", line, 1) if _BULLET.match(line) else line for line in lines]
    lines = [line for line in lines if line and not _RULE.fullmatch(line)]
    if lines and _HEADING.fullmatch(lines[0]):
        del lines[0]
    if not 2 <= len(lines) <= MAX_ROWS:
        raise _refuse(f"A table needs 2 to {MAX_ROWS:,} results, one on each line.")
    if long := next((line for line in lines if len(line) > MAX_RESULT), None):
        raise _refuse(f"“{clipped(long, 30)}” is over {MAX_RESULT} characters, the most for a result.")
    found = [_NUMBERED.fullmatch(line) for line in lines]
    marked = sum(bool(match and match[3]) for match in found) > len(lines) / 2
    try:
        return _numbered(lines, found)
    except Malformed:
        if marked:
            raise
    return Rows([Row(n, n, line) for n, line in enumerate(lines, 1)], 1, len(lines))


def _numbered(lines: list[str], found: list[re.Match[str] | None]) -> Rows:
    rows: list[Row] = []
    for line, match in zip(lines, found, strict=True):
        if match is None:
            raise _refuse(
                f"“{clipped(line, 30)}” has no number, and the other lines have. Number all or none."
            )
        low, high = _face(match[1]), _face(match[2] or match[1])
        if high < low or (rows and low != rows[-1].high + 1):
            wanted = rows[-1].high + 1 if rows else low
            raise _refuse(f"“{clipped(line, 30)}” should start at {wanted}, and count upwards.")
        rows.append(Row(low, high, re.sub(r"\s*[|\t]\s*", ", ", match[4])))
    count, most = rows[0].low, rows[-1].high
    if not 1 <= count <= 4 or most % count:
        raise _refuse(f"No dice roll from {count} to {most}. Start at 1, or at 2 for two dice such as 2d6.")
    return Rows(rows, count, most // count)


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _refuse(message: str) -> Malformed:
    return Malformed(message, "text")
