from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import connection

from games.management import base
from scorekeeper import database


class Command(base.Command):
    help = "Copy the SQLite database to a file, also while the server runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="replaced if it exists")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back up PostgreSQL with pg_dump.")
        source = Path(connection.settings_dict["NAME"]).resolve()
        if not source.exists():
            raise CommandError(f"There is no database at {source} yet.")
        if str(file.resolve()) in {f"{source}{suffix}" for suffix in ("", "-wal", "-shm")}:
            raise CommandError("That is the database itself. Name another file.")
        if file.is_dir() or not file.resolve().parent.is_dir():
            raise CommandError(f"{file} has to be a file's name, in a folder that exists.")
        database.copy_to(file.resolve())
        self.stdout.write(f"Copied the database to {file}")
