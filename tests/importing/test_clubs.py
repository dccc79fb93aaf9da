import pytest

from tests.importing.club_sheets import CLUB_SHEETS
from tests.importing.files import dated_totals, read_as_is


@pytest.mark.parametrize("sheet", CLUB_SHEETS, ids=lambda sheet: sheet.title)
def test_a_clubs_sheet_gives_its_games(sheet):
    result = read_as_is(sheet.content)
    if result.account.questions:
        assert sheet.may_ask
    else:
        assert dated_totals(result) == sheet.games
