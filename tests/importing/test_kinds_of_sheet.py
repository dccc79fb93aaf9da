"""Sheets as people keep them. Their figures are made up, and the results are model-labelled."""

import json
from pathlib import Path

import pytest

from games.importing.values import figure
from tests.importing.files import (
    LONG,
    dated_totals,
    left_out,
    plan,
    read_as_is,
    refusal,
    totals,
    typed_rows,
    warnings,
    xlsx,
)
from tests.importing.made_up import MadeUp

HERE = Path(__file__).parent
EXPECTED = {
    (folder, names): case["games"]
    for folder in ("sheets", "apps")
    for names, case in json.loads((HERE / folder / "expected.json").read_bytes()).items()
}
TWO = "Date,Ann,Bob,Cy/2024-01-05,250,310,180/2024-01-12,200,150,330"
TWO_GAMES = [{"Ann": 250, "Bob": 310, "Cy": 180}, {"Ann": 200, "Bob": 150, "Cy": 330}]


def csv(text):
    return text.replace("/", "\n")


def with_column(*cells):
    return "\n".join(f"{row},{cell}" for row, cell in zip(TWO.split("/"), cells, strict=True))


@pytest.mark.parametrize(("folder", "names"), EXPECTED)
def test_each_sample_gives_its_games_with_no_question(folder, names):
    files = {name: (HERE / folder / name).read_bytes() for name in names.split(" + ")}
    if expected := EXPECTED[folder, names]:
        games = sorted(dated_totals(plan(files)), key=lambda game: game[0] or "")
        assert games == [(game["date"], game["totals"]) for game in expected]
    else:
        assert "no scores" in refusal(files) or "wizardPlayer.json" in refusal(files)


@pytest.mark.parametrize("seeds", [range(n, n + 100) for n in range(0, 400, 100)], ids=str)
def test_made_up_sheets_come_back_right_or_are_asked_about(seeds):
    asked = 0
    for seed in seeds:
        sheet = MadeUp(seed)
        result = read_as_is(sheet.content)
        asked += bool(result.account.questions)
        assert result.account.questions or dated_totals(result) == sheet.games, seed
    assert asked <= 5


@pytest.mark.parametrize("seed", range(0, 150, 50))
def test_every_number_is_in_a_game_or_listed_as_left_out(seed):
    for sheet in map(MadeUp, range(seed, seed + 50)):
        result = read_as_is(sheet.content)
        places = [remark.where for remark in result.account.left_out]
        listed = {label for where in places for label in labels_in(where)}
        (reading,) = result.parsed.readings
        written = {(n, i) for n, cells in reading.tab.rows for i in numbers_in(cells)}
        explained = set()
        for block in reading.blocks:
            played = {
                n for game in result.games if game.parsed.block is block for n in game.parsed.rows
            }
            for number, cells in [*block.titles, *block.rows]:
                for i in numbers_in(cells):
                    column = block.layout.columns[i] if number in played else None
                    where = block.where_column(column) if column else block.where(number)
                    if (column and not column.why) or where.label in listed:
                        turned = block.turned_from
                        explained.add((turned[i], number - 1) if turned else (number, i))
        assert written == explained


def numbers_in(cells):
    return [i for i, text in enumerate(cells) if figure(text) is not None]


def labels_in(where):
    first, last = where.label, where.until or where.label
    if first.isdigit():
        return map(str, range(int(first), int(last) + 1))
    return map(chr, range(ord(first), ord(last) + 1)) if first else ()


NO_GAME_OR_PLAYER = {
    "round minutes": (with_column("Minutes", 60, 90), "Column E, “Minutes”: Its numbers"),
    "the margin": (with_column("Vorsprung", 60, 130), "Column E, “Vorsprung”: It is worked out"),
    "a running total": (with_column("Σ Cy", 180, 510), "Column E, “Σ Cy”: It is worked out"),
    "noughts to come": (f"{TWO}/2024-01-19,0,0,0", "Row 4: It has no scores."),
    "words for scores": (f"{TWO}/2024-01-19,off,for,snow", "Row 4: It has no scores."),
    "footers": (f"{TWO}/,450,460,510/Behind,60,50,0", "Rows 4 to 5: It sums up other rows."),
    "a year's sums": (f"{TWO}//Year,Ann,Bob,Cy/2024,450,460,510", "Row 6: These are standings"),
    "league points": (f"{TWO}//Player,Points/Ann,4/Bob,3/Cy,5", "Rows 6 to 8: It has no date"),
    "other scoring": (f"{TWO}/2024-01-19,212,187,243", "Row 4: Its totals are not in tens"),
    "a bad cell": (f"{TWO}/2024-01-19,10,2O,30", "Row 4: “2O” is not a whole number. The whole"),
}


