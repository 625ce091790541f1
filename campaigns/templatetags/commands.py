import json
from typing import Any

from django import template
from django.conf import settings
from django.template.loader import get_template
from django.utils.html import format_html

from campaigns import chat_markup, drawing
from campaigns.markdown import to_html
from campaigns.render_cache import drawings
from rules.features.pictures import encoding
from rules.features.sheets.cards import Card

register = template.Library()


@register.simple_tag
def command(type: str, fields: dict[str, Any] | None = None, /, **more: Any) -> str:
    """The attribute that makes a button or a form send a command. A form adds its own inputs."""
    return format_html('data-command="{}"', json.dumps({"type": type, **(fields or {}), **more}))


@register.simple_tag(takes_context=True)
def figure_card(context: template.Context, card: Card) -> str:
    """A figure's card, which is drawn again only when what it shows has changed."""
    return drawing.draw_card(card, context["viewer"], context["game"])


@register.simple_tag(takes_context=True)
def cached(context: template.Context, name: str, /, **given: Any) -> str:
    """Include a template that gets just these values and the game, and is drawn once for the same ones."""
    return drawings.draw(name, given, game=context["game"])


@register.simple_tag(takes_context=True)
def game_part(context: template.Context, name: str) -> str:
    """Include the game's template of this name, if it has one."""
    try:
        part = get_template(f"games/{context['game'].slug}/{name}")
    except template.TemplateDoesNotExist:
        return ""
    return part.render({str(key): value for key, value in context.flatten().items()})


@register.simple_tag
def upload_limits() -> dict[str, int]:
    return {
        "mb": encoding.MAX_MB,
        "megapixels": encoding.MAX_MEGAPIXELS,
        "quota_mb": settings.UPLOAD_QUOTA_MB,
    }


register.filter("markdown", to_html)
register.filter("chat_markup", chat_markup.to_html)
