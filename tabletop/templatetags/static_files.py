from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from tabletop import static_files

register = template.Library()


@register.simple_tag
def styles(*names: str) -> str:
    """One request for several files of static/css/, which are named without their ending."""
    joined = "+".join(" ".join(names).split())
    return format_html('<link rel="stylesheet" href="{}css/{}.css">', settings.STATIC_URL, joined)


@register.simple_tag
def import_map() -> str:
    return mark_safe(f'<script type="importmap">{static_files.import_map()}</script>')
