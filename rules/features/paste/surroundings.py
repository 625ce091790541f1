"""Setting aside what was copied along with the sheet: a poster's header, a quoted post, a wiki's menus."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from rules.features.paste.phrases import has_words
from rules.features.paste.ratings import scan
from rules.vocabulary import Found, Line, Vocabulary

TOP = 30  # lines, within which a header must lie
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}"
_DATE = rf"(?:{_MONTH} \d{{1,4}}|\d{{1,2}}\w{{0,2}} {_MONTH}|\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{2,4}})"
_WHEN = rf"(?:{_DATE}|(?:today|yesterday|{_DAY}),?(?: at)? \d{{1,2}}:\d\d|\d{{1,2}} ?[a-z]{{1,7}}\.? ago)"
# The poster's handle stands above these.
_UNDER_A_HANDLE = re.compile(
    r"(?:post count|threads|reputation|karma|reaction score|likes(?: received)?)\W{1,3}\d[\d,. k]*$"
    r"|(?:posts?|messages)\W{1,3}\d|\d[\d,.k]{0,9} (?:posts|messages)\b"
    rf"|(?:joined|join date|registered|member since)\W{{1,3}}(?:{_DAY},? )?(?:{_DATE}|20\d\d$)"
    r"|(?:(?:senior|junior|new|active|well-known|veteran|site) (?:member|admin))$"
    r"|(?:registered|validated) user$"
    rf"|(?:moderator|administrator|newbie|offline|online)$|\W{{0,3}}{_WHEN}[\d\s:,apm#]{{0,24}}$",
    re.I,
)
_BYLINE = re.compile(
    rf"(?:posted|submitted|post) (?:by|on)\b|posted\W|by \S{{1,40}} ?»|/?u/\w|re: "
    rf"|[^\t]{{1,40}}(?: [-–—] |\t| on ){_WHEN}[\d\s:,apm#]{{0,24}}$",
    re.I,
)
_PROFILE = re.compile(r"(?:location|from|gender|pronouns|status|rank|points|member)\b(?::|\t|$)", re.I)
_FROM_A_WIKI = re.compile(r"from .{0,40}(?:wiki|pedia|fandom)\b.{0,40}$", re.I)
_MENU = re.compile(
    r"(?:jump|skip) to\W|(?:back|return) to (?:the )?.{0,30}(?:page|index|top|list)\W*$|categor(?:y|ies): ?\w"
    r"|retrieved from|this page was last|last (?:edited|modified|updated)\b"
    r"|(?:contents|navigation(?: menu)?|main page|view source|log in|sign in)(?: ?\((?:hide|show)\))?$",
    re.I,
)
_CONTENTS_ENTRY = re.compile(r"\W*\d{1,2}(?:\.\d{1,2})* [^\d]{1,60}$")
_ATTRIBUTION = re.compile(r"\b(?:wrote|said|writes)\W{0,4}$|^(?:quote|originally posted)\b", re.I)
_SHEET_OF = re.compile(r"(.{1,60}?)(?:['’]s)?\W{1,3}(?:character|record|ship|crew) sheet\W*", re.I)


def without_surroundings(lines: list[Line], words: Vocabulary, found: Found) -> list[Line]:
    """What is set aside is listed as not read."""
    rated = [_traits_rated(line, words) for line in lines]
    first = next((at for at, traits in enumerate(rated) if traits), len(lines))
    aside = {*_header(lines[: min(first, TOP)], words), *_menus(lines), *_quoted_posts(lines, rated)}
    kept = []
    for at, line in enumerate(lines):
        if at in aside:
            found.skip(line)
        elif lines[at + 1 : at + 2] and _FROM_A_WIKI.match(lines[at + 1].text):
            kept.append(replace(line, page_title=True))
        elif at < first and not words.is_noise(line.text) and (titled := _SHEET_OF.fullmatch(line.text)):
            kept.append(line.saying(titled[1]))
        else:
            kept.append(line)
    return kept


def _traits_rated(line: Line, words: Vocabulary) -> set[str]:
    scanned = scan(line, words)
    if has_words(scanned.lead) and not (scanned.ratings[1:] or words.label(scanned.lead)):
        return set()
    return {rating.trait.name for rating in scanned.ratings if not rating.weak}


def _header(top: list[Line], words: Vocabulary) -> Iterator[int]:
    end = 0
    for at, line in enumerate(top):
        if _BYLINE.match(line.text):
            yield at
            end = at + 1
        elif _UNDER_A_HANDLE.match(line.text) or (end and at == end and _PROFILE.match(line.text)):
            yield from range(end, at + 1)
            end = at + 1
        elif words.label(re.split(r"[:\t]", line.text)[0]) and not _PROFILE.match(line.text):
            return  # the sheet has begun


def _menus(lines: list[Line]) -> Iterator[int]:
    in_contents = False
    for at, line in enumerate(lines):
        in_contents = in_contents and bool(_CONTENTS_ENTRY.match(line.source))
        if in_contents or _MENU.match(line.text) or _FROM_A_WIKI.match(line.text):
            in_contents = in_contents or line.text.lower().startswith("contents")
            yield at


def _quoted_posts(lines: list[Line], rated: list[set[str]]) -> Iterator[int]:
    """People also set their own sheet in a quotation, so it is another's only if something says so."""
    runs = [(quoted, list(run)) for quoted, run in groupby(range(len(lines)), lambda at: lines[at].quoted)]
    traits = [set().union(*(rated[at] for at in run)) for _, run in runs]
    unquoted = set().union(*(own for own, (quoted, _) in zip(traits, runs, strict=True) if not quoted))
    with_ratings = [n for n, own in enumerate(traits) if own] or [-1]
    for n, (quoted, run) in enumerate(runs):
        above_the_sheet = n <= with_ratings[0] and n < with_ratings[-1]
        credited = any(_ATTRIBUTION.search(line.text) for line in lines[max(0, run[0] - 1) : run[0] + 1])
        repeats = len(traits[n] & unquoted) > (0 if above_the_sheet else 1)
        if quoted and (repeats or (credited and (above_the_sheet or unquoted))):
            yield from run
