"""The games that a page of figures is about."""

from typing import Any

from games.forms.filters import StatsFilter
from games.models import GameQuerySet
from games.registry import KINDS
from games.stats import played
from games.web.access import TableRequest


class Selection:
    """What the address asks for. The default kind is the commonest among `usual`."""

    def __init__(self, request: TableRequest, usual: GameQuerySet | None = None) -> None:
        self.form = StatsFilter(request.GET, request.table, usual)
        self.kind = KINDS[self.form.kind]
        self.players = self.form.players
        self.chosen = self.form.games()
        self.games = played.load(self.chosen)

    def context(self) -> dict[str, Any]:
        return {
            "filter": self.form,
            "query": self.form.query(),
            "kind": self.kind.key,
            "games": self.games,
            "simulated": any(game.simulated for game in self.games),
        }
