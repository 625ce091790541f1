"""A sheet's name, when it is written at the top with no label."""

import re

from rules.features.paste.lines import Line
from rules.features.paste.phrases import DIE, is_sentence, tidied
from rules.vocabulary import Found

_CHATTER = re.compile(
    r"(?:hi|hey|hello|ok|okay|so|well|here|here['’]?s|this is|my|i|i['’]m|re"
    r"|posted|originally|quote|thanks)\b"
    r"|.*\b(?:wrote|said|posts?|joined)\b",
    re.I,
)
_HANDLE = re.compile(r"@\S+|[a-z\d]+(?:_[a-z\d]+)+|[a-z]+\d{2,4}|\S+#\d{4}")
# `Campaign:Wren` and `Campaign/Crew/Wren`. Only a page's title has its prefix before a space.
_WIKI_PREFIX = re.compile(r"[^:(\t]{1,50}:(?=[^\W\d])|(?:[^/,:(\t]{0,40}\w/(?=\w)){2,4}")
_TITLE_PREFIX = re.compile(r"[^:(\t]{1,50}: (?=\w)|[^/,:(\t]{0,40}\w/(?=\w)")
_SITE = re.compile(r"(?:\t| [-–—] )[^\t]{0,40}(?:wiki|fandom|obsidian portal)\b.{0,20}$", re.I)


def _without_site(line: Line) -> str:
    text = _SITE.sub("", line.text[:300])
    prefix = _WIKI_PREFIX.match(text)
    if not prefix and (line.page_title or text != line.text[:300]):
        prefix = _TITLE_PREFIX.match(text)
    return text[prefix.end() :] if prefix else text


def _parts(text: str) -> tuple[str, str]:
    cut = re.search(r"[,(\t–—]| [-/] |::", text)
    return (tidied(text[: cut.start()]), tidied(text[cut.start() :])) if cut else (tidied(text), "")


def _could_be_a_name(line: Line) -> bool:
    text = _without_site(line)
    name = _parts(text)[0]
    rated = re.search(DIE, text) or re.fullmatch(r"[A-Z]{2,5}\W{0,3}\d+", name)
    chatty = _CHATTER.match(name) or name.endswith("?") or re.search(r"\w: \w", text)
    return bool(name) and not (rated or chatty or is_sentence(name)) and len(name) <= 60


def title(found: Found) -> tuple[str, str]:
    """The name, and whatever followed it on its line. Call it once the game has taken its own loose lines."""
    if "name" in found.texts or not found.ratings:
        name, _, more = found.text("name").partition("::")
        return name.strip(), more.strip()
    first = min(rating.line.number for rating in found.ratings)
    above = [line for line in found.loose if line.number <= first and _could_be_a_name(line)]
    if not above:
        return "", ""
    # The first of the likeliest.
    chosen = max(
        above,
        key=lambda line: (
            not _HANDLE.fullmatch(line.source),
            not line.quoted,
            line.stands_out,
            line.page_title,
        ),
    )
    found.take(lambda line: line is chosen)
    found.guessed_name = f"The name is a guess, from the line “{chosen.text.expandtabs(1)}”."
    found.remarks.append(found.guessed_name)
    return _parts(_without_site(chosen))


def name_defaults(found: Found, defaults: dict[str, str]) -> None:
    """Say which of the ratings that every sheet needs were not given."""
    given = {rating.trait.name for rating in found.ratings}
    if missing := [f"{name} {rating}" for name, rating in defaults.items() if name not in given]:
        found.remarks.append(f"Not given, so left as on a new sheet: {', '.join(missing)}.")
