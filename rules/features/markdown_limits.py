"""What Markdown may become. A short text can ask for a vast table, or repeat one long address."""

import re

from markdown_it import MarkdownIt
from pydantic import AfterValidator

MAX_CELLS = 5000
MAX_ADDRESS_CHARS = 100_000

_links = MarkdownIt("js-default").disable("table")


def problem(text: str) -> str:
    """Why the text is too much to draw, or "" if it is not."""
    if _most_cells(text) > MAX_CELLS:
        return f"its tables may have {MAX_CELLS:,} cells in all"
    if "]:" in text and _address_chars(text) > MAX_ADDRESS_CHARS:
        return f"its links' addresses may come to {MAX_ADDRESS_CHARS:,} characters, counting each use"
    return ""


def _most_cells(text: str) -> int:
    """A row that is too short is filled up, so each line under a table's headings counts in full."""
    cells = columns = 0
    for line in re.split(r"\r\n?|\n", text):
        if not line.strip(" \t"):
            columns = 0
        elif "|" in line and not line.strip(" \t>|:-") and "-" in line:
            columns = max(columns, len(re.findall("-+", line)))
        cells += columns
    return cells


def _address_chars(text: str) -> int:
    tokens = (child for block in _links.parse(text) for child in block.children or ())
    return sum(len(str(value)) for token in tokens for value in token.attrs.values())


def _check(text: str) -> str:
    if why := problem(text):
        raise ValueError(why)
    return text


# For a command's field. A record's takes any text, as pages from before the limits must still open.
WithinLimits = AfterValidator(_check)
