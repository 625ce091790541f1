"""A line of chat as HTML: paragraphs, emphasis, quotes, links and its rolls. HTML stays text."""

import re
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from rules.features.chat.events import Said
from rules.features.chat.inline_rolls import MAX_ROLLS, with_each_replaced

# Private-use characters hold the rolls' places while the text is read.
FIRST_PLACE = 0x10FF00
PLACE = re.compile(f"[{chr(FIRST_PLACE)}-{chr(FIRST_PLACE + MAX_ROLLS - 1)}]")
# Only "> " starts a quote, and only one deep, so that >_< stays a face.
NO_QUOTE = re.compile(r"(?m)^([ \t]*>[ \t]+|[ \t]*(?!>(?:[ \t]|$)))>")
WEB_ADDRESS = re.compile(r"(?i)https?://|mailto:")
RULES = (
    "blockquote",
    "newline",
    "escape",
    "backticks",
    "strikethrough",
    "emphasis",
    "link",
    "autolink",
    "linkify",
)


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(WEB_ADDRESS.match(url))


def _draw_text(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    token, rolls = tokens[index], env["rolls"]
    html = PLACE.sub(lambda place: rolls.pop(place[0], ""), escape(token.content))
    return f"<code>{html}</code>" if token.type == "code_inline" else html


def _draw_link(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    return f'<a href="{escape(tokens[index].attrs["href"])}" target="_blank" rel="noopener noreferrer">'


_reader = _Reader("zero", {"breaks": True, "linkify": True}).enable(list(RULES))
_reader.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]
_reader.add_render_rule("softbreak", lambda *args: "\n")  # the page keeps spaces and line breaks as typed
_reader.add_render_rule("hardbreak", lambda *args: "\n")
_reader.add_render_rule("text", _draw_text)
_reader.add_render_rule("code_inline", _draw_text)
_reader.add_render_rule("link_open", _draw_link)


def to_html(said: Said) -> SafeString:
    rolls = {
        chr(FIRST_PLACE + n): render_to_string("campaigns/events/inline_roll.html", {"roll": roll}).strip()
        for n, roll in enumerate(said.rolls[:MAX_ROLLS])
    }
    text = with_each_replaced(PLACE.sub("\ufffd", said.text), list(rolls))
    html = _reader.render(NO_QUOTE.sub(r"\1\\>", text), {"rolls": rolls})
    # What is left stood where nothing is drawn, such as in a link's address. No roll may go unseen.
    return mark_safe(html + "".join(rolls.values()))
