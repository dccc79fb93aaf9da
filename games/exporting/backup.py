"""All of a table but its links, as JSON. docs/import-export.md describes the format."""

import json
from datetime import date
from typing import Any

from games.importing.formats.backup import FORMAT, VERSION
from games.models import Game, Job, Season, Table
from games.services import progress
from games.services.ledger import Ledger


def write(table: Table) -> bytes:
    """Write the backup. The caller sees to it that the database holds still."""
    table = Table.objects.get(pk=table.pk)
    rows = list(table.games.order_by("started_at", "id"))
    identities = {game.pk: game.identity for game in rows}
    # A game on each line keeps the file small, and readable to line-based tools.
    games = [
        _compact(_game(game, identities))
        for game in progress.counted(rows, Job.Step.WRITING, len(rows))
    ]
    players = list(table.players.order_by("key").values("name", "retired", "colour"))
    about = {"name": table.name, "time_zone": table.time_zone, "settings": table.settings}
    parts = {"format": FORMAT, "version": VERSION, "table": about, "players": players}
    if seasons := list(table.seasons.values(*Season.COLUMNS)):
        parts["seasons"] = seasons
    head = _compact(parts)
    return (head[:-1] + ',"games":[\n' + ",\n".join(games) + "\n]}\n").encode()


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=date.isoformat, separators=(",", ":"))


def _game(game: Game, identities: dict[int, str]) -> dict[str, Any]:
    ledger, log = Ledger(game), game.changes.order_by("version")
    return {
        "id": game.identity,
        "kind": game.kind,
        "players": ledger.all_names(),
        "simulated": game.simulated,
        "date_typed": game.date_typed,
        "binned_at": game.binned_at and game.binned_at.isoformat(),
        "rematch_of": identities.get(game.rematch_of_id or 0),
        "cells": dict(sorted((str(cell), value) for cell, value in ledger.cells.items())),
        "log": [
            [made_at.isoformat(timespec="seconds"), action, edits, stack]
            for made_at, action, edits, stack in log.values_list(
                "made_at", "action", "edits_json", "stack"
            )
        ],
    }
