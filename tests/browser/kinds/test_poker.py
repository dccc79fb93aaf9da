from playwright.sync_api import expect

POKER = "Wizard’s Poker"
THREE = ["Ann", "Bob", "Cy"]


def test_a_night_by_hands_won(phone):
    phone.start(THREE, game=POKER)
    phone.tick("Bob")
    phone.press("Bob · Score round")
    phone.expect_round(2)
    phone.tap(phone.row("Ann"))
    phone.tick("Cy")
    phone.press("Cy, Ann · Score round")
    phone.follow("Judge")
    phone.pick_cards("Kr Ko 9y 9g 2b 5i Jv")
    phone.follow("Back")
    phone.follow("Judge")
    phone.tap(phone.page.get_by_role("group", name="Hand 3").get_by_role("button").first)
    phone.pick_cards("4r 5r 6g 7b 8y Qo Qv")
    phone.submit("Judge")
    phone.expect_text("beats Ann’s Rainbow Two Pair")
    phone.submit("Score round")
    phone.expect_round(4)
    phone.menu("End the night")
    phone.submit("End the night")
    phone.wait_for_result()
    phone.expect_text("Cy wins")
    phone.expect_totals(2, 1, 1)


def test_a_night_for_chips_with_a_correction(phone):
    phone.start(THREE, game=POKER, chips=True)
    phone.keys(1, 0)
    phone.double_tap(phone.button("Next: Bob"))
    phone.expect_cells("stake", 10, "", "")
    phone.press("Also 10")
    phone.keys(5)
    phone.press("Next: the winner")
    phone.tick("Bob", "Cy")
    phone.tap(phone.finish)
    phone.expect_totals(-10, 3, 7)
    phone.follow("Score sheet")
    phone.follow("Ann, round 1")
    phone.tick("Ann", "Bob", "Cy")
    phone.press("Ann · Save")
    phone.press("Cy, Put in: 5")
    phone.keys(2, 0)
    phone.press("Save")
    phone.follow("Back to round 2")
    phone.expect_totals(30, -10, -20)
    phone.menu("End the night")
    phone.submit("End the night")
    expect(phone.page.locator(".payments p")).to_have_text(["Cy pays Ann 20", "Bob pays Ann 10"])


def test_undo_and_clear(phone):
    phone.start(THREE, game=POKER)
    for name in ("Ann", "Bob"):
        phone.tick(name)
        phone.tap(phone.finish)
    phone.press("Undo")
    phone.expect_round(2)
    expect(phone.finish).to_be_disabled()
    phone.follow("Score sheet")
    phone.follow("Ann, round 1")
    phone.press("Clear")
    phone.expect_totals(0, 0, 0)
