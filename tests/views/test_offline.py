"""What the server hands a phone for playing with no network, and takes from it afterwards."""

import json

import pytest
from django.utils import timezone

from games.models import Game
from tests.browsing import Browser
from tests.taps import HTMX, read_reply

SLUG = "0123456789ab"


def start_waiting(keeper, table, **fields):
    seats = {"player1": "ann", "player2": "Zoë", "player3": "Bob", "dealer": "2"}
    game = {"slug": SLUG, "kind": "wizard", "started_at": "2024-05-01T20:00:00Z"}
    game["settings"] = json.dumps(keeper.game.rules)
    address = f"{table.get_absolute_url()}start/"
    response = keeper.client.post(address, seats | game | fields, headers=HTMX)
    return (read_reply(response.content) or {}).get("outcome", response.status_code)


def test_a_game_begun_on_the_phone_is_stored_once_with_its_time_and_dealer(keeper):
    table = keeper.start().table
    assert [start_waiting(keeper, table) for _ in range(2)] == ["stored", "stored"]
    assert (table.games.count(), table.players.count()) == (2, 4)
    assert Game.objects.get(slug=SLUG).started_at.isoformat() == "2024-05-01T20:00:00+00:00"
    keeper.open(f"/games/{SLUG}/")
    assert keeper.texts(".player .name") == ["Ann", "Zoë", "Bob"]
    assert keeper.text("#subtitle") == "Zoë deals 1 card"


def test_a_phone_whose_clock_is_ahead_does_not_date_a_game_in_the_future(keeper):
    assert start_waiting(keeper, keeper.start().table, started_at="2999-01-01T00:00Z") == "stored"
    assert Game.objects.get(slug=SLUG).started_at <= timezone.now()


@pytest.mark.parametrize(
    "fields",
    [
        {"settings": "[1]"},
        {"settings": "{"},
        {"settings": '{"bid_limit": 7}'},
        {"slug": "../x"},
        {"kind": "chess"},
        {"player3": ""},
        {"player3": "Ann"},
    ],
    ids=str,
)
def test_a_start_that_makes_no_sense_goes_on_waiting(keeper, fields):
    assert start_waiting(keeper, keeper.start().table, **fields) == "not-started"
    assert Game.objects.count() == 1


def test_another_table_s_game_is_neither_shown_nor_joined(keeper):
    theirs = Browser().start(["Kim", "Lee", "Max"])
    table = keeper.start().table
    assert start_waiting(keeper, table, slug=theirs.slug) == "not-started"
    assert start_waiting(keeper, theirs.table) == 404
    assert start_waiting(keeper, table, rematch_of=theirs.slug) == "stored"
    assert Game.objects.get(slug=SLUG).rematch_of is None


def test_a_phone_keeps_its_own_tables_and_a_watcher_starts_nothing(keeper):
    game = keeper.start()
    watcher = Browser().open(f"/join/{game.table.watcher_secret}/")
    (kept,), (watched,), strange = (
        phone.client.get("/offline/games/").json()["tables"]
        for phone in (keeper, watcher, Browser())
    )
    assert [(own["url"], own["canEdit"]) for own in kept["games"]] == [(keeper.game_url, True)]
    assert sorted(kept["kinds"]["wizard"]["setups"]) == ["3", "4", "5", "6"]
    assert (watched["kinds"], watched["games"][0]["canEdit"], strange) == (None, False, [])
