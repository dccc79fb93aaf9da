"""What the settings take from the machine. A bad value gets a sentence that names it."""

import os
import secrets
import tempfile
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

SQLITE_OPTIONS = {
    # A writer takes the lock at once, so that two of them queue and do not deadlock.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}
# A database that has gone silent must not hold the server's few threads for minutes.
POSTGRESQL_OPTIONS = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 10}


def data_folder(chosen: str) -> Path:
    try:
        default = partial(platformdirs.user_data_path, "scorekeeper", appauthor=False)
        folder = (Path(chosen) if chosen else default()).expanduser().absolute()
    except RuntimeError as error:
        raise ImproperlyConfigured(
            "This user has no home folder. Set SCOREKEEPER_DATA to a folder that it can write to."
        ) from error
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set SCOREKEEPER_DATA to a folder that you can write to."
        ) from error
    return folder


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if key := path.exists() and path.read_text().strip():
            return key
        store_secret_key(folder, key := secrets.token_urlsafe(50))
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"Cannot use the secret key in {path}: {error}.") from error
    return key


def store_secret_key(folder: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(folder / "secret-key")


def proxy_count(text: str) -> int:
    if text not in {"", *map(str, range(10))}:
        raise ImproperlyConfigured(
            "SCOREKEEPER_PROXIES must be the number of reverse proxies in front, such as 1."
        )
    return int(text or 0)


def public_origin(url: str) -> str:
    """SCOREKEEPER_URL as browsers spell an origin; empty at home."""
    if not url:
        return ""
    try:
        parts = urlsplit(url.strip().lower())
        default_port = {"http": 80, "https": 443}[parts.scheme]
        if not parts.hostname or parts.username or parts.path.strip("/") or parts.query:
            raise ValueError
        host = parts.netloc
        if parts.port == default_port:
            host = host.rpartition(":")[0]
    except (KeyError, ValueError):
        raise ImproperlyConfigured(
            f"SCOREKEEPER_URL must be an address with no path, such as https://scores.example, "
            f"not {url!r}."
        ) from None
    return f"{parts.scheme}://{host}"


def database(url: str, folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "scores.db"}
    if url:
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            # The URL is left out of the message because it may hold a password.
            raise ImproperlyConfigured("DATABASE_URL is not the address of a database.") from None
    if config["ENGINE"].endswith("sqlite3"):
        config["OPTIONS"] = SQLITE_OPTIONS
    elif not config["ENGINE"].endswith("postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    elif not find_spec("psycopg"):
        raise ImproperlyConfigured("PostgreSQL needs its driver: pip install '.[postgres]'.")
    else:
        config["OPTIONS"] = POSTGRESQL_OPTIONS | config.get("OPTIONS", {})
        # Behind PgBouncer, nothing may outlive its transaction.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
