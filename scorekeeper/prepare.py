"""Getting the data folder ready: the database's schema and the static files."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


def migrate() -> Path | None:
    """Bring the schema up to date. Returns the snapshot taken beforehand, if one was needed."""
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return None
    has_data = connection.vendor == "sqlite" and connection.introspection.table_names()
    snapshot = _snapshot() if has_data else None
    call_command("migrate", interactive=False, verbosity=0)
    return snapshot


def _snapshot() -> Path:
    folder = settings.DATA_DIR / "snapshots"
    folder.mkdir(exist_ok=True)
    path = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.db"
    # SQLite's own backup includes what is still in the write-ahead log; a file copy would not.
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path


def collect_static_files() -> None:
    """Collecting is slow, so it runs only when the files have changed."""
    stamp = settings.STATIC_ROOT / ".fingerprint"
    fingerprint = _static_fingerprint()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(fingerprint)


def _static_fingerprint() -> str:
    ignored = apps.get_app_config("staticfiles").ignore_patterns  # type: ignore[attr-defined]
    files = {
        name: storage.path(name)
        for finder in finders.get_finders()
        for name, storage in finder.list(ignored)
    }
    digest = hashlib.sha256()
    for name, path in sorted(files.items()):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