@pytest.mark.parametrize(("content", "reason"), NO_GAME_OR_PLAYER.values(), ids=NO_GAME_OR_PLAYER)
def test_what_is_no_game_or_player_is_left_out_and_named(content, reason):
    assert totals(csv(content)) == TWO_GAMES
    assert left_out(csv(content))[-1].startswith(reason)


@pytest.mark.parametrize(
    "content",
    [
        ",Game 1,Game 2,Total/Ann,250,200,450/Bob,310,150,460/Cy,180,330,510",
        "Spieler,1,2/Ann,250,200/Bob,310,150/Cy,180,330",
        "Datum,2024-01-05,2024-01-12/Ort,Club,Home/Ann,250,200/Bob,310,150/Cy,180,330",
        "Round,Ann,Bob,Cy/1,250,310,180/2,200,150,330",
        "2024,Ann,Bob,Cy/2024-01-05,250,310,180/2024-01-12,200,150,330",
        "Fecha,Jugador,Puntos/2024-01-05,Ann,250/,Bob,310/,Cy,180/2024-01-12,Ann,200/,Bob,150/,Cy,330",
    ],
)
def test_the_cells_decide_where_the_header_does_not(content):
    assert totals(csv(content)) == TWO_GAMES


@pytest.mark.parametrize("row", range(2, 11))
@pytest.mark.parametrize("column", [0, 1, 3])
def test_a_bad_cell_takes_its_whole_game_and_no_other(row, column):
    header, *body = LONG.splitlines()
    rows = [line.replace("03-14", f"03-{day}").split(",") for day in (13, 14, 15) for line in body]
    rows[7 + row][column] = "?"
    content = "\n".join([header, *map(",".join, rows)])
    assert [day for day, _ in dated_totals(plan(content))] == ["2024-03-13", "2024-03-15"]
    (reason,) = left_out(content)
    assert reason.startswith(f"Row {row + 9}: “?” is not a")


@pytest.mark.parametrize("number", [1, 2])
def test_a_mistyped_round_is_no_summary(number):
    pad = "Round,Ann,Bob,Cy/1,30,20,20/2,20,30,-10/3,-10,-10,30".replace(f"/{number},", "/l,")
    assert refusal(csv(pad)) == f"Row {number + 1}: “l” is not a whole number."


def test_a_hidden_tab_is_said_to_be_hidden():
    book = (HERE / "sheets" / "hidden-year.xlsx").read_bytes()
    assert warnings(book) == [
        "Sheet “2023”: This tab is hidden in the workbook. It is read all the same."
    ]


def test_a_tab_with_a_bad_game_does_not_refuse_the_others():
    book = xlsx(Bad=typed_rows(LONG.replace("2,Zoë,2", "2,Zoë,two")), Good=typed_rows(csv(TWO)))
    assert totals(book) == TWO_GAMES


@pytest.mark.parametrize(
    ("content", "question"),
    [
        (with_column("Sum", 120, 400), "Column E, “Sum”: It could hold a player’s scores"),
        (csv(f"{TWO}//Player,Total/Ann,400/Bob,300/Cy,100"), "Row 6: It has no date, and looks"),
    ],
)
def test_what_could_be_either_is_asked(content, question):
    assert refusal(content).startswith(question)
    (asked,) = read_as_is(content).account.questions
    yes, no = (totals(content, choices={asked.key: answer}) for answer in asked.answers)
    assert no == TWO_GAMES != yes


@pytest.mark.parametrize("marks", [("1,1,0", "1,0,1"), ("2,1,3", "1,3,2")])
def test_a_list_of_attendance_or_places_has_no_scores(marks):
    sheet = "Date,Ann,Bob,Cy/2024-01-05,{}/2024-01-12,{}".format(*marks)
    assert "has no scores" in refusal(csv(sheet))


@pytest.mark.parametrize(("answer", "count"), [("use", 3), ("skip", 2)])
def test_the_user_says_whether_a_row_under_another_game_is_ours(answer, count):
    sheet = with_column("Game", "Wizard", "Wizard") + csv(
        "/2024-01-19,650,350,100,Tichu/2024-01-26,400,600,200,"
    )
    [question] = read_as_is(sheet).account.questions
    assert len(totals(sheet, choices={question.key: answer})) == count


def test_three_columns_chosen_as_the_date_are_one_date():
    sheet = csv("Ann,Bob,Cy,On,Of,In/250,310,180,15,1,2024")
    choices = {f"column:{header}": "date" for header in ("on", "of", "in")}
    assert dated_totals(plan(sheet, choices=choices)) == [("2024-01-15", TWO_GAMES[0])]
