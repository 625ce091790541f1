"""A file reads as it was written, or is refused with the cause."""

from itertools import product

import pytest

from rules.errors import Malformed
from rules.features.paste.encodings import decode, mended
from tests.rules.cast import examples

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
SHEETS = [example["text"] for example in examples("pasted-sheets")]
WESTERN = ["Zoë", "José Muñoz", "Renée “Sparks” O’Neil – pilot", "Søren Åberg", "Café • £5"]
CYRILLIC = ["Иван Петров", "Снегурочка", "Дед Мороз, добрый волшебник из леса"]


@pytest.mark.parametrize(
    ("names", "code_pages"),
    [(WESTERN, ["cp1252"]), (CYRILLIC, ["cp1251", "koi8-r"])],
    ids=["western", "cyrillic"],
)
def test_a_sheet_reads_in_unicode_and_in_its_alphabets_code_pages(names, code_pages):
    for name, sheet, encoding in product(names, [*SHEETS, "PHY 2\r\nDEX 3\r\n"], UNICODE + code_pages):
        data = f"Name: {name}\r\n{sheet}".encode(encoding, "ignore")
        assert decode(data) == data.decode(encoding), (name, encoding)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04", "a zip"),
        (b"{\\rtf1", "rich text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text"),
    ],
)
def test_a_file_that_is_not_text_is_named(data, cause):
    with pytest.raises(Malformed, match=cause):
        decode(data)


@pytest.mark.parametrize("text", ["Renée’s sledge", "Name: Иван"])
def test_text_that_was_decoded_wrongly_is_mended_and_sound_text_is_left(text):
    assert mended(text.encode().decode("cp1252")) == mended(text) == text
