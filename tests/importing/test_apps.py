"""Other apps' files, beyond the samples in `apps`."""

import json
from pathlib import Path

import pytest

from games.rules.cells import Cell
from tests.importing.files import LONG, days, left_out, plan, refusal, store, totals, warnings

APPS = Path(__file__).parent / "apps"
BLOCK = {path.name: path.read_text("utf-8") for path in sorted(APPS.glob("wizard*.json"))}
ESCALIER = (APPS / "escalier.csv").read_text("utf-8")
PLAYS = (APPS / "bgg-plays.xml").read_text("utf-8")


def wizzpad(*rows):
    header = (APPS / "wizzpad.csv").read_text("utf-8").splitlines()[0]
    return "\n".join([header, *(f"03.04.2026;;;k3v9x0qa7m2d;{row}" for row in rows)])


def test_wizzpad_has_the_day_first_and_keeps_one_move_of_the_cloud():
    content = wizzpad("1;Ann;0;1;1;0;;30;30", "1;Bob;0;0;0;0;;20;20", "1;Cy;0;0;0;0;;20;20")
    (game,) = plan(content).games
    assert (days(content), warnings(content)) == (["2026-04-03"], [])
    assert game.parsed.game.cells[Cell("cloud", 1)] == [1, 1]


def test_wizzpad_s_double_cloud_is_scored_and_its_bomb_gives_the_hand_size():
    rows = [("Ann", 0, 2, 2), ("Bob", 1, 0, 1), ("Cy", 0, 0, 0)]
    content = wizzpad(*(f"1;{name};{bid};{by};{took};1;Cy;;" for name, bid, by, took in rows))
    assert totals(content) == [{"Ann": 40, "Bob": 30, "Cy": 20}]
    assert plan(content).games[0].parsed.game.rules.hand_sizes == (4,)
    assert "Ann’s bid is kept as scored: 2" in warnings(content)[1]


def test_escalier_in_french_takes_its_date_from_its_name():
    header = "manche,cartes,statut,donneur,entame,Joueur,annonce,plis,ajustement,points,cumul"
    files = {"Soirée-2026-05-09.csv": "\n".join([header, *ESCALIER.splitlines()[1:]])}
    assert (totals(files), days(files)) == (totals(ESCALIER), ["2026-05-09"])
    assert left_out(files)[-2:] == [
        "Rows 26 to 29: The round was not played.",
        "Rows 31 to 39: It sums up other rows.",
    ]


def test_escalier_with_points_that_are_not_wizard_s_asks():
    content = ESCALIER.replace("Bob,1,0,0,-10,80", "Bob,1,0,70,60,150")
    assert refusal(content).startswith("Column G, “bid”: The file does not score these bids")
    assert totals(content, choices={"column:bid": "bid"})[0]["Bob"] == 80
    assert totals(content, choices={"column:bid": "ignore"})[0]["Bob"] == 150


def test_wizard_block_s_files_go_by_their_content_and_are_known_again(db):
    renamed = {f"{number} (1).json": text for number, text in enumerate(reversed(BLOCK.values()))}
    assert (totals(renamed), warnings(renamed)) == (totals(BLOCK), warnings(BLOCK))
    assert plan(renamed, store(BLOCK)).new == []


def test_a_wizard_block_game_with_no_rows_or_a_bad_one_is_named():
    games, rows = (json.loads(BLOCK[f"wizard{name}.json"]) for name in ("Game", "PlayerGame"))
    rows[0]["bids"] = "many"
    games.append({"id": "new", "start_time": 1778930000000})
    files = BLOCK | {
        "wizardGame.json": json.dumps(games),
        "wizardPlayerGame.json": json.dumps(rows),
    }
    assert len(totals(files)) == 1
    assert left_out(files) == [
        "Game 1: “many” is not a whole number. The whole game is left out.",
        "Game 3: It has no scores.",
    ]


def test_boardgamegeek_s_plays_name_what_they_skip():
    assert left_out(PLAYS) == ["Game 3: It has no scores.", "Another game: Sluff Off! (1)."]
    bare = PLAYS.partition("?>")[2].replace("2026-06-20", "0000-00-00").replace('l="4"', 'l="140"')
    assert [game.parsed.dated for game in plan(bare).games] == [False, True]
    assert warnings(bare) == ["This is one page, with 4 of 140 plays."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PLAYS[:-20], "damaged or cut short"),
        ('<!DOCTYPE p [<!ENTITY a "b">]><plays>&a;</plays>', "damaged or cut short"),
        ("<html><body>Hello</body></html>", "no list of plays"),
    ],
)
def test_other_xml_is_refused(content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("name", "count"), [("Wizard", 3), ("Wizard Extreme", 2), ("Wizards of the Coast", 2)]
)
def test_a_bg_stats_game_that_was_added_by_hand_goes_by_its_name(name, count):
    content = (APPS / "bgstats-editions.json").read_text("utf-8")
    assert len(totals(content.replace("Wizard 30 Jahre", name))) == count


def test_an_oversized_play_is_named():
    (reason,) = left_out((APPS / "bgstats-eleven-players.json").read_bytes())
    assert reason.startswith("Game 2: This game has 11 players, and 10 is the most.")


def test_of_several_files_a_bad_one_and_a_repeated_one_are_named():
    files = {"a.csv": LONG, "b.csv": LONG, "c.json": "{", "plays.xml": PLAYS}
    assert len(totals(files)) == 3
    assert left_out(files)[0].startswith("Sheet “c.json”, row 1: This JSON file is damaged")
    repeated = "Sheet “b.csv”, rows 2 to 10: The same game is in the import once more."
    assert repeated in left_out(files)
