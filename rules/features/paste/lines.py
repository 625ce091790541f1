"""From pasted text to plain lines: no markup, no bullets, and a tab between the cells of a row.

Every repeat in a pattern is bounded, or cannot start again inside itself, so the cost stays linear.
"""

import html
import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from rules.errors import TooLarge
from rules.vocabulary import Line

MAX_LINES = 2000
MAX_WORDS = 6000

_BB = "b|i|u|size|colou?r|font|center|centre|left|right|indent|quote|code|url|list|ul|ol|table|h[1-6]?|hr"
_BB += "|spoiler|sblock|ooc|pre|sub|sup|align|highlight|fieldset|tt|div|hide|box|heading|tbody|thead"
_HTML = (
    "a|b|i|u|s|p|em|strong|span|div|font|center|small|big|sub|sup|code|pre|tt|hr|br|h[1-6]|ul|ol|li|d[ltd]"
)
_HTML += (
    "|table|t[rdh]|tbody|thead|tfoot|caption|col|colgroup|html|head|body|title|meta|link|blockquote|section"
)
_HTML += "|article|header|footer|main|nav|aside|details|summary|figure|figcaption"
_HTML += "|label|mark|ins|del|strike|nowiki|ref"
_STRUCK = r"~~([^~\n]{1,80})~~|[<\[](s|del|strike)[>\]]([^<>\[\]\n]{0,80})[<\[]/\2[>\]]"
_QUOTE_MARK = re.compile(r"[<\[](/?)(?:block)?quote\b", re.I)
_ENTITY = re.compile(r"&#?\w{1,8};")
_RATED = r"(?:1?d ?)?\d{1,3}"


def _rules(*rules: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.I), to) for pattern, to in rules]


_BLOCKS = _rules(
    (r"\r\n?|[\v\f\x85\u2028\u2029]", "\n"),
    (r"(?m)^ {0,3}(?:```|~~~)\w{0,12} {0,9}$|^\ufeff?sep=.$|\x1b\[[\d;]{0,20}m", ""),
    (r"<!--[^<>]{0,500}-->|<(style|script)\b[^<]{0,5000}</\1>|<!doctype[^<>]{0,200}>", ""),
    (r"[<\[]/(?:t[dh]|dt)[>\]]\s*", "|"),
    (r"[<\[](?:t[dh]|dd)\b[^<>\[\]]{0,300}[>\]]\s*", ""),
    (r"[<\[]tr\b[^<>\[\]]{0,300}[>\]]\s*", "\n|"),
    (r"[<\[]/(?:tr|li|dd)[>\]][ \n]*", "\n"),
    (r"(?:<br ?/?>|\[br\]|</(?:p|div|h[1-6]|title)>)\n?", "\n"),
    (r"(?:<li\b[^<>]{0,300}>|\[(?:\*|li)\])", "\n- "),
    (r"\[(?:spoiler|sblock|fieldset|hide|box)=\"?([^\[\]\"]{1,60})\"?\]", r"\n\1\n"),
    (r"\[quote(?:=| \w{1,9}=)\"?([^\[\]\",;]{1,60})[^\[\]]{0,200}\]\n?", r"[quote]\1 wrote:\n"),
    (r"(\[/quote\]|</blockquote>)\n?", r"\1\n"),
    (r"\{\{(?:die|dice|d)?\|?d?(\d{1,2})\}\}|:d(\d{1,2}):", r" d\1\2 "),
    (r"\{\{[^{}|\n]{0,60}(?=[|\n])|\}\}", ""),
)
_PICTURE = re.compile(
    r"\[\[(?:file|image):[^\[\]]{0,200}\]\]|!\[[^\[\]]{0,99}\]\([^()]{0,300}\)|<img\b[^<>]{0,500}>"
    r"|\[img[^\[\]]{0,40}\][^\[\]]{0,300}\[/img\]",
    re.I,
)
_MARKUP = _rules(
    (_STRUCK, ""),
    (r"\[ ?edit(?: source| section)?(?: ?\| ?edit source)? ?\](?!\()", ""),
    (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]", r"\1"),
    (r"\[([^\[\]]{1,200})\]\((?:http|[/#])[^()]{0,300}\)", r"\1"),
    (rf"\[/?(?:{_BB})(?:=[^\[\]]{{0,300}}| \w+=[^\[\]]{{0,300}})?\]", ""),
    # Other words in angle brackets are somebody's own, such as <Maude>.
    (rf"</?(?:{_HTML}) ?/?>|<[a-z][a-z0-9]{{0,12}} [^<>=]{{0,40}}=[^<>]{{0,500}}>|</[a-z]{{1,12}}>", ""),
    (r"'{2,5}|`|\\(?=[^\w\s])", ""),
)
_SPACING = _rules(
    (r"(?<=\S) +[*•·◦▪♦◆★] +(?=\S)|[•·]", "|"),
    (r"(?<=[^\W_])[*_]{1,3}(?=-)", ""),
    (r"\*+|(?<!\w)__?(?=[^\W_])|(?<=[^\W_])__?(?!\w)", " "),
    (r"(?<!\.)\.{4,}|(?:\. ){3,}\.?|_{2,}|-{3,}|={2,}|[─━═]+", "   "),
    (r"_", " "),
    (r"[\[{]", "("),
    (r"[\]}]", ")"),
    (rf"[(<] {{0,3}}({_RATED}) {{0,3}}[)>]", r" \1 "),
    (r"\((d\d{1,2}) ?[,;:-] ?", r" \1 ("),
    (r" ([:,])", r"\1"),
)
_STANDS_OUT = re.compile(r"#|=|<h\d|\[(?:h\d?|size)\b|(?:\*\*|'''|\[b\]|<b>|<strong>).*[*'\]>]$", re.I)
_TICK = re.compile(r"[\[(][xX✓✔][\])]|[☑☒✓✔✅■●🔓]")
_BULLET = re.compile(
    r"(?:\*\*(?=\w[^*]{0,99}\*\*))?"
    r"(?P<marks>(?:[\[(][ xX✓✔]?[\])]|\d{1,2}[.)](?= )|o(?=\s)|h[1-6]\.|[^\w\"“‘'(\[{<|]|_){0,40})"
)
_WIKI_STYLE = re.compile(r"^\s*[a-z-]{1,20}=[^|]{0,300}\|(?!\|)")


