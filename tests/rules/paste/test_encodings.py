"""A file reads as it was written, or is refused with the cause."""

import pytest

from rules.errors import Malformed
from rules.features.paste.encodings import decode, mended

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
REST = "\r\nPhysical 2\r\nMental 3\r\nSocial 1\r\nGear: a rope, a lantern"
WESTERN = ["Name: Zoë", "Name: É", "José Muñoz", "Renée “Sparks” O’Neil – pilot", "Ação, £5, ½", "Harm: ×××"]
CYRILLIC = ["Name: Иван", "Name: Оля", "Name: Пётр", "Снегурочка живёт в лесу и помогает Деду Морозу."]
LENGTHS = pytest.mark.parametrize("rest", ["", REST, REST * 100], ids=len)


@LENGTHS
@pytest.mark.parametrize("start", WESTERN)
def test_a_western_sheet_reads_in_unicode_and_in_windows_1252(start, rest):
    for encoding in [*UNICODE, "cp1252"]:
        assert decode((start + rest).encode(encoding)) == start + rest, encoding


@LENGTHS
@pytest.mark.parametrize("start", CYRILLIC)
def test_cyrillic_reads_in_unicode_and_is_refused_in_a_code_page(start, rest):
    for encoding in UNICODE:
        assert decode((start + rest).encode(encoding)) == start + rest, encoding
    for encoding in ["cp1251", "koi8-r"]:
        with pytest.raises(Malformed, match="as UTF-8"):
            decode((start + rest).encode(encoding))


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


def test_one_word_as_long_as_the_largest_file_is_read():
    text = "éà" * 250_000 + "a"
    assert decode(text.encode("cp1252")) == text
