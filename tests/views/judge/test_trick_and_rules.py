import pytest

from games.registry import KINDS
from tests.browsing import Browser


def test_the_trick_judge_says_who_why_and_which_suit():
    page = Browser().open("/judge/trick/").press("Judge", trump="spades", cards="jester 7h 2s 13h")
    assert page.text("#ruling h2") == "Card 3 takes the trick"
    assert page.text("#reason") == (
        "No Wizard was played, and the 2 of Spades is the highest trump. "
        "Card 2 set the suit to follow: Hearts. A Wizard or a Jester is always allowed."
    )


def test_a_led_wizard_frees_the_others():
    page = Browser().open("/judge/trick/?cards=Wizard+7h+Wizard")
    assert "No suit had to be followed" in page.text("#reason")


def test_the_deck_is_remembered_for_the_next_trick_but_not_forced_on_a_link():
    page = Browser().open("/judge/trick/")
    page.press("Judge", values="ace-high", suits="colours", cards="Kr Ar")
    assert "the Ace of Red is the highest" in page.text("#reason")
    assert page.open("/judge/trick/").text("#edition summary") == "Your deck: 2 to Ace, colours"
    assert page.open("/judge/trick/?cards=Kr+Ar").text("#ruling h2") == "Card 1 takes the trick"
    assert "an Ace is 1, the lowest" in page.text("#reason")


def test_a_mistyped_trick_is_explained_and_kept():
    page = Browser().open("/judge/trick/?cards=7h+7h")
    assert page.error_beside("cards") == "The deck does not have another 7 of Hearts."
    assert page.page.select_one("[name=cards]")["value"] == "7h 7h"


@pytest.mark.parametrize("kind", KINDS)
def test_a_games_rules_are_one_tap_away_and_one_back(keeper, kind):
    keeper.start(kind=kind)
    name = keeper.text("title").partition(" · ")[0]
    assert keeper.follow("Rules").text("[aria-current=page]") == name
    assert ("Assumed:" in keeper.text()) == (kind != "wizard")
    assert keeper.follow("Back to the game").url == keeper.game_url


def test_the_list_of_hands_has_examples_and_odds():
    page = Browser().open("/rules/poker/").follow("All 41 hands")
    assert page.texts(".hand h2")[::40] == ["41. Flush Seven Straight", "1. Nothing"]
    assert len(page.page.select(".hand .face")) == 41 * 7
    assert page.texts(".odds")[1] == "1 deal in 988,172,368 14 of 13,834,413,152 deals"


def test_there_are_no_rules_for_another_game():
    assert Browser().open("/rules/chess/").status == 404
