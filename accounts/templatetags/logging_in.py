from urllib.parse import urlencode

from django import template
from django.urls import reverse

from accounts.views import next_page

register = template.Library()

NO_WAY_BACK = ("front", "login", "signup", "logout", "recover", "reset-password")


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, name: str) -> str:
    """The address of the login or sign-up page, which then returns to the page that is being drawn."""
    request, back = context.get("request"), ""
    if request and request.resolver_match:
        if request.resolver_match.url_name in NO_WAY_BACK:
            back = next_page(request)
        elif request.method == "GET" or request.resolver_match.url_name in ("join", "personal-link"):
            back = request.get_full_path()
    return f"{reverse(name)}?{urlencode({'next': back}, safe='/')}" if back else reverse(name)
