from games.rules.standings import places


def test_equal_totals_share_a_place_and_the_next_is_skipped():
    assert places({1: 250, 2: 320, 3: 270, 4: 320}) == {1: 4, 2: 1, 3: 3, 4: 1}


def test_lowest_wins():
    assert places({1: 101, 2: 40, 3: 75}, lowest_wins=True) == {1: 3, 2: 1, 3: 2}


def test_no_score_is_no_place_and_not_zero():
    assert places({1: 10, 2: None}, lowest_wins=True) == {1: 1}
