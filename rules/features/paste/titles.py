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


def _could_be_a_name(line: Line) -> bool:
    name = _parts(line.text)[0]
    rated = re.search(DIE, line.text) or re.fullmatch(r"[A-Z]{2,5}\W{0,3}\d+", name)
    chatty = _CHATTER.match(name) or name.endswith("?") or re.search(r"\w: \w", line.text)
    return bool(name) and not (rated or chatty or is_sentence(name)) and len(name) <= 60


def _parts(text: str) -> tuple[str, str]:
    cut = re.search(r"[,(\t–—]| [-/] ", text)
    return (tidied(text[: cut.start()]), tidied(text[cut.start() :])) if cut else (tidied(text), "")


def title(found: Found) -> tuple[str, str]:
    """The name, and whatever followed it on its line. Call it once the game has taken its own loose lines."""
    if "name" in found.texts or not found.ratings:
        return found.text("name"), ""
    first = min(rating.line.number for rating in found.ratings)
    above = [line for line in found.loose if line.number <= first and _could_be_a_name(line)]
    if not above:
        return "", ""
    chosen = next((line for line in above if line.stands_out), above[0])
    found.take(lambda line: line is chosen)
    return _parts(chosen.text)


def name_defaults(found: Found, defaults: dict[str, str]) -> None:
    """Say which of the ratings that every sheet needs were not given."""
    given = {rating.trait.name for rating in found.ratings}
    if missing := [f"{name} {rating}" for name, rating in defaults.items() if name not in given]:
        found.remarks.append(f"Not given, so left as on a new sheet: {', '.join(missing)}.")
