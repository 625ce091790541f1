from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

from tabletop import data_dir

data_dir.prepare()
_http: Any = get_asgi_application()

from campaigns.live.routing import routes  # noqa: E402 (models can be imported only once Django is set up)

application = ProtocolTypeRouter({"http": _http, "websocket": URLRouter(routes)})
