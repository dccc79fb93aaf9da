"""Following a game: a phone catches up with one request, and then holds another open."""

from collections.abc import Collection, Mapping
from functools import cache

from django.http import HttpResponse, HttpResponseBase
from django.utils import translation
from django.views.decorators.http import require_GET, require_safe

from games.forms.taps import version_in
from games.models import Game, Role
from games.services import recent
from games.services.ledger import Ledger
from games.views.game import older_pads, snapshot
from games.web import membership
from games.web.access import TableRequest, game_view
from games.web.live import Feed, Follower, HeldResponse


class GameFeed(Feed):
    def marks(self, keys: Collection[int]) -> Mapping[int, object]:
        columns = ("pk", "version", "table__keeper_secret", "table__watcher_secret")
        games = Game.objects.filter(pk__in=keys, table__discard_at=None)
        return {row[0]: row for row in games.values_list(*columns)}

    def messages(self, key: int, followers: Collection[Follower]) -> Mapping[Follower, str]:
        if not (game := Game.objects.select_related("table").filter(pk=key).first()):
            return {}

        @cache
        def update(known: str) -> snapshot.Update:
            skipped = recent.rounds_to_skip(game, version_in(known))
            return snapshot.Update(Ledger(game, skipped=skipped), game.table)

        messages = {}
        for follower in followers:
            if role := membership.role_at(follower.request, game.table):
                with translation.override(follower.language):
                    is_behind = follower.version != str(game.version)
                    messages[follower] = (
                        update(follower.version).for_phone(follower.request, role == Role.KEEPER)
                        if is_behind
                        else ""
                    )
                follower.version = str(game.version)
        return messages


FEED = GameFeed()


@game_view
@require_safe
def poll(request: TableRequest, game: Game) -> HttpResponse:
    """The game's fragments, unless the phone has this version already."""
    if not request.htmx:
        return older_pads.poll_reply()
    if request.GET.get("version") == str(game.version):
        return HttpResponse(status=204)
    return HttpResponse(snapshot.fragments(request, Ledger(game)))


@game_view
@require_GET
def events(request: TableRequest, game: Game) -> HttpResponseBase:
    """The fragments of each version after the phone's."""
    return HeldResponse(request, FEED, game.pk)
