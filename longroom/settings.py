"""Every setting that a deployment changes comes from the environment; docs/running.md lists them."""

import os
from urllib.parse import urlsplit

import django_stubs_ext

from longroom.environment import (
    assets_folder,
    checking_certificates,
    data_folder,
    database,
    env,
    stored_secret_key,
    whole_number,
)

django_stubs_ext.monkeypatch()

DATA_DIR = data_folder()
ASSETS_DIR = assets_folder()
DEBUG = env.bool("LONGROOM_DEBUG", False)
SECRET_KEY = env.str("LONGROOM_SECRET_KEY", "") or stored_secret_key(DATA_DIR)
SITE_URL = env.str("LONGROOM_URL", "").rstrip("/")
SITE_ADDRESS = SITE_URL or env.str("LONGROOM_SERVED_AT", "http://127.0.0.1:8000")  # for mail; `serve` sets the second
REDIS_URL = env.str("REDIS_URL", "")
PROXIES = env.list("LONGROOM_PROXIES", default=[])  # whose X-Forwarded-For is believed, besides this machine's
# Hosts that webhooks and push may call although they are not public.
WEBHOOK_HOSTS = {host.strip(" []").lower() for host in env.list("LONGROOM_WEBHOOK_HOSTS", default=[])}
FORECASTS = env.bool("LONGROOM_FORECASTS", True)
FORECAST_MATCHES: int | None = None  # to learn from, if not as many as the engine would choose
_QUOTAS = {"LEAGUES": 100, "OVERS": 1_000_000, "QUEUED": 5000, "OPEN_MATCHES": 1000, "TOKENS": 200}  # for each person
_QUOTAS |= {"PACKS": 50, "TEAMS": 300, "PLAYERS": 5000, "UPLOAD_MB": 100}
QUOTAS = {name: whole_number(f"LONGROOM_MOST_{name}", usual) for name, usual in _QUOTAS.items()}

OTHER_HOSTS = env.list("LONGROOM_HOSTS", default=[])
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *OTHER_HOSTS]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
IS_HTTPS = SITE_URL.startswith("https:")
if IS_HTTPS:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^api/"]  # programs may call the port itself, from behind the proxy
    # Extending HSTS to subdomains, or into browsers' preload lists, binds hosts that are not this site's.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "league",
    "api",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    *(["longroom.proxy.presume_https"] if IS_HTTPS else []),
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "league.presses.PressMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "league.middleware.PageMiddleware",
    "api.etags.etags",
]
ROOT_URLCONF = "longroom.urls"
FORM_RENDERER = "league.forms.rendering.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "league.templatetags.longroom", "league.templatetags.crests"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "league.visitors.own_entries",
                "league.visitors.own_inbox",
            ],
        },
    }
]

DATABASES = {"default": database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # there is no build step, so nothing to collect
MEDIA_ROOT = DATA_DIR / "uploads"

AUTH_USER_MODEL = "league.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # from the latest visit. A guest lasts as long

MAIL_IS_SET_UP = bool(env.str("EMAIL_URL", ""))
vars().update(env.email_url_config(env.str("EMAIL_URL", "") or "consolemail://"))
MAIL_BACKEND, EMAIL_BACKEND = vars()["EMAIL_BACKEND"], "league.services.work.mail.QueuedBackend"
DEFAULT_FROM_EMAIL = env.str("LONGROOM_MAIL_FROM", "longroom@localhost")
EMAIL_TIMEOUT = 10

ACCOUNT_ADAPTER = "league.visitors.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if MAIL_IS_SET_UP else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Longroom] "
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_BLACKLIST = ["guest"]  # the name that everyone without an account goes by
ACCOUNT_RATE_LIMITS = False  # allauth counts in each process's memory; league/limits.py counts in the database

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_THROTTLE_CLASSES": ["api.throttling.RateLimits"],
    "DEFAULT_PARSER_CLASSES": [
        "api.parsers.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_METADATA_CLASS": None,  # the schema describes the routes; DRF's OPTIONS needs a serializer on each
    "DEFAULT_PAGINATION_CLASS": "api.paging.Pages",
    "DEFAULT_SCHEMA_CLASS": "api.schema.Schema",
    "EXCEPTION_HANDLER": "api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "URL_FORMAT_OVERRIDE": None,  # `format` is a word of cricket here
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Longroom",
    "DESCRIPTION": "Leagues, scorecards and online play for tabletop cricket games.\n\n[Back to the site](/)",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": ["api.schema.add_engine_shapes"],
}

# The database is the work list, so the broker only wakes workers, and may lose or repeat its messages.
CELERY_BROKER_URL = checking_certificates(REDIS_URL) or "memory://"
CELERY_TASK_DEFAULT_QUEUE = env.str("LONGROOM_QUEUE", "longroom")
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 5}
# Celery 5.7's worker can die if it tries to put back a message after Redis has gone. The sweeper sends it again anyway.
CELERY_BROKER_TRANSPORT_OPTIONS["ack_emulation"] = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_CONCURRENCY = max(2, os.cpu_count() or 1)  # long work takes one process at most
CELERY_BEAT_SCHEDULER = "league.beat:Timekeeper"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
