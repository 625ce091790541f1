"""Players' Markdown as HTML. Raw HTML stays text, and nothing is loaded from elsewhere."""

import json
from typing import Any

from django.template.defaultfilters import linebreaks_filter
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from rules.features import markdown_limits
from rules.features.links import LINK, UNKNOWN, Link, LinkedText, as_words


def _read_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found is None or "links" not in state.env:
        return False
    if not silent:
        state.push("table_link", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _draw_link(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    link = env["links"].get(tokens[index].content, Link(UNKNOWN))
    if link.opens:
        return format_html(
            '<button type="button" class="live-link" data-open="{}">{}</button>', link.opens, link.words
        )
    if link.command:
        button = '<button type="button" class="live-link acts" data-command="{}" data-tell>{}</button>'
        return format_html(button, json.dumps(link.command), link.words)
    return escape(link.words)


_reader = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")
_reader.inline.ruler.before("link", "table_link", _read_link)
_reader.add_render_rule("table_link", _draw_link)


def to_html(source: str | LinkedText) -> SafeString:
    text, env = (source, {}) if isinstance(source, str) else (source.text, {"links": source.links})
    if markdown_limits.problem(text):
        return linebreaks_filter(source if isinstance(source, str) else as_words(source))
    tokens = _reader.parse(text, env)
    for token in tokens:
        token.attrs.pop("style", None)  # a table's alignment, which the Content-Security-Policy forbids
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, max(3, int(token.tag[1]) + 1))}"  # below the page's own title
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs.update(target="_blank", rel="noopener noreferrer")
    return mark_safe(_reader.renderer.render(tokens, _reader.options, env))
