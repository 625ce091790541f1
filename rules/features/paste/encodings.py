"""From a file's bytes to text, and mending text that was decoded wrongly on its way here."""

import charset_normalizer
import ftfy

from rules.errors import Malformed

# With more to choose from, a short Western sheet is often taken for some other code page.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "koi8_r"]
DOCUMENTS = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip or an office document", b"{\\rtf": "rich text"}


def decode(data: bytes) -> str:
    """A text file in one of `ENCODINGS`."""
    for start, what in DOCUMENTS.items():
        if data.startswith(start):
            raise Malformed(f"That file is {what}. Open it, copy its text, and paste that.", "text")
    match = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None or "\0" in (text := str(match).rstrip("\0\x1a")):
        raise Malformed("That is not a text file. If it should be, save it as UTF-8.", "text")
    return text


def mended(text: str) -> str:
    return ftfy.fix_encoding(text)
