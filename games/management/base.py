import sqlite3
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseError

from scorekeeper import prepare


class Command(BaseCommand):
    """A subcommand of `scorekeeper`: what goes wrong on the machine gets a sentence."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            # Django would put the exception's name in front.
            sys.exit(str(error))
        except (DatabaseError, sqlite3.Error) as error:
            sys.exit(f"Cannot use the database: {error}.")
        except OSError as error:
            sys.exit(f"Cannot use a file: {error}.")

    def prepare_database(self) -> None:
        if snapshot := prepare.migrate():
            message = f"Upgraded the database. A copy from before is in {snapshot}"
            self.stderr.write(message, style_func=str)
