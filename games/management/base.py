"""The base of the subcommands of `scorekeeper`."""

import io
import os
import sqlite3
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseError

from games.models import Job
from games.rules.errors import RuleError
from games.services import progress
from games.text import problems
from games.text.progress import line as progress_line
from scorekeeper import database


def typed_text(argument: str) -> str:
    """An argument as it was typed. In an ASCII locale, Python hands over its bytes undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


class Command(BaseCommand):
    """A subcommand of `scorekeeper`: what goes wrong on the machine gets a sentence."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # In an ASCII locale a name is printed as well as it can be.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            # Django would put the exception's name in front.
            sys.exit(str(error))
        except RuleError as error:
            sys.exit(problems.reason(error))
        except (DatabaseError, sqlite3.Error) as error:
            cause = " ".join(str(error).split()).rstrip(".?")
            sys.exit(f"Cannot use the database: {cause}.")
        except BrokenPipeError:
            # Whoever reads the output has had enough, as `head` has.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except OSError as error:
            sys.exit(f"Cannot use a file: {error}.")

    def showing_progress(self) -> AbstractContextManager[None]:
        """In a terminal, one line says how far the work inside has got."""

        def show(job: Job) -> None:
            text = "" if job.step == Job.Step.DONE else progress_line(job)
            print(f"\r{text:50}\r", end="", file=sys.stderr, flush=True)

        return progress.watched(Job(), show) if sys.stderr.isatty() else nullcontext()

    def prepare_database(self) -> None:
        if snapshot := database.migrate():
            message = f"Upgraded the database. A copy from before is in {snapshot}"
            self.stderr.write(message, style_func=str)
