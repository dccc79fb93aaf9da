"""A player's hands and chips, and the records that only poker has."""

from dataclasses import dataclass

from django.db.models import Count, QuerySet, Sum

from games.kinds.poker.text import hand_name
from games.models import Entry
from games.stats.career import Appearance, Career
from games.stats.records import TOP_ROUND, Contest
from games.stats.standings import Share

# Without chips, every round that is won is worth the same.
TOP_POT = TOP_ROUND._replace(values=lambda g: TOP_ROUND.values(g) if g.format == "chips" else [])
RAREST_HAND = Contest("rarest_hand", lambda game: [r.record("rarest_odds") for r in game.results])


@dataclass(frozen=True)
class Showdowns:
    won: Share
    chips: int
    chip_nights: int
    best_hand: Appearance | None
    judged: int

    def best_hand_name(self) -> str:
        return hand_name(self.best_hand.result.record("best_hand") or 0) if self.best_hand else ""


def showdowns(entries: QuerySet[Entry], career: Career) -> Showdowns:
    n = entries.aggregate(rounds=Count("id"), wins=Sum("won", default=0), judged=Count("cards"))
    chips = [result.total for game, result in career.appearances if game.format == "chips"]
    judged = [
        appearance for appearance in career.appearances if appearance.result.record("best_hand")
    ]
    best = max(
        judged, key=lambda appearance: appearance.result.record("best_hand") or 0, default=None
    )
    return Showdowns(Share(n["wins"], n["rounds"]), sum(chips), len(chips), best, n["judged"])
