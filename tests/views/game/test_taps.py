"""What the pad's script sends, and what it gets back."""

import pytest

from games.models import Change, Entry
from tests.browsing import stored
from tests.scripts import crazy_rounds, wizard_rounds


def test_a_tap_that_arrives_twice_counts_once(keeper):
    game = keeper.start(["Ann", "Bob"], kind="crazy-wizards")
    keeper.enter(["1.1.points", None, 0])
    tap = {"id": "again", "edits": [["1.2.points", None, 25]]}
    assert [keeper.send(tap).json()["outcome"] for _ in range(2)] == ["stored", "stored"]
    assert stored(game) == [(0, 1), (25, 2)]
    assert game.changes.filter(uid="again").count() == 1


def test_a_late_repeat_does_not_bring_back_a_cleared_cell(keeper):
    keeper.start()
    tap = {"id": "late", "edits": [["1.1.bid", None, 1]]}
    keeper.send(tap)
    keeper.enter(["1.1.bid", 1, None])
    assert "1.1.bid" not in keeper.send(tap).json()["state"]["cells"]


def test_a_clash_overwrites_nothing_and_shows_both_values(keeper):
    keeper.start()
    keeper.enter(["1.1.bid", None, 1])
    response = keeper.send({"edits": [["1.2.bid", None, 0], ["1.1.bid", None, 0]]})
    reply = response.json()
    assert (response.status_code, reply["outcome"]) == (409, "conflict")
    assert reply["message"] == "Ann’s bid in round 1 is now 1; you entered 0."
    assert list(Entry.objects.values_list("bid", flat=True)) == [1]
    cells = keeper.enter(*reply["retry"]["edits"])["state"]["cells"]
    assert (cells["1.1.bid"], cells["1.2.bid"]) == (0, 0)


def test_two_phones_that_agree_do_not_clash(keeper):
    keeper.start()
    versions = [keeper.enter(["1.1.bid", None, 1])["state"]["version"] for _ in range(2)]
    assert versions == [2, 2]


@pytest.mark.parametrize(
    "edit",
    [
        *(["1.2.bid", None, value] for value in (2, -1, "1", True, 1.0, [1], {}, 10**30)),
        *([cell, None, 1] for cell in ("0.1.bid", "3.1.bid", "21.1.bid", "1.4.bid", "1.0.bid")),
        *([cell, None, 1] for cell in ("1.1.points", "1.1.trump", "1.bid", "1.dealer", "", "x.y")),
        *(["1.trump", None, value] for value in ("stars", [], {}, 1)),
        ["1.accepted", None, "yes"],
        ["ended", None, "void"],
        ["order", [1, 2, 3], [1]],
        ["rules", None, {}],
        ["1.1.bid", None, 0],
        ["1.2.bid", None],
        "1.2.bid",
    ],
)
def test_one_bad_edit_refuses_the_whole_tap(keeper, edit):
    keeper.start()
    response = keeper.send({"edits": [["1.1.bid", None, 1], edit]})
    assert (response.status_code, response.json()["outcome"]) == (422, "refused")
    assert response.json()["message"]
    assert not Entry.objects.exists()


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 100_000,
        b'{"id": "a", "action": "edit", "edits": []}',
        b'{"id": "a\\u0000", "action": "edit", "edits": [["1.1.bid", null, 1]]}',
        b'{"id": "a", "action": "undo"}',
        b'{"id": "a", "action": "undo", "target": "\\ud800"}',
    ],
    ids=range(8),
)
def test_nonsense_is_refused(keeper, body):
    keeper.start()
    response = keeper.client.post(f"{keeper.game_url}taps/", body, "application/json")
    assert response.json()["outcome"] == "refused"
    assert Change.objects.count() == 1


def test_undo_takes_back_only_the_change_that_the_phone_saw(keeper):
    keeper.start()
    keeper.send({"id": "mine", "edits": [["1.1.bid", None, 1]]})
    keeper.send({"id": "theirs", "edits": [["1.2.bid", None, 0]]})
    reply = keeper.send({"action": "undo", "target": "mine"}).json()
    assert reply["message"] == "Nothing was undone, because the game has changed since."
    assert Entry.objects.exclude(bid=None).count() == 2


def test_an_undo_that_arrives_twice_goes_back_one_step(keeper):
    keeper.start()
    keeper.enter(["1.1.bid", None, 1])
    keeper.send({"id": "second", "edits": [["1.2.bid", None, 0]]})
    undo = {"id": "back", "action": "undo", "target": "second"}
    first, second = (keeper.send(undo).json() for _ in range(2))
    assert first["message"] == "Undo · Bob’s bid in round 1: 0 → empty"
    assert second["outcome"] == "stored"
    assert Entry.objects.exclude(bid=None).count() == 1


def test_a_tap_for_a_binned_game_is_refused_with_what_it_held(keeper):
    keeper.start()
    keeper.press("Put in the bin")
    reply = keeper.send({"edits": [["1.1.bid", None, 1]]}).json()
    assert reply["message"] == "Ann’s bid in round 1: 1. This game is in the bin. Restore it first."


def test_an_unchanged_poll_is_one_query_and_no_content(keeper, django_assert_num_queries):
    keeper.start()
    with django_assert_num_queries(1):
        assert keeper.client.get(f"{keeper.game_url}poll/?version=1").status_code == 204
    keeper.enter(["1.1.bid", None, 1])
    reply = keeper.client.get(f"{keeper.game_url}poll/?version=1").json()
    assert reply["state"]["cells"]["1.1.bid"] == 1


def test_a_late_tap_takes_as_few_queries_as_an_early_one(keeper, django_assert_max_num_queries):
    keeper.start()
    keeper.play(wizard_rounds(3, 19))
    with django_assert_max_num_queries(17):
        keeper.enter(["20.1.bid", None, 1])


def test_a_round_entered_before_the_phone_heard_of_the_end_counts(keeper):
    game = keeper.start(["Ann", "Bob"], kind="crazy-wizards")
    keeper.play(crazy_rounds([0, 101], [150, 0]))
    assert stored(game) == [(150, 2), (101, 1)]
    assert "The limit was passed in round 1" in keeper.text(".banner")