def unescaped(text: str) -> str:
    """A sheet copied from a page's source has HTML's entities in it."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def struck_out(text: str) -> list[str]:
    return [found[1] or found[3] for found in re.finditer(_STRUCK, text, re.I)]


def lines_of(text: str) -> list[Line]:
    for pattern, to in _BLOCKS:
        text = pattern.sub(to, text)
    lines: list[Line] = []
    after_blank, words, open_quotes = False, 0, 0
    for source in _joined_wiki_rows(text.split("\n")):
        words += len(re.findall(r"[^\W_]{1,20}", source))
        if len(lines) >= MAX_LINES or words > MAX_WORDS:
            most = f"{MAX_LINES:,} lines and {MAX_WORDS:,} words"
            raise TooLarge(f"A sheet may have at most {most}. Paste one at a time.", "text")
        line = _line(source, len(lines), after_blank) if re.search(r"[^\W_]", source) else None
        marks = _QUOTE_MARK.findall(source)
        if line:
            lines.append(replace(line, quoted=bool(open_quotes or marks or re.match(r" {0,3}>", source))))
        open_quotes = max(0, open_quotes + marks.count("") - marks.count("/"))
        after_blank = line is None and "|" not in source
    return lines


def _joined_wiki_rows(sources: list[str]) -> list[str]:
    """A wiki table may give each cell a line of its own."""
    joined: list[str] = []
    inside = False
    for source in sources:
        start = source.lstrip()[:2]
        if start == "{|" or (inside and start in ("|-", "|}", "|+")):
            inside = start != "|}"
            joined += [source.lstrip()[2:], "|"] if start == "|+" else ["|"]
        elif inside and start[:1] in ("|", "!"):
            cells = re.split(r"\|\||!!", source.lstrip()[1:])
            joined[-1] += "".join(f"{_WIKI_STYLE.sub('', cell)}|" for cell in cells)
        else:
            joined.append(source)
    return joined


def _die_in(picture: re.Match[str]) -> str:
    die = re.search(r"(?<![a-z0-9])d(\d{1,2})(?!\d)", picture[0].replace("_", " "), re.I)
    return f" d{die[1]} " if die else ""


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    if unicodedata.category(character) in ("Cf", "Cc"):
        return character if character in "\t\u200d" else ""
    styled = unicodedata.decomposition(character).startswith(("<wide>", "<font>", "<noBreak>", "<small>"))
    return unicodedata.normalize("NFKC", character) if styled or character.isspace() else character


def _plain(text: str) -> str:
    """Without invisible characters, and with full-width and fancy letters made ordinary."""
    text = "".join(map(_plain_character, unicodedata.normalize("NFC", text)))
    return re.sub("(?<![^\0-\x7f])\u200d", "", re.sub("…[….]+", "....", text))


def _line(source: str, number: int, after_blank: bool) -> Line | None:
    text = _plain(source)
    stands_out = bool(_STANDS_OUT.match(text.strip()))
    text = _PICTURE.sub(_die_in, re.sub(r" {9,}", " " * 8, re.sub("[│┃║¦]", "|", text)))
    for pattern, to in _MARKUP:
        text = pattern.sub(to, text)
    bullet = _BULLET.match(text)
    marks = bullet["marks"] if bullet else ""
    text = text[bullet.end() if bullet else 0 :]
    for pattern, to in _SPACING:
        text = pattern.sub(to, text)
    cells = _cells(text)
    text = "\t".join(filter(None, cells))
    if not re.search(r"\w", text):
        return None
    depth = 0 if stands_out and marks.strip()[:1] in ("#", "=") else len(marks.expandtabs(4))
    ticked = bool(_TICK.search(marks))
    return Line(text, source.strip(), number, depth, cells, stands_out, after_blank, ticked)


def _cells(text: str) -> list[str]:
    text = text.strip(" ").replace("||", "|")
    if "|" in text or "\t" in text:
        cells = re.split(r"[|\t]", text.removeprefix("|").removesuffix("|"))
    else:
        cells = re.split(r" {3,}", text)
    cells = [" ".join(cell.split()).strip("=# ") for cell in cells]
    return [cell[1:-1] if re.fullmatch(r'"[^"]*"', cell) and cells[1:] else cell for cell in cells]
