"""The product's settings, with dice that a test can script. Servers that tests start use them too."""

import os
import sys
import tempfile

# Without cached bytecode, which many containers switch off, each server takes three times as long to start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

os.environ.setdefault("SECRET_KEY", "only-for-tests")
if "TABLETOP_DATA_DIR" not in os.environ:
    _data_dir = tempfile.TemporaryDirectory(prefix="tabletop-tests-")  # removed when this process ends
    os.environ["TABLETOP_DATA_DIR"] = _data_dir.name
os.environ.setdefault("TABLETOP_RATE_LIMITS", "off")
os.environ.setdefault("TABLETOP_CLOUDFLARED", "no-tunnel-in-tests")

from tabletop.settings import *  # noqa: E402, F403
from tests import missing_variables  # noqa: E402

SOCKET_STALL_SECONDS = int(os.environ.get("TEST_STALL_SECONDS", SOCKET_STALL_SECONDS))  # noqa: F405
NOTICE_ROUND_SECONDS = float(os.environ.get("TEST_NOTICE_ROUND_SECONDS", NOTICE_ROUND_SECONDS))  # noqa: F405
HTTP_STALL_SECONDS = int(os.environ.get("TEST_HTTP_STALL_SECONDS", HTTP_STALL_SECONDS))  # noqa: F405
NETWORK_ADDRESSES = ["127.0.0.2", "127.0.0.3"]  # the home network of a test is this machine
NOTICE_PAUSE_SECONDS = float(os.environ.get("TEST_NOTICE_PAUSE_SECONDS", NOTICE_PAUSE_SECONDS))  # noqa: F405
if os.environ.get("TEST_CRAMPED"):
    MAX_ARRIVING_MB, MAX_SOCKETS["address"] = 1, 2  # noqa: F405
if missing_variables.NOTES in os.environ:
    missing_variables.watch()
STRICT_RENDER_CACHE = True
DICE = "tests.scripted.dice"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
