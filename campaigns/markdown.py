"""Players' Markdown as HTML. Raw HTML stays text, and nothing is loaded from elsewhere."""

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

_reader = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")


def to_html(text: str) -> SafeString:
    tokens = _reader.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)  # a table's alignment, which the Content-Security-Policy forbids
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, max(3, int(token.tag[1]) + 1))}"  # below the page's own title
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs.update(target="_blank", rel="noopener noreferrer")
    return mark_safe(_reader.renderer.render(tokens, _reader.options, {}))
