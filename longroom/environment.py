"""Turning the environment into settings."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

env = environ.Env()

_NOTICE_A_LOST_SERVER = {"connect_timeout": 10, "keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}


def data_folder() -> Path:
    folder = Path(env.str("LONGROOM_DATA", "") or user_data_path("longroom")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"LONGROOM_DATA must be a folder that can be written to: {error}") from error
    return folder


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place whole, since a web process and its workers may all start at once.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "")
    config: dict[str, Any] = env.db_url_config(url) if url else {"NAME": str(folder / "longroom.sqlite3")}
    if not url or config.get("ENGINE") == "django.db.backends.sqlite3":
        # Without IMMEDIATE, a transaction that reads and then writes fails at once instead of waiting its turn.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"  # so that a power cut loses nothing acknowledged
        options = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": pragmas}
        return config | {"ENGINE": "longroom.sqlite", "OPTIONS": options, "CONN_MAX_AGE": None}
    if config.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/database.")
    # Each of a process's few threads keeps a connection. psycopg's pool backs off for half a minute after an outage.
    options = _NOTICE_A_LOST_SERVER | config.get("OPTIONS", {})
    return config | {"OPTIONS": options, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def checking_certificates(redis_url: str) -> str:
    """Left to itself, Celery takes a rediss:// address to mean encryption with no check of who answers."""
    parts = urlsplit(redis_url)
    if parts.scheme != "rediss":
        return redis_url
    query = {"ssl_cert_reqs": "required"} | dict(parse_qsl(parts.query))
    query.setdefault("ssl_check_hostname", str("required" in query["ssl_cert_reqs"].lower()))
    return parts._replace(query=urlencode(query)).geturl()


def whole_number(name: str, default: int) -> int:
    """Compose passes a variable that is not set as an empty one."""
    text = env.str(name, "").replace(",", "").replace("_", "")
    if text and not text.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {text!r}.")
    return int(text or default)


def assets_folder() -> Path:
    """Where templates, static files and fixtures are: inside this package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package if (package / "templates").is_dir() else package.parent
