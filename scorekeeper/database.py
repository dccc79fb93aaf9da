"""Getting the database ready, and copying it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.models import SharedKey
from scorekeeper import environment

_MIGRATION_LOCK = 1984


def migrate() -> Path | None:
    """Bring the schema up to date. Returns the snapshot taken beforehand, if one was needed."""
    with _one_server_at_a_time():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        applied = {key for key in loader.applied_migrations if key[0] == "games"}
        if applied - loader.disk_migrations.keys():
            raise ImproperlyConfigured(
                "This database is from a newer release of Scorekeeper, and was left as it is. "
                "Upgrade, or restore a copy from before."
            )
        if not executor.migration_plan(loader.graph.leaf_nodes()):
            return None
        snapshot = None
        if connection.vendor == "sqlite" and connection.introspection.table_names():
            folder = settings.DATA_DIR / "snapshots"
            folder.mkdir(exist_ok=True)
            copy_to(snapshot := folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.db")
        call_command("migrate", interactive=False, verbosity=0)
        return snapshot


def copy_to(path: Path) -> None:
    """Copy the database by SQLite's own backup, which sees one moment and the write-ahead log."""
    connection.ensure_connection()
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
    os.close(handle)
    try:
        with closing(sqlite3.connect(name)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def share_secret_key() -> None:
    """Give all servers on one PostgreSQL the first one's key, so that a cookie works at each."""
    if settings.GIVEN_SECRET_KEY or connection.vendor == "sqlite":
        return
    key = SharedKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})[0].value
    if key != settings.SECRET_KEY:
        # A worker that is not forked reads the file again.
        environment.store_secret_key(settings.DATA_DIR, key)
        settings.SECRET_KEY = key


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        yield
        return
    # The lock lasts for a transaction on a second connection, which works behind PgBouncer too.
    with closing(connections.create_connection(connection.alias)) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        yield
