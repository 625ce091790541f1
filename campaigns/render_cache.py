"""Drawing a template once for the same context. Most commands leave most of a table's page as it was."""

import hashlib
import pickle
import threading
from collections import OrderedDict

from django.conf import settings
from django.template.loader import render_to_string

from rules.model import Json

MAX_CHARS = 16_000_000


class Drawings:
    """The most recently used, found by the whole of their context, so that none can ever be out of date."""

    def __init__(self) -> None:
        self._html: OrderedDict[bytes, str] = OrderedDict()
        self._chars = 0
        self._lock = threading.Lock()

    def draw(self, template: str, context: Json, **named: object) -> str:
        """`named` adds objects that never change and live as long as the process, such as a game."""
        try:
            whole = pickle.dumps((template, context, [(name, id(value)) for name, value in named.items()]))
        except (pickle.PicklingError, TypeError, AttributeError):
            return render_to_string(template, context | named)  # it holds a function or a generator
        key = hashlib.sha256(whole).digest()
        with self._lock:
            if key in self._html and not settings.DEBUG:
                self._html.move_to_end(key)
                return self._html[key]
        html = render_to_string(template, context | named)
        with self._lock:
            self._chars += len(html) - len(self._html.get(key, ""))
            self._html[key] = html
            while self._chars > MAX_CHARS:
                self._chars -= len(self._html.popitem(last=False)[1])
        return html


drawings = Drawings()
