import pytest

from games.models import Entry
from tests.browsing import stored

PAIR = "2o 2y 7r 8r 10o Qo Ky"
LOW_STRAIGHT = "Ar 2r 3o 4o 5y 9y Jg"


def tick(keeper, *names):
    default = keeper.page.select_one("#winners [name=edits]")["value"]
    boxes = [keeper.find("#who label", name).input["value"] for name in names]
    return keeper.press("Score round", edits=[default, *boxes])


def test_hands_won_with_a_split_and_an_end_that_is_not_early(keeper):
    game = keeper.start(kind="poker")
    tick(keeper, "Bob")
    assert keeper.text("#subtitle") == "Ann deals"
    assert tick(keeper, "Ann", "Bob").totals() == [1, 2, 0]
    keeper.follow("End the night").press("End the night")
    assert keeper.text(".verdict h2") == "Bob wins by 1"
    game.refresh_from_db()
    assert (game.status, stored(game)) == ("finished", [(1, 2), (2, 1), (0, 3)])
    log = keeper.change("Log of changes").texts(".log div")
    assert log[:2] == ["Ended", "Bob in round 2: won Ann in round 2: won"]
    assert keeper.follow("Back").press("Reopen").text("h1") == "Round 3"


def test_chips_and_who_pays_whom(keeper):
    keeper.start(kind="poker", chips="on")
    for stake in ("5", "5", "3"):
        keeper.press("Save", value=stake)
    assert keeper.text(".prompt") == "Who won? Pot: 13 Tap all who split"
    assert tick(keeper, "Cy", "Bob").totals() == [-5, 2, 3]
    keeper.follow("End the night").press("End the night")
    assert keeper.texts(".payments p") == ["Ann pays Cy 3", "Ann pays Bob 2"]


def test_the_judge_records_a_round_by_the_nights_readings_and_keeps_the_cards(keeper):
    keeper.start(kind="poker")
    keeper.change("Settings").press("Save", ace="low")
    keeper.follow("Judge").press("Judge", hand=[PAIR, "", LOW_STRAIGHT.upper()])
    assert keeper.text("h1") == "Cy wins"
    assert not Entry.objects.exists()
    assert keeper.press("Score round").totals() == [0, 0, 1]
    kept = Entry.objects.order_by("seat__number").values_list("cards", flat=True)
    assert list(kept) == [PAIR, None, LOW_STRAIGHT]
    keeper.follow("Score sheet").follow("Round 1")
    assert keeper.texts(".hand h2") == ["1. Cy · Five Straight", "2. Ann · One Pair"]
    assert "Score round" not in keeper.text()
    assert keeper.follow("Back to the game").press("Undo").totals() == [0, 0, 0]
    assert not Entry.objects.exclude(cards=None).exists()


def test_a_round_is_corrected_and_cleared(keeper):
    keeper.start(kind="poker")
    tick(keeper, "Ann")
    tick(keeper, "Ann")
    keeper.open(f"{keeper.game_url}rounds/1/?cell=1.1.won")
    assert tick(keeper, "Cy").totals() == [1, 0, 1]
    keeper.press("Cy, Won: yes", "Clear").follow("Back to round 3")
    assert keeper.totals() == [1, 0, 0]
    assert not keeper.texts(".flag")


def test_a_round_with_no_winner_does_not_count(keeper):
    keeper.start(kind="poker")
    assert tick(keeper).text("#warning-text") == "Nobody won. The round does not count yet."


def test_chips_can_be_switched_only_before_the_first_round(keeper):
    keeper.start(kind="poker")
    keeper.change("Settings").press("Save", chips="on").change("Log of changes")
    assert keeper.texts(".log div")[0] == "Chips: no → yes"
    tick(keeper.press("Undo").follow("Back"), "Ann")
    assert "This night has begun" in keeper.change("Settings").text()
    assert keeper.press("Save", chips="on").totals() == [1, 0, 0]


def test_a_kept_verdict_that_differs_from_the_sheet_says_so(keeper):
    keeper.start(kind="poker")
    keeper.follow("Judge").press("Judge", hand=[LOW_STRAIGHT, PAIR]).press("Score round")
    keeper.change("Settings").press("Save", ace="low").follow("Score sheet").follow("Round 1")
    assert (keeper.text("h1"), keeper.text(".error")) == (
        "Ann wins",
        "This round is scored for Bob.",
    )
    assert keeper.press("Change the result").totals() == [1, 0, 0]


@pytest.mark.parametrize(
    ("field", "value"), [("won", 2), ("stake", 5), ("cards", "As Kh"), ("cards", 5), ("bid", 1)]
)
def test_what_a_night_without_chips_cannot_hold(keeper, field, value):
    keeper.start(kind="poker")
    assert keeper.send({"edits": [[f"1.1.{field}", None, value]]})["outcome"] == "refused"


@pytest.mark.parametrize(("kind", "number"), [("wizard", 1), ("poker", 0), ("poker", 10_000)])
def test_there_is_no_judge_for_that_round(keeper, kind, number):
    keeper.start(kind=kind)
    assert keeper.open(f"{keeper.game_url}rounds/{number}/judge/").status == 404
