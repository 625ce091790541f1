"""Hashing passwords without slowing the tables. Each hash takes a core for a good part of a second."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

NICENESS = 5  # a third of the usual share. With much less, logins would starve on a loaded machine


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere a priority is the whole process's
        with suppress(OSError):
            thread = threading.get_native_id()
            os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + NICENESS)


_worker = ThreadPoolExecutor(1, "passwords", _lower_priority)


class OneAtATime(PBKDF2PasswordHasher):
    """Django's usual hash, to the byte, worked out in one thread of low priority."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        if not connection.in_atomic_block:
            connection.close()  # or a queue of logins would hold all of PostgreSQL's pool
        return _worker.submit(super().encode, password, salt, iterations).result()
