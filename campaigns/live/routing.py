from typing import Any

from django.conf import settings
from django.urls import path, re_path

from campaigns.live.browser import BrowserSocket
from campaigns.live.socket import NoSuchSocket, TableSocket

_path: Any = path  # Django's types know only HTTP views
_re_path: Any = re_path

ROOT = f"{settings.PUBLIC_PATH}/".removeprefix("/")

routes = [
    _path(f"{ROOT}ws/v1/campaigns/<uuid:id>/", TableSocket.as_asgi()),
    _path(f"{ROOT}table/<uuid:id>/socket/", BrowserSocket.as_asgi()),
    _re_path("", NoSuchSocket.as_asgi()),
]
