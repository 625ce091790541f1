from django import template
from django.conf import settings
from django.template import Context

from campaigns import addresses
from rules.model import Json
from tabletop.host import tunnel
from tabletop.host.friends import ways

register = template.Library()


@register.inclusion_tag("tabletop/host/friends.html", takes_context=True)
def let_friends_in(context: Context) -> Json:
    """The host's controls, for the host's page or a table's Invite. Draw it for nobody else."""
    request = context["request"]
    table, offered = request.resolver_match.kwargs.get("id", ""), ways.home_addresses()
    home = addresses.home_address()
    return {
        "csrf_token": context.get("csrf_token"),
        "table": table,
        "target": "#panel-invite" if table else "#friends",
        "ways": ways,
        "problem": request.session.pop("friends problem", ""),
        "home_url": home and addresses.url(home, request.get_port()),
        "home_is_gone": bool(settings.HOME_ADDRESS) and settings.HOME_ADDRESS not in offered,
        "likeliest": offered[0] if offered else "",
        "others": [address for address in offered if address != home],
        "installed": bool(tunnel.program()),
    }
