"""From a file's bytes to text, and mending text that was decoded wrongly on its way here."""

import codecs
import html
import re
from contextlib import suppress

from rules.errors import Malformed

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
DOCUMENTS = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip or an office document", b"{\\rtf": "rich text"}
WINDOWS = {n: bytes([n]).decode("cp1252", "ignore") for n in range(0x80, 0xA0) if n != 0x85}
ENTITY = re.compile(r"&#?\w{1,8};")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 (with or without its mark) or Windows-1252."""
    for start, what in DOCUMENTS.items():
        if data.startswith(start):
            raise Malformed(f"That file is {what}. Open it, copy its text, and paste that.", "text")
    text = _decoded(data).removeprefix("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise Malformed("That is not a text file.", "text")
    return text


def _decoded(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def mended(text: str) -> str:
    if re.search("[ÂÃ][\xa0-\xbf]|â€|ï»¿", text):
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
