"""The log as one viewer sees it, to keep: as Markdown, or as a page that needs no server."""

import base64
import hashlib
import mimetypes
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC
from functools import cache
from itertools import groupby
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.html import format_html

from campaigns import log, recap
from campaigns.models import Campaign
from rules.events import QUIET_TOPICS
from rules.seats import Viewer
from sheets.templatetags.parts import GAME_STYLES

STYLES = (
    "css/tokens.css",
    "css/components.css",
    "css/dice.css",
    "css/cards.css",
    "css/chat.css",
    "css/transcript.css",
)
ICONS = "img/icons.svg"
NAME_BUTTON = re.compile(r'<button class="name"[^>]*>(.*?)</button>', re.S)
NEEDS_THE_SERVER = re.compile(r'<(button|time|template)\b.*?</\1>|<img class="likeness"[^>]*>', re.S)
LINES_GO_HERE = "<!-- lines -->"
# What is markup anywhere, and what is markup at the start of a line.
MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=:]|(?:(?<=^\d)|(?<=\d\d))[.)](?= |$)")


@dataclass
class Entry:
    line: log.Line
    heading: str
    taken_back: bool

    @property
    def time(self) -> str:
        return f"{self.line.at.astimezone(UTC):%H:%M}"


@dataclass
class Transcript:
    campaign: Campaign
    viewer: Viewer
    night: int = 0  # 0: all of it
    everything: bool = False  # with sheet edits and map moves

    def sections(self) -> Iterator[tuple[str, Iterator[Entry]]]:
        return groupby(self._entries(), lambda entry: entry.heading)

    def _entries(self) -> Iterator[Entry]:
        campaign, game, taken_back = self.campaign, self.campaign.game, log.taken_back(self.campaign)
        rows = (
            recap.rows_of(campaign, self.viewer, self.night)
            if self.night
            else log.visible(campaign, self.viewer)
        )
        night, heading, day = -1, "", None
        for row in log.in_pages(rows if self.everything else rows.exclude(topic__in=QUIET_TOPICS)):
            line, at = log.Line.of(row), row.at.astimezone(UTC)
            if row.night != night or (not night and at.date() != day):
                night, day = row.night, at.date()
                heading = f"{game.night_title} {night} · " * bool(night) + f"{at.day} {at:%B %Y}"
            yield Entry(line, heading, taken_back.holds(line.seq, line.event))


def markdown(transcript: Transcript) -> Iterator[str]:
    campaign = transcript.campaign
    yield f"# {_plain(' '.join(campaign.name.split()))}\n\n{campaign.game.name}. Times are in UTC.\n"
    for heading, entries in transcript.sections():
        yield f"\n## {heading}\n\n"
        for entry in entries:
            event = entry.line.event
            marks = {
                "private": not entry.line.audience.public,
                "by hand": event.by_hand,
                "real dice": event.real_dice,
                "taken back": entry.taken_back,
            }
            noted = ", ".join(mark for mark, applies in marks.items() if applies)
            yield f"- `{entry.time}` {_plain(event.line)}{f' *({noted})*' * bool(noted)}\n"


def _plain(text: str) -> str:
    """Markdown that shows just this text, within a list's item."""
    return "\\\n  ".join(MARKUP.sub(r"\\\g<0>", line.strip()) for line in text.strip().splitlines())


def page(transcript: Transcript) -> Iterator[str]:
    game = transcript.campaign.game
    context = {"transcript": transcript, "game": game, "policy": policy(game.slug)}
    top, bottom = render_to_string("campaigns/transcript.html", context).split(LINES_GO_HERE)
    yield top.replace("</head>", f"<style>{_styles(game.slug)}</style>\n</head>")
    for heading, entries in transcript.sections():
        yield format_html('<h2>{}</h2>\n<ol class="lines">\n', heading)
        yield from map(_card, entries)
        yield "</ol>\n"
    yield f"<div hidden>{_static(ICONS).read_text('utf-8')}</div>{bottom}"


def policy(slug: str) -> str:
    """The page's one style sheet is inside it, and is all that it may use."""
    digest = base64.b64encode(hashlib.sha256(_styles(slug).encode()).digest()).decode()
    return f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; font-src data:; base-uri 'none'"


def _card(entry: Entry) -> str:
    """The table's own card. Users' text in it is escaped, so these replacements meet only our markup."""
    html = NEEDS_THE_SERVER.sub("", NAME_BUTTON.sub(r'<b class="name">\1</b>', entry.line.html)).replace(
        f'<use href="{settings.STATIC_URL}{ICONS}#', '<use href="#'
    )
    html = html.replace('class="line ', 'class="line taken-back ', entry.taken_back)
    return html.replace('<div class="body">', f'<time>{entry.time}</time><div class="body">', 1)


def _static(name: str) -> Path:
    return Path(str(finders.find(name)))


@cache
def _styles(slug: str) -> str:
    names = [
        name for name in (*STYLES, *(f"games/{slug}/{own}" for own in GAME_STYLES)) if finders.find(name)
    ]
    return "\n".join(map(_with_files_inside, names))


def _with_files_inside(name: str) -> str:
    def inside(url: re.Match[str]) -> str:
        rooted = posixpath.join(settings.PLAIN_STATIC_URL, posixpath.dirname(name), url[1])
        file = _static(posixpath.normpath(rooted).removeprefix(settings.PLAIN_STATIC_URL))
        kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
        return f"url(data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()})"

    return re.sub(r"""url\(["']?([\w./-]+)["']?\)""", inside, _static(name).read_text("utf-8"))
