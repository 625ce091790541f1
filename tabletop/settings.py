"""Settings. What a host may change comes from the environment; docs/hosting.md lists it."""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from tabletop import data_dir

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = data_dir.path()

SECRET_KEY = env.str("SECRET_KEY", "")
DEBUG = env.bool("TABLETOP_DEBUG", False)
RATE_LIMITS = env.str("TABLETOP_RATE_LIMITS", "on").lower() != "off"

PUBLIC_URL = env.str("TABLETOP_PUBLIC_URL", "").rstrip("/").lower()
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    sys.exit(f"--public-url must look like https://table.example.org, with no path; it is {PUBLIC_URL}")
LISTEN_HOST = "127.0.0.1"  # set by `tabletop serve`

# A GM's laptop is reached by whatever name or address the home network gives it.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "tabletop",
    "tabletop.accounts",
    "rules",
    "sheets",
    "campaigns",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "tabletop.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tabletop.middleware.RefusalPages",
]

ROOT_URLCONF = "tabletop.urls"
ASGI_APPLICATION = "tabletop.asgi.application"

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
            ],
            "builtins": [
                "django.templatetags.static",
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
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 20}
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

DICE = "rules.dice.RandomDice"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [{"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "front"
SESSION_COOKIE_NAME = "tabletop_session"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # the most that browsers allow: for a guest, the cookie is the seat
CSRF_COOKIE_NAME = "tabletop_csrf"
CSRF_FAILURE_VIEW = "tabletop.views.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 512 * 1024

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_USE_MANIFEST = False
MEDIA_ROOT = DATA_DIR / "uploads"
UPLOAD_QUOTA_MB = env.int("TABLETOP_UPLOAD_QUOTA_MB", 500)  # for each campaign

USE_I18N = False
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tabletop.accounts.bearer.BearerAuthentication"],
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
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Django warns of every 4xx with its path, and some paths hold an invite code.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
