"""From a file's bytes to text, and mending text that was decoded wrongly on its way here."""

import re

import charset_normalizer
import ftfy

from rules.errors import Malformed

# With more to choose from, a short Western sheet is often taken for some other code page.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
DOCUMENTS = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip or an office document", b"{\\rtf": "rich text"}
# What another alphabet's code page comes out as: a word of nothing but accents, or a text with no ASCII.
GARBLED = re.compile(r"(?<![A-Za-zÀ-ÿ¨¸£³])(?!(.)\1\1)[À-ÿ¨¸£³]{3,}+(?![A-Za-z])|\A[^\0-\x7f]+\Z")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 (with or without its mark) or Windows-1252."""
    for start, what in DOCUMENTS.items():
        if data.startswith(start):
            raise Malformed(f"That file is {what}. Open it, copy its text, and paste that.", "text")
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False
    )
    # They come likeliest first, but a file that is valid UTF-8 is that, however odd its words.
    for match in sorted(matches, key=lambda match: match.encoding != "utf_8"):
        text = str(match).rstrip("\0\x1a")
        if "\0" in text:
            continue
        if match.encoding != "utf_8" and not match.bom and GARBLED.search(text):
            raise Malformed("That file is in an encoding that cannot be read. Save it as UTF-8.", "text")
        return text
    raise Malformed("That is not a text file. If it should be, save it as UTF-8.", "text")


def mended(text: str) -> str:
    return ftfy.fix_encoding(text)
