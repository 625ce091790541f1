"""«Quoted» text is taken to the letter, so that any name or description survives being written out."""

import json
import re
from typing import Any

from rules.errors import Malformed, TooLarge
from rules.features.paste.encodings import mended
from rules.model import check_storable

MAX_QUOTES = 5000
# While a text is read, each quotation is stood in for by one rare ideograph, which patterns take for a word.
# The text's own such ideographs, and those that normalising would turn into them, are quoted too.
FIRST_STAND_IN = 0x20000
QUOTED = re.compile("«([^«»\r\n]*)»|[\U00020000-\U0002ffff\uf900-\ufaff]")


def quoted(text: str) -> str:
    looks_garbled = mended(f"«{text}»") != f"«{text}»"  # the reader would mend it
    escaped = json.dumps(text, ensure_ascii=looks_garbled)[1:-1].replace('\\"', '"')
    return "«" + re.sub("[«»&]", lambda mark: f"\\u{ord(mark[0]):04x}", escaped) + "»"


def _unquoted(text: str) -> str:
    try:
        plain: str = json.loads('"' + text.replace('"', '\\"') + '"')
        check_storable(plain)
    except (ValueError, Malformed):
        return text
    return plain


class Quotations:
    def __init__(self) -> None:
        self._texts: dict[int, str] = {}

    def hide(self, text: str) -> str:
        return QUOTED.sub(self._stand_in, text)

    def _stand_in(self, found: re.Match[str]) -> str:
        if len(self._texts) >= MAX_QUOTES:
            raise TooLarge(f"A sheet may hold at most {MAX_QUOTES:,} quotations.", "text")
        point = FIRST_STAND_IN + len(self._texts)
        self._texts[point] = found[0] if found[1] is None else _unquoted(found[1])
        return chr(point)

    def restore(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.restore(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.restore(item) for item in value]
        return value.translate(self._texts) if isinstance(value, str) else value
