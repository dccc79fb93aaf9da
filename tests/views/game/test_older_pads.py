"""The JSON routes of a pad that was opened before an upgrade."""

import pytest

from games.models import Change

TAP = {"id": "a", "action": "edit", "edits": [["1.1.bid", None, 1]]}


def post(keeper, body):
    return keeper.client.post(f"{keeper.game_url}taps/", body, "application/json")


def test_a_tap_is_stored_once_and_the_pad_is_made_to_reload(keeper):
    keeper.start()
    first, second = (post(keeper, TAP).json() for _ in range(2))
    assert (first["outcome"], second["outcome"], Change.objects.count()) == ("stored", "stored", 2)
    assert (first["state"]["cells"]["1.1.bid"], first["state"]["layout"]) == (1, None)
    assert keeper.client.get(f"{keeper.game_url}poll/?version=1").json()["state"]["version"] < 1


def test_a_tap_for_a_binned_game_gets_no_outcome_and_so_waits(keeper):
    keeper.start()
    keeper.put_in_bin()
    assert "outcome" not in post(keeper, TAP).json()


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
    response = post(keeper, body)
    assert response.json()["outcome"] == "refused"
    assert Change.objects.count() == 1
