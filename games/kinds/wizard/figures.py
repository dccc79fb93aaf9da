"""How a player bids, and the record that only Wizard has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Count, F, IntegerField, Q, QuerySet, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Greatest

from games.models import Entry
from games.stats.career import Career
from games.stats.records import Contest
from games.stats.standings import Share

EXACT_RUN = Contest(
    "exact_run", lambda game: [r.record("exact_run") for r in game.results], zero_counts=False
)


@dataclass(frozen=True)
class Bidding:
    exact: Share
    over: Share
    under: Share
    zero_bids_made: Share
    as_dealer: Share
    not_as_dealer: Share
    by_hand_size: Sequence[tuple[int, Share]]


def bidding(entries: QuerySet[Entry], career: Career) -> Bidding | None:
    clouded = When(round__cloud_seat=F("seat__number"), then=F("round__cloud_move"))
    moved = F("bid") + Case(clouded, default=0, output_field=IntegerField())
    seat, move = (Cast(KT(f"cells__cloud_again__{i}"), IntegerField()) for i in (0, 1))
    again = Case(When(seat__number=seat, then=move), default=0, output_field=IntegerField())
    entries = entries.alias(cells=F("round__extra")).alias(
        scored=Greatest(Greatest(moved, 0) + again, 0)
    )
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
