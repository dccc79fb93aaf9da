"""How a player plays each game: the figures that come from single rounds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Count, F, IntegerField, Q, QuerySet, Sum, When
from django.db.models.functions import Greatest

from games.models import Entry, GameQuerySet
from games.stats.career import Appearance, Career
from games.stats.standings import Share


@dataclass(frozen=True)
class Bidding:
    exact: Share
    over: Share
    under: Share
    zero_bids_made: Share
    as_dealer: Share
    not_as_dealer: Share
    by_hand_size: Sequence[tuple[int, Share]]


@dataclass(frozen=True)
class GoingOut:
    out: Share
    average_points: float
    average_when_caught: float | None
    caught: int


@dataclass(frozen=True)
class Showdowns:
    won: Share
    chips: int
    chip_nights: int
    best_hand: Appearance | None
    judged: int


def round_figures(kind: str, games: GameQuerySet, career: Career) -> object | None:
    """One query. None if the player has no round that counts."""
    entries = Entry.objects.filter(
        seat__player=career.appearances[0].result.player_id,
        seat__game__in=games.counted(),
        round__counts=True,
    )
    return _FIGURES[kind](entries, career)


def _bidding(entries: QuerySet[Entry], career: Career) -> Bidding | None:
    clouded = When(round__cloud_seat=F("seat__number"), then=F("round__cloud_move"))
    moved = F("bid") + Case(clouded, default=0, output_field=IntegerField())
    entries = entries.alias(scored=Greatest(moved, 0))
    exact, dealt = Q(scored=F("tricks")), Q(round__dealer=F("seat"))
    conditions = {
        "rounds": None,
        "exact": exact,
        "over": Q(scored__gt=F("tricks")),
        "zero": Q(scored=0),
        "zero_made": Q(scored=0, tricks=0),
        "dealt": dealt,
        "dealt_exact": dealt & exact,
    }
    counts = {name: Count("id", filter=condition) for name, condition in conditions.items()}
    by_hand = entries.values(hand=F("round__hand_size")).annotate(**counts).order_by("hand")
    rows: list[Mapping[str, Any]] = list(by_hand)
    if not rows:
        return None
    n = {name: sum(row[name] for row in rows) for name in conditions}
    return Bidding(
        exact=Share(n["exact"], n["rounds"]),
        over=Share(n["over"], n["rounds"]),
        under=Share(n["rounds"] - n["exact"] - n["over"], n["rounds"]),
        zero_bids_made=Share(n["zero_made"], n["zero"]),
        as_dealer=Share(n["dealt_exact"], n["dealt"]),
        not_as_dealer=Share(n["exact"] - n["dealt_exact"], n["rounds"] - n["dealt"]),
        by_hand_size=[(row["hand"], Share(row["exact"], row["rounds"])) for row in rows],
    )


def _going_out(entries: QuerySet[Entry], career: Career) -> GoingOut | None:
    n = entries.aggregate(
        rounds=Count("id"), out=Count("id", filter=Q(points=0)), left=Sum("points")
    )
    if not n["rounds"]:
        return None
    caught = n["rounds"] - n["out"]
    when_caught = n["left"] / caught if caught else None
    return GoingOut(Share(n["out"], n["rounds"]), n["left"] / n["rounds"], when_caught, caught)


def _showdowns(entries: QuerySet[Entry], career: Career) -> Showdowns:
    n = entries.aggregate(rounds=Count("id"), wins=Sum("won", default=0), judged=Count("cards"))
    chips = [result.total for game, result in career.appearances if game.format == "chips"]
    judged = [appearance for appearance in career.appearances if appearance.result.best_hand]
    best = max(judged, key=lambda appearance: appearance.result.best_hand or 0, default=None)
    return Showdowns(Share(n["wins"], n["rounds"]), sum(chips), len(chips), best, n["judged"])


_FIGURES: dict[str, Callable[[QuerySet[Entry], Career], object | None]] = {
    "wizard": _bidding,
    "crazy-wizards": _going_out,
    "poker": _showdowns,
}
