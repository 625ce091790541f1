"""Telling one of our own sheet files from prose, also where it is posted in a code block."""

import json
import re
from dataclasses import dataclass

from rules.errors import TooLarge
from rules.features.paste.lines import MAX_LINES
from rules.model import Json, read_json

_OPENS = re.compile(
    r'(?:^|`|~~~|json|\[code[^\[\]\n]{0,20}\]|<code>|<pre>)[ \t\ufeff]{0,80}(?=\{\s*")', re.I | re.M
)
_CODE_MARKS = re.compile(
    r"(?:`+|~~~+)(?:json\w?|js|javascript)?|\[/?code[^\[\]\n]{0,20}\]|</?(?:code|pre)>|\ufeff", re.I
)


@dataclass
class PostedFile:
    data: Json
    around: list[str]  # the post's other lines


def file_in(text: str) -> PostedFile | None:
    """A file that is damaged is refused, rather than read as prose."""
    opening = _OPENS.search(text)
    if not opening or not re.search(r'"(?:format|ruleset)"', text):
        return None
    start = opening.end()
    try:
        end = json.JSONDecoder().raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        end = len(text)  # `read_json` will say what is wrong
    around = _CODE_MARKS.sub("", f"{text[:start]}\n{text[end:]}").splitlines()
    data = read_json(text[start:end])
    if len(around) > MAX_LINES:
        raise TooLarge(f"A sheet file may have at most {MAX_LINES:,} lines of text around it.", "text")
    return PostedFile(data, [line.strip() for line in around if re.search(r"\w", line)])
