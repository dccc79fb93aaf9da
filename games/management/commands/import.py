import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone

from games.forms.imports import DAY_FIRST, SHEET_KINDS, options_in
from games.importing import limits
from games.importing.files import DateOrderNeeded, read
from games.importing.formats import backup
from games.importing.parsed import Unreadable
from games.importing.plan import Candidate, Plan
from games.management import base
from games.management.tables import table_named
from games.models import Import, Role, Table
from games.registry import KINDS
from games.rules import names
from games.text.imports import sentence
from scorekeeper import addresses


class Command(base.Command):
    help = "Import score sheets, a BG Stats file, or an export of Scorekeeper."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- for standard input")
        parser.add_argument("--table", required=True, metavar="NAME", help="made if need be")
        parser.add_argument("--game", choices=SHEET_KINDS, help="where the file does not say")
        parser.add_argument("--dates", choices=list(DAY_FIRST), help="how to read 03/04/2026")
        parser.add_argument("--dry-run", action="store_true", help="store nothing")

    def handle(self, *args: Any, file: str, table: str, dry_run: bool, **options: Any) -> None:
        content = _content(file)
        self.prepare_database()
        target = table_named(table) or _new_table(table)
        is_new = not target.pk
        try:
            with timezone.override(target.time_zone or None):
                any_size = backup.is_backup(content)
                plan = Plan(target, read(content, options_in(options, target), any_size=any_size))
                if not dry_run:
                    plan.store(Import(file_name=names.tidy(Path(file).name)[-100:]))
        except DateOrderNeeded as question:
            advice = "Say which, with --dates day-first or --dates month-first."
            raise CommandError(f"{sentence(question.remark)} {advice}") from None
        except Unreadable as error:
            raise CommandError(f"{sentence(error.remark)} Nothing was imported.") from None
        self._report(plan, dry_run)
        if is_new and not dry_run:
            link = addresses.origin_for_phones() + plan.table.link_path(Role.KEEPER)
            self.stdout.write(f"The table is new. With the server running, open {link}")

    def _report(self, plan: Plan, dry_run: bool) -> None:
        new = plan.new
        with timezone.override(plan.table.time_zone or plan.parsed.table.get("time_zone") or None):
            for game in new:
                self.stdout.write(_line(game))
        for remark in plan.remarks():
            self.stdout.write(f"Warning: {sentence(remark)}")
        count = f"{len(new)} game{'s' * (len(new) != 1)}"
        verb = "Would import" if dry_run else "Imported"
        known = len(plan.games) - len(new)
        skipped = f" Skipped {known} that it has already." if known else ""
        self.stdout.write(f"{verb} {count} into {plan.table}.{skipped}")


def _content(file: str) -> bytes:
    """A file's bytes; of one that is too large, only enough to show that. A backup is whole."""
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        start = source.read(limits.MAX_BYTES + 1)
        return start + source.read() if backup.is_backup(start) else start


def _new_table(name: str) -> Table:
    if not 0 < len(name := names.tidy(name)) <= Table.MAX_NAME_LENGTH:
        raise CommandError(f"A table's name has 1 to {Table.MAX_NAME_LENGTH} characters.")
    return Table(name=name)


def _line(game: Candidate) -> str:
    past = game.parsed.game
    day = timezone.localdate(past.started_at) if game.parsed.dated else "No date"
    rounds = f"{game.rounds} round{'s' * (game.rounds != 1)}" if game.rounds else "totals only"
    results = ", ".join(
        f"{name} {'-' if total is None else total}{' (wins)' * (place == 1)}"
        for name, total, place in game.results
    )
    return f"{day}, {KINDS[past.rules.kind].name}, {rounds}: {results}"
