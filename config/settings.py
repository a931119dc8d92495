"""Settings. What an operator may change comes from the environment: see docs/operations.md."""

from email.utils import formataddr
from operator import attrgetter
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from config import environment as env
from config import languages, oidc
from config.api.schema.settings import SPECTACULAR_SETTINGS  # noqa: F401

DEBUG = False
DATA_DIR = env.data_dir()
SECRET_KEY = env.secret_key(DATA_DIR)
DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
LANGUAGE_CODE = languages.ENGLISH
LANGUAGES = list(languages.NAMES.items())
LOCALE_PATHS = [languages.LOCALE]

INSTALLED_APPS = [
    "games",
    "games.moderation",
    "games.posts",
    "games.review",
    "games.tournaments",
    "games.clubs",
    "games.site",
    "games.activity",
    "accounts",
    "accounts.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.server.middleware.CrossOriginMiddleware",
    "config.server.middleware.LanguageMiddleware",
    "config.server.middleware.RequestChecksMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Served from the installed packages, so there is no collectstatic step to forget.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

# What the operator calls the server, and how to reach them.
DEFAULT_NAME = "Crazy Eights"
SERVER_NAME = env.line("EIGHTS_NAME", 60) or DEFAULT_NAME
CONTACT = env.line("EIGHTS_CONTACT", 200).removeprefix("mailto:")

# Where users reach the server.
_public = env.public_url()
_https = _public.scheme == "https"
PUBLIC_URL = _public.geturl()
TRUSTED_PROXIES = env.proxies()
ALLOWED_HOSTS = [
    _public.netloc.removesuffix(f":{_public.port}"),
    *("localhost", "127.0.0.1", "[::1]"),
    *env.hosts(),
]
CSRF_FAILURE_VIEW = "accounts.admin.stale_form.page"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = _https
SESSION_COOKIE_AGE = 12 * 3600
# Without a trusted proxy every request looks like plain HTTP, and a redirect would loop.
SECURE_SSL_REDIRECT = _https and bool(TRUSTED_PROXIES)
SECURE_SSL_HOST = _public.netloc
SECURE_REDIRECT_EXEMPT = [r"^(healthz|metrics)/?$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# HSTS for subdomains and preload lists bind other sites of the domain: not ours to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# These name Django's settings, which no operator sets. `config.checks` names our variables instead.
SILENCED_SYSTEM_CHECKS += [f"security.W{number:03}" for number in (4, 8, 9, 12, 16)]

# The API takes tokens and never cookies, so any origin may call it.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = [
    *("accept", "accept-language", "authorization", "cache-control", "content-type"),
    *("idempotency-key", "if-none-match", "last-event-id", "x-request-id"),
]
CORS_EXPOSE_HEADERS = ["ETag", "Location", "Retry-After", "X-Request-ID"]

# Accounts.
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.auth.backends.LimitedBackend"]
PASSWORD_HASHERS = ["accounts.auth.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [{"NAME": "accounts.auth.password_rules.PasswordRules"}]
REGISTRATION = env.choice("EIGHTS_REGISTRATION", "open", "code", "closed")
REGISTRATION_CODE = env.text("EIGHTS_REGISTRATION_CODE")
if REGISTRATION == "code" and not REGISTRATION_CODE:
    raise ImproperlyConfigured("EIGHTS_REGISTRATION is 'code', so set EIGHTS_REGISTRATION_CODE.")
GUESTS = env.choice("EIGHTS_GUESTS", "on", "off") == "on"
OIDC = oidc.from_environment()
RATE_LIMITS = env.choice("EIGHTS_RATE_LIMITS", "on", "off") == "on"
LIMITS = env.text("EIGHTS_LIMITS")
ADMIN_2FA = env.choice("EIGHTS_ADMIN_2FA", "optional", "required")
OTP_TOTP_ISSUER = SERVER_NAME
OTP_ADMIN_HIDE_SENSITIVE_DATA = True

# Private networks that a webhook may be sent to all the same.
WEBHOOK_NETWORKS = env.networks("EIGHTS_WEBHOOK_NETWORKS")

# Mail.
_smtp = env.email() or {}
# The log stands in for a mail server only where its reader is the one player.
SENDS_MAIL = bool(_smtp) or env.is_loopback(_public)
EMAIL_BACKEND = _smtp.get("EMAIL_BACKEND", "accounts.mail.backends.LogBackend")
EMAIL_HOST = _smtp.get("EMAIL_HOST", "")
EMAIL_USE_TLS = _smtp.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _smtp.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _smtp.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _smtp.get("EMAIL_HOST_USER", "")
EMAIL_HOST_PASSWORD = _smtp.get("EMAIL_HOST_PASSWORD", "")
EMAIL_LOGIN_WITHOUT_TLS = _smtp.get("EMAIL_LOGIN_WITHOUT_TLS", False)
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = env.sender(formataddr((SERVER_NAME, f"eights@{ALLOWED_HOSTS[0]}")))
TURN_MAIL_SECONDS = env.seconds("EIGHTS_TURN_MAIL_SECONDS", 300)

# Serving.
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
# Requests that hash a password, as "METHOD /path", besides the endpoints declared with `hashes`.
# They wait for a thread of their own.
PASSWORD_ROUTES = r"POST /admin/(login|password_change)/?"
# Reads that can take long. They have threads of their own too, and a time limit.
SLOW_ROUTES = (
    r"(GET|HEAD) /(admin(/.*)?|api/schema|api/v1/"
    r"(games/[^/]+/hint|me/export|me/games\.csv|tournaments"
    r"|clubs/[^/]+/(tournaments|standings(\.csv)?)))/?"
)
# Requests that wait for the OpenID Connect provider, in threads of their own.
PROVIDER_ROUTES = r"(GET|HEAD) /api/v1/auth/provider/(start|callback)/?"
# Requests that are tried on the event loop first: see config.api.fast_path.
FAST_PATH_ROUTES = r"POST /api/v1/games/[0-9a-fA-F-]+/moves/?"
SERVER_TASKS = ["games.live.hub.run", "games.play.heartbeat.run"]
METRICS_TOKEN = env.text("EIGHTS_METRICS_TOKEN")
METRICS_COLLECTORS = [
    "games.play.metrics.GameGauges",
    "games.review.metrics.ReviewGauges",
    "games.activity.metrics.WeekGauges",
]

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "config.api.schema.operations.Schema",
    "EXCEPTION_HANDLER": "config.api.errors.handle_api_error",
    "NON_FIELD_ERRORS_KEY": "body",
}

_json = env.choice("EIGHTS_LOG_FORMAT", "text", "json") == "json"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "config.logs.JsonLines" if _json else "config.logs.TextLines"}},
    "filters": {
        "tracebacks": {"()": "django.utils.log.CallbackFilter", "callback": attrgetter("exc_info")}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "INFO"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # The router already logs every reply. Only a traceback adds to that.
        "django.request": {"filters": ["tracebacks"]},
        "uvicorn": {"level": "WARNING"},
    },
}

env.refuse_near_misses()
