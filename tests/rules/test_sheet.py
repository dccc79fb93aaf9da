import pytest

from games.rules.cells import ENDED, Cell
from games.rules.crazy_wizards import CrazyWizards
from games.rules.seating import Participation
from games.rules.sheet import ScoreSheet, Status
from games.rules.wizard import Wizard
from tests.scripts import cells_of, crazy_rounds

SEATS = [Participation(1), Participation(2), Participation(3)]
WIZARD = Wizard((1, 2))
CRAZY = CrazyWizards.from_json({})
FIRST = {"bid": [1, 0, 0], "tricks": [1, 0, 0]}
SECOND = {"bid": [1, 1, 1], "tricks": [2, 0, 0]}


def sheet(rules, rounds, extra=None, seats=SEATS):
    return ScoreSheet(rules, seats, cells_of(rounds) | (extra or {}))


@pytest.mark.parametrize(
    ("rounds", "current", "turn"),
    [
        ([], 1, "1.1.bid"),
        ([{"bid": [0, None, 0]}], 1, "1.2.bid"),
        ([{"bid": [0, 0, 0]}], 1, "1.1.tricks"),
        ([FIRST], 2, "2.2.bid"),
        ([{"bid": [0, 0, 0], "tricks": [0, 0, 0]}], 1, "None"),
        ([{"bid": [0]}, {"bid": [0]}], 2, "2.2.bid"),
        ([FIRST, SECOND], 2, "None"),
    ],
)
def test_the_current_round_and_turn(rounds, current, turn):
    result = sheet(WIZARD, rounds)
    assert (result.current.number, str(result.next_cell(result.current))) == (current, turn)


def test_only_complete_rounds_count():
    result = sheet(WIZARD, [FIRST, {"bid": [1, 1, 1], "tricks": [2, 0]}])
    assert (result.totals, result.status) == ({1: 30, 2: 20, 3: 20}, Status.RUNNING)


def test_the_highest_total_wins_wizard():
    result = sheet(WIZARD, [FIRST, SECOND])
    assert (result.status, result.places) == (Status.FINISHED, {1: 1, 2: 2, 3: 2})


def test_a_missing_round_of_wizard_is_flagged_and_holds_up_the_end():
    result = sheet(WIZARD, [{}, SECOND])
    assert ([round_.number for round_ in result.flagged], result.running) == ([1], True)


def test_a_wholly_cleared_round_of_crazy_wizards_is_just_gone():
    result = sheet(CRAZY, crazy_rounds([None] * 3, [0, 5], [0, 1, 2]))
    assert [round_.number for round_ in result.flagged] == [2]


def test_counting_anyway_accepts_one_tally_and_not_the_next_slip():
    accepted = {Cell("accepted", 1): 0}
    assert sheet(WIZARD, [FIRST | {"tricks": [0, 0, 0]}], accepted).rounds[0].counted_anyway
    assert not sheet(WIZARD, [FIRST | {"tricks": [1, 1, 0]}], accepted).rounds[0].counts
    assert not sheet(WIZARD, [FIRST], accepted).rounds[0].counted_anyway


@pytest.mark.parametrize(("points", "counts"), [([0, 1, 2], 1), ([3, 1, 2], 0), ([0, 0, 2], 0)])
def test_exactly_one_player_goes_out(points, counts):
    assert len(sheet(CRAZY, crazy_rounds(points)).counted) == counts


def test_exactly_the_limit_plays_on():
    assert sheet(CRAZY, crazy_rounds([100, 0, 75])).running


def test_the_lowest_total_wins_crazy_wizards():
    result = sheet(CRAZY, crazy_rounds([100, 0, 75], [1, 40, 0]))
    assert (result.status, result.leaders) == (Status.FINISHED, [2])
    assert result.totals == {1: 101, 2: 40, 3: 75}


def test_an_early_end_that_corrections_complete_is_a_finish():
    assert sheet(WIZARD, [FIRST], {ENDED: "counted"}).status == Status.ENDED_EARLY
    assert sheet(WIZARD, [FIRST, SECOND], {ENDED: "counted"}).status == Status.FINISHED


def test_the_deal_moves_left_from_the_last_dealer_picked():
    result = sheet(Wizard((1,) * 5), [], {Cell("dealer", 3): 1})
    assert [round_.dealer for round_ in result.all_rounds()] == [3, 1, 1, 2, 3]


def test_seats_can_cover_part_of_a_game():
    seats = [
        Participation(1, last_round=1),
        Participation(2),
        Participation(3),
        Participation(4, first_round=2, starting_total=9),
    ]
    result = sheet(CRAZY, crazy_rounds([0, 5, 9], [None, 7, 0, 1]), seats=seats)
    assert [round_.order for round_ in result.rounds] == [(1, 2, 3), (2, 3, 4), (3, 4, 2)]
    assert (result.totals, result.places) == ({1: 0, 2: 12, 3: 9, 4: 10}, {3: 1, 4: 2, 2: 3})
