"""How often a player goes out, and what they are caught with."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet, Sum

from games.models import Entry
from games.stats.career import Career
from games.stats.standings import Share


@dataclass(frozen=True)
class GoingOut:
    out: Share
    average_points: float
    average_when_caught: float | None
    caught: int


def going_out(entries: QuerySet[Entry], career: Career) -> GoingOut | None:
    n = entries.aggregate(
        rounds=Count("id"), out=Count("id", filter=Q(points=0)), left=Sum("points")
    )
    if not n["rounds"]:
        return None
    caught = n["rounds"] - n["out"]
    when_caught = n["left"] / caught if caught else None
    return GoingOut(Share(n["out"], n["rounds"]), n["left"] / n["rounds"], when_caught, caught)
