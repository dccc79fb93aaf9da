"""Writes to a table itself."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q

from games.models import Game, Role, Table, new_secret
from games.services.bulk import delete_games


def home_table(name: str) -> Table:
    """The table that the terminal's link leads to, made on the first start."""
    return Table.objects.get_or_create(is_home=True, defaults={"name": name})[0]


@transaction.atomic
def update(table: Table, *, name: str, time_zone: str) -> None:
    _move_to_zone(table.locked(), time_zone)
    Table.objects.filter(pk=table.pk).update(name=name)


@transaction.atomic
def adopt_time_zone(table: Table, time_zone: str) -> None:
    """Give the table this time zone, if it has none yet."""
    if time_zone and not (own := table.locked()).time_zone:
        _move_to_zone(own, time_zone)


def _move_to_zone(table: Table, time_zone: str) -> None:
    old, new = (ZoneInfo(zone or "UTC") for zone in (table.time_zone, time_zone))
    if old != new:
        # Their dates were typed, not taken from a clock, and so hold in any zone.
        typed = table.games.filter(Q(totals_only=True) | Q(date_typed=True))
        games = list(typed.only("table", "started_at"))
        for game in games:
            game.started_at = game.started_at.astimezone(old).replace(tzinfo=new)
        Game.objects.bulk_update(games, ["started_at"], batch_size=500)
    Table.objects.filter(pk=table.pk).update(time_zone=time_zone)


def replace_link(table: Table, role: Role) -> None:
    """Replace a link, which signs out every browser that came in by the old one."""
    field = f"{role}_secret"
    setattr(table, field, new_secret())
    table.save(update_fields=[field])


@transaction.atomic
def keep_settings(table: Table, kind: str, settings: Mapping[str, Any]) -> None:
    """Keep settings for the table's next games of that kind."""
    table = table.locked()
    table.settings[kind] = settings
    table.save(update_fields=["settings"])


@transaction.atomic
def delete(table: Table) -> None:
    """Delete a table for good, with all its games and players."""
    table = table.locked()
    delete_games(Game.objects.filter(table=table))
    table.delete()
