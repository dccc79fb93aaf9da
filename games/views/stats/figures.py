"""The pages of figures: standings, records and a player's own."""

from itertools import groupby
from typing import Any

from django.db.models import Count, Min, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.forms.filters import Period
from games.models import Entry, Game, GameQuerySet
from games.registry import KINDS, default_key
from games.stats import played, records
from games.stats.career import career
from games.stats.standings import standings
from games.views.stats import chart
from games.web.access import TableRequest, table_view
from games.web.heavy import heavy_with_long_history

LINES_CHARTED = 6


@table_view
@require_safe
@heavy_with_long_history
def stats_page(request: TableRequest) -> HttpResponse:
    _, context = _selection(request, request.table.games.all())
    players, games = context["players"], context["games"]
    table = standings(games)
    regulars = sorted(table, key=lambda standing: -standing.games)[:LINES_CHARTED]
    context["rows"] = [(players[standing.player_id], standing) for standing in table]
    context["ratings"] = chart.ratings_over_time(games, regulars, players)
    return render(request, "stats/standings.html", context)


@table_view
@require_safe
@heavy_with_long_history
def records_page(request: TableRequest) -> HttpResponse:
    _, context = _selection(request, request.table.games.all())
    kind = KINDS[context["kind"]]
    found = records.records(context["games"], kind.contests)
    context["sections"] = [
        [kind.record_text(record, context["players"]) for record in section]
        for _, section in groupby(found, key=lambda record: record.format)
    ]
    return render(request, "stats/records.html", context)


@table_view
@require_safe
@heavy_with_long_history
def player_page(request: TableRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(request.table.players, pk=pk)
    chosen, context = _selection(request, request.table.games.filter(seats__player=player))
    kind, games, players = context["kind"], context["games"], context["players"]
    context["player"] = player
    if own := career(games, pk, lowest_wins=KINDS[kind].rules.lowest_wins):
        standing = next(standing for standing in standings(games) if standing.player_id == pk)
        context |= {
            "career": own,
            "standing": standing,
            "ratings": chart.ratings_over_time(games, [standing], players),
            "opponents": [(players[h.opponent_id], h) for h in own.head_to_head()],
        }
        if figures := KINDS[kind].figures:
            entries = Entry.objects.filter(
                seat__player=player, seat__game__in=chosen.counted(), round__counts=True
            )
            context["figures"] = figures(entries, own)
            context["figures_template"] = KINDS[kind].template("figures")
    return render(request, "stats/player.html", context)


def aftermath(game: Game) -> dict[str, Any]:
    """What a game did to the ratings and records, as they stood when it was played."""
    earlier = Q(started_at__lt=game.started_at) | Q(started_at=game.started_at, id__lte=game.pk)
    games = played.load(game.table.games.filter(earlier, kind=game.kind))
    if not games or games[-1].id != game.pk:
        return {}
    kind, players = KINDS[game.kind], game.table.players.in_bulk()
    return {
        "ratings": {standing.player_id: standing for standing in standings(games)},
        "records": [
            [kind.record_text(record, players) for record in pair]
            for pair in records.broken_by_last(games, kind.contests)
        ],
    }


def _selection(request: TableRequest, own: GameQuerySet) -> tuple[GameQuerySet, dict[str, Any]]:
    """The table's games of the kind and period asked for; by default `own`'s commonest kind."""
    table = request.table
    kind = request.GET.get("kind", "")
    if kind not in KINDS:
        by_count = own.counted().values_list("kind").annotate(games=Count("id")).order_by("-games")
        kind = next((kind for kind, _ in by_count), default_key())
    first = table.games.aggregate(first=Min("started_at"))["first"]
    period = Period(request.GET.get("period", ""), first)
    chosen = period.narrow(table.games.filter(kind=kind))
    games = played.load(chosen)
    return chosen, {
        "kind": kind,
        "kinds": KINDS,
        "period": period,
        "games": games,
        "players": table.players.in_bulk(),
        "simulated": any(game.simulated for game in games),
    }
