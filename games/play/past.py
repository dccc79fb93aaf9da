"""Adding whole games that were played elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.db import transaction

from games.models import Change, Entry, Game, Player, Round, Seat, Table, new_secret
from games.play import derived
from games.play.players import player_named
from games.rules import seating
from games.rules.base import Rules
from games.rules.cells import RULES, Cell, Cells
from games.rules.sheet import Sheet

# Bounds the memory that a long history takes.
_GAMES_AT_A_TIME = 200


@dataclass(frozen=True)
class PastGame:
    rules: Rules
    player_names: Sequence[str]
    """Clockwise. The first has seat 1 in `cells`."""
    cells: Cells
    started_at: datetime
    simulated: bool = False

    def sheet(self) -> Sheet:
        seats = [seating.Seat(number) for number in range(1, len(self.player_names) + 1)]
        return Sheet(self.rules, seats, {**self.cells, RULES: self.rules.to_json()})


@transaction.atomic
def add_games(table: Table, games: Iterable[PastGame]) -> list[Game]:
    players: dict[str, Player] = {}
    added = []
    remaining = iter(games)
    while batch := list(islice(remaining, _GAMES_AT_A_TIME)):
        for name in (name for game in batch for name in game.player_names):
            players[name] = players.get(name) or player_named(table, name)
        added += _add(table, batch, players)
    return added


@transaction.atomic
def replace_simulated(name: str, games: Iterable[PastGame]) -> Table:
    """Fill the demo table anew. Real games that were played at it stay."""
    earlier = Table.objects.filter(name=name, games__simulated=True).first()
    table = earlier or Table.objects.create(name=name)
    table.games.filter(simulated=True).delete()
    add_games(table, games)
    return table


def _add(table: Table, batch: Sequence[PastGame], players: dict[str, Player]) -> list[Game]:
    games, rounds, entries = [], [], []
    seats: list[Seat] = []
    for past in batch:
        sheet = past.sheet()
        game = Game(table=table, kind=past.rules.kind, version=1, **derived.game_columns(sheet))
        game.started_at, game.simulated = past.started_at, past.simulated
        games.append(game)
        seated = {
            n: Seat(game=game, player=players[name], number=n, **derived.seat_columns(sheet, n))
            for n, name in enumerate(past.player_names, start=1)
        }
        seats += seated.values()
        for played in (round_ for round_ in sheet.rounds if round_.begun):
            columns = derived.round_columns(sheet, played.number)
            row = Round(game=game, number=played.number, dealer=seated[played.dealer], **columns)
            rounds.append(row)
            for seat in played.order:
                values = {
                    f: sheet.cells.get(Cell(f, played.number, seat)) for f in Entry.CELL_FIELDS
                }
                entries.append(Entry(round=row, seat=seated[seat], **values))
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seats)
    Round.objects.bulk_create(rounds)
    Entry.objects.bulk_create(entries)
    Change.objects.bulk_create(
        Change(game=game, version=1, uid=new_secret(), action=Change.Action.ADD) for game in games
    )
    return games
