from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.core.signals import request_finished
from django.db import connections
from django.dispatch import receiver

from tabletop import data_dir

data_dir.prepare()
_http: Any = get_asgi_application()

from campaigns.live.routing import routes  # noqa: E402 (models can be imported only once Django is set up)
from tabletop.proxies import Forwarded  # noqa: E402

application = Forwarded(ProtocolTypeRouter({"http": _http, "websocket": URLRouter(routes)}))


@receiver(request_finished)
def _close_connections(**kwargs: Any) -> None:
    """Each request has a thread of its own, so its connection could never be used again."""
    connections.close_all()
