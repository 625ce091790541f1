"""Drawing a template once for the same context. Most commands leave most of a table's page as it was."""

import hashlib
import logging
import pickle
import threading

from cachetools import LRUCache, cached
from django.conf import settings
from django.template.loader import render_to_string

from rules.model import Json

MAX_CHARS = 16_000_000

log = logging.getLogger(__name__)


class Drawings:
    """The most recently used, found by the whole of their context, so that none can ever be out of date."""

    def __init__(self) -> None:
        cache: LRUCache[bytes, str] = LRUCache(MAX_CHARS, getsizeof=len)
        self._render = cached(cache, key=lambda key, *_: key, lock=threading.Lock())(_render)
        self._warned_of: set[str] = set()

    def draw(self, template: str, context: Json, **named: object) -> str:
        """`named` adds objects that never change and live as long as the process, such as a game."""
        try:
            whole = pickle.dumps((template, context, [(name, id(value)) for name, value in named.items()]))
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            if settings.STRICT_RENDER_CACHE:
                raise
            self._warn_once(getattr(named.get("panel"), "template", template), error)
            return render_to_string(template, context | named)
        if settings.DEBUG:  # templates may be edited meanwhile
            return render_to_string(template, context | named)
        return self._render(hashlib.sha256(whole).digest(), template, context | named)

    def _warn_once(self, template: str, error: Exception) -> None:
        """A host's own game may put a function or a generator in a context. It works, but more slowly."""
        if template not in self._warned_of:
            self._warned_of.add(template)
            log.warning("%s is drawn afresh each time, as its context is not plain data: %s", template, error)


def _render(key: bytes, template: str, context: Json) -> str:
    return render_to_string(template, context)


drawings = Drawings()
