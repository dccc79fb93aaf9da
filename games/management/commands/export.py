import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db.models import Q

from games.exporting.formats import FORMATS, export
from games.management import base
from games.management.tables import table_named


class Command(base.Command):
    help = "Write a table's games to a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--table", required=True, metavar="NAME", type=base.typed_text)
        parser.add_argument("--format", required=True, choices=list(FORMATS))
        parser.add_argument("--output", metavar="FILE", help="default: standard output")
        parser.add_argument(
            "--game-id",
            metavar="ID",
            type=base.typed_text,
            help="one game, by the id in its address",
        )

    def handle(self, *args: Any, output: str | None, game_id: str | None, **options: Any) -> None:
        format_ = options["format"]
        if format_ == "xlsx" and not output and sys.stdout.isatty():
            raise CommandError("A workbook is not for the terminal. Name a file with --output.")
        if format_ == "backup" and game_id:
            raise CommandError("A backup is of a whole table, and takes no --game-id.")
        self.prepare_database()
        if not (table := table_named(options["table"])):
            text = f"There is no table {options['table']!r}. `scorekeeper links` lists them."
            raise CommandError(text)
        game = None
        if game_id:
            named = table.games.counted().filter(Q(slug=game_id) | Q(origin=game_id))
            if not (game := named.first()):
                raise CommandError(f"That table has no game {game_id!r} that is over and counts.")
        with self.showing_progress():
            content = export(table, format_, game)
        if output:
            Path(output).write_bytes(content)
        else:
            sys.stdout.buffer.write(content)
