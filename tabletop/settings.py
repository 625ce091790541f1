"""Settings. What a host may change comes from the environment; docs/hosting.md lists it."""

import re
import sys
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from rules.engine.registry import asset_folders
from tabletop import data_dir
from tabletop.contents_hash import contents_hash

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = data_dir.path()
BACKUP_DIR = Path(env.str("TABLETOP_BACKUP_DIR", "") or DATA_DIR / "backups").expanduser().resolve()

SECRET_KEY = env.str("SECRET_KEY", "")
DEBUG = env.bool("TABLETOP_DEBUG", False)
RATE_LIMITS = env.str("TABLETOP_RATE_LIMITS", "on").lower() != "off"
# On Windows the event loop fails outright past 512 connections, and pages need some of those too.
_sockets = env.int("TABLETOP_MAX_SOCKETS", 250 if sys.platform == "win32" else 10_000)
MAX_SOCKETS = {"seat": 250, "address": 2500, "server": _sockets}
MAX_CAMPAIGNS = env.int("TABLETOP_MAX_CAMPAIGNS", 1000)  # that one account has founded
MAX_ARRIVING_MB = 2000  # of all large bodies together, which wait on the disk
SOCKET_STALL_SECONDS = 20  # a client that reads nothing for this long is dropped
NOTICE_HOSTS = env.list("TABLETOP_NOTICE_HOSTS", default=[])  # besides Discord and the push services
NOTICE_ROUND_SECONDS = 2.0  # how often the database is asked what is to be sent
NOTICE_PAUSE_SECONDS = 3.0  # how long an open page has to say that it is in view, before a push
HTTP_STALL_SECONDS = 60  # the same for a download, and for a connection with nothing to do
STOP_SECONDS = 5  # that work still under way gets, once the server is told to stop


def _origin(url: str) -> str:
    """As a browser would write it in an Origin header."""
    parts = urlsplit(url.strip().lower())
    if parts.scheme not in ("http", "https") or not parts.hostname or any((*parts[3:], parts.username)):
        raise ValueError(url)
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    usual = parts.port in (None, {"http": 80, "https": 443}[parts.scheme])
    return f"{parts.scheme}://{host}" if usual else f"{parts.scheme}://{host}:{parts.port}"


def _path(url: str) -> str:
    path = urlsplit(url.strip()).path.rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII):
        raise ValueError(url)
    return path


# PUBLIC_URL is the origin alone. PUBLIC_PATH is empty or like "/table", and `reverse()` includes it.
_public = env.str("TABLETOP_PUBLIC_URL", "")
try:
    PUBLIC_URL, PUBLIC_PATH = _public and _origin(_public), _path(_public)
except ValueError:
    sys.exit(
        "--public-url must look like https://table.example.org or https://example.org/table/, "
        f"with only a-z, A-Z, 0-9 and - _ . ~ in its path; it is {_public}"
    )
try:
    TRUSTED_PROXIES = [ip_network(p.strip(), False) for p in env.list("TABLETOP_TRUSTED_PROXIES", default=[])]
except ValueError as error:
    sys.exit(f"TABLETOP_TRUSTED_PROXIES must look like 192.168.1.2,172.16.0.0/12: {error}")
LISTEN_HOST = "127.0.0.1"  # set by `tabletop serve`
HOME_ADDRESS = ""  # set while the host lets the home network in by this address
NETWORK_ADDRESSES: list[str] = []  # in place of the adapters' addresses, for tests
CLOUDFLARED = env.str("TABLETOP_CLOUDFLARED", "cloudflared")
TUNNEL_START_SECONDS = 60

# tabletop.proxies.wrong_host judges names instead, since a home network may give a laptop any address.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https:"):
    # The middleware lifts these two for a GM who comes straight to http://127.0.0.1.
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 24 * 3600
    # Redirecting to https is the proxy's job, and the host's other subdomains are not ours to bind to it.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W008", "security.W021"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "tabletop",
    "accounts",
    "sheets",
    "campaigns",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "tabletop.static_files.middleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "tabletop.middleware.content_security_policy",
    "tabletop.middleware.by_address",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tabletop.middleware.RefusalPages",
]

ROOT_URLCONF = "tabletop.urls_under_path" if PUBLIC_PATH else "tabletop.urls"
ASGI_APPLICATION = "tabletop.asgi.application"

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates", *asset_folders("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
            ],
            "builtins": [
                "django.templatetags.static",
                "tabletop.templatetags.static_files",
                "sheets.templatetags.parts",
                "sheets.templatetags.fields",
                "campaigns.templatetags.commands",
            ],
        },
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "tabletop.sqlite3"}
}
_database = DATABASES["default"]
if "sqlite" in _database["ENGINE"]:
    # With SQLite's default, deferred transactions, a third of concurrent commands fail.
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Without fullfsync, macOS leaves a commit in the drive's cache. Other systems ignore it.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA cache_size=-32000"
        ),
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 20, "timeout": 10}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# One process needs no layer: campaigns.live.hub hands updates straight to its sockets.
# The pub/sub layer is the one that survives idle spells and a restart of Redis.
REDIS_URL = env.str("REDIS_URL", "")
CHANNEL_LAYERS = (
    {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    if REDIS_URL
    else {}
)

# A context that cannot be cached is an error in tests. In play it is drawn afresh, with one warning.
STRICT_RENDER_CACHE = False

DICE = "rules.dice.RandomDice"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [{"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}]
PASSWORD_HASHERS = ["accounts.hashing.OneAtATime"]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "front"
SESSION_COOKIE_NAME = "tabletop_session"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # the most that browsers allow: for a guest, the cookie is the seat
CSRF_COOKIE_NAME = "tabletop_csrf"
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = f"{PUBLIC_PATH}/"
CSRF_FAILURE_VIEW = "tabletop.views.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 512 * 1024

STATICFILES_DIRS = [ASSETS / "static", *asset_folders("static")]
PLAIN_STATIC_URL = SERVESTATIC_STATIC_PREFIX = f"{PUBLIC_PATH}/static/"
_static_hash = contents_hash(STATICFILES_DIRS)
STATIC_URL = f"{PLAIN_STATIC_URL}v-{_static_hash}/"
PAGES_HASH = _static_hash + contents_hash(TEMPLATES[0]["DIRS"])  # an open table reloads when it changes
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_USE_MANIFEST = False
MEDIA_ROOT = DATA_DIR / "uploads"
UPLOAD_QUOTA_MB = env.int("TABLETOP_UPLOAD_QUOTA_MB", 500)  # for each campaign

USE_I18N = False
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.bearer.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["tabletop.api.StorableJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "tabletop.api.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tabletop.api.error_response",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tabletop",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": ["campaigns.schema.add_commands_and_events"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "tabletop.logs.WithoutSecrets",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Django warns of every 4xx, which is no news to a host.
        "django": {"handlers": [], "level": "ERROR"},
        # It prints a traceback every second while Redis is down, which the hub says in a line.
        "channels_redis": {"level": "CRITICAL"},
    },
}
