"""Two keepers at one game, through a proxy that spoils a fifth of their requests.

`make stress` runs this at length.
"""

import json
import random
import re
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from playwright.sync_api import Error, expect

from tests.browser.phone import FOUR
from tests.browser.proxy import FAULTS, Proxy, one_in_five
from tests.scripts import cells_of, wizard_rounds, wizard_totals

PATIENCE = 90_000
AT_THE_PAD = (
    """(last) => Number(document.querySelector("h1").textContent.match(/\\d+/)?.[0]) <= last"""
)
READ_AND_AIM = """([rounds, names]) => {
  const [name, verb] = document.querySelector("#prompt")?.textContent.split(" ") ?? [];
  const round = rounds[document.querySelector("h1").textContent.match(/\\d+/)?.[0] - 1];
  if (!round || !names.includes(name)) return null;
  const number = round[verb === "bids" ? "bid" : "tricks"][names.indexOf(name)];
  const key = document.querySelector(`#numbers [value="${number}"]`);
  const box = (key.disabled ? document.querySelector("#take-pen") : key).getBoundingClientRect();
  const spot = [box.x + box.width / 2, box.y + box.height / 2];
  return {spot, what: key.disabled ? "take the pen" : "number"};
}"""


def pytest_generate_tests(metafunc):
    games = metafunc.config.getoption("--soak-games")
    metafunc.parametrize(("seed", "whole"), [(seed, games > 0) for seed in range(games or 1)])


@pytest.fixture
def proxy(server, seed):
    with Proxy(server.port) as proxy:
        proxy.fault = one_in_five(seed)
        yield proxy
    print(f"\nRequests by fault: {dict(proxy.faults)}")
    assert any(proxy.faults[fault] for fault in FAULTS)


def keepers(new_phone, proxy, game):
    first = new_phone(proxy)
    first.start_by_hand(game=game)
    return first, new_phone(proxy).join(first.link("Keep score"))


def wait_for_round(phone, number):
    heading = phone.page.get_by_role("heading", level=1)
    expect(heading).to_have_text(re.compile(rf"^Round {number}\b"), timeout=PATIENCE)


def look(phone, script, argument):
    try:
        return phone.page.evaluate(script, argument)
    except Error:
        # The game's last tap loads the result, which cuts the question off.
        expect(phone.page.locator(".standings")).to_be_visible()
        return None


def check(server, phones, rounds, totals):
    for phone in phones:
        expect(phone.page.locator(".standings")).to_be_visible(timeout=PATIENCE)
        expect(phone.page.locator("dialog[open]")).to_have_count(0)
        phone.expect_totals(*totals)
    slug = phones[0].game_url.split("/")[-2]
    query = "SELECT edits_json FROM games_change JOIN games_game g ON g.id = game_id WHERE slug = ?"
    with closing(sqlite3.connect(server.data / "scores.db")) as database:
        edits = [edit for (row,) in database.execute(query, [slug]) for edit in json.loads(row)]
    entered = sorted(edit for edit in edits if edit[0].count(".") == 2)
    assert entered == sorted([str(cell), None, value] for cell, value in cells_of(rounds).items())


def test_wizard(new_phone, server, proxy, seed, whole):
    phones = keepers(new_phone, proxy, "Wizard")
    chance = random.Random(seed)
    rounds = wizard_rounds(4, 15 if whole else 2, seed)
    for number, round_ in enumerate(rounds, start=1):
        for seat in chance.sample(range(4), 4):
            phone = chance.choice(phones)
            wait_for_round(phone, number)
            phone.press(f"{FOUR[seat]}, Bid: empty")
            phone.keys(round_["bid"][seat])
        for seat in chance.sample(range(4), 4):
            phone = chance.choice(phones)
            bids = phone.page.locator("[data-field=bid]")
            expect(bids).to_have_text(list(map(str, round_["bid"])), timeout=PATIENCE)
            phone.press(f"{FOUR[seat]}, Took: empty")
            phone.keys(round_["tricks"][seat])
    if not whole:
        wait_for_round(phones[0], 3)
        phones[1].wait_until_saved()
        phones[0].wait_until_saved()
        phones[0].page.goto(f"{phones[0].game_url}end/")
        phones[0].submit("End and count it")
    check(server, phones, rounds, sorted(wizard_totals(rounds), reverse=True))


def test_crazy_wizards(new_phone, server, proxy, seed, whole):
    phones = keepers(new_phone, proxy, "Crazy Wizards")
    chance = random.Random(seed)
    rounds, totals = [], [0] * 4
    while max(totals) <= 100:
        out, *others = chance.sample(range(4), 4)
        points = [0 if seat == out else chance.randint(1, 25 if whole else 99) for seat in range(4)]
        rounds.append({"points": points})
        totals = [total + more for total, more in zip(totals, points, strict=True)]
        phone = chance.choice(phones)
        wait_for_round(phone, len(rounds))
        phone.page.reload()
        wait_for_round(phone, len(rounds))
        # The page may be a tap older than the server, and then it follows.
        phone.page.locator("#take-pen").dispatch_event("click")
        phone.keys(FOUR[out], group="Who went out")
        for seat in others:
            phone = chance.choice(phones)
            wait_for_round(phone, len(rounds))
            expect(phone.button(f"{FOUR[out]}, Left: 0")).to_be_visible(timeout=PATIENCE)
            phone.press(f"{FOUR[seat]}, Left: empty")
            if phone.button("Type points").is_visible():
                phone.press("Type points")
            phone.keys(*str(points[seat]))
            phone.tap(phone.page.locator("#next"))
    check(server, phones, rounds, sorted(totals))


def test_both_keepers_enter_the_same_rounds_at_their_own_pace(
    new_phone, server, proxy, seed, whole
):
    """Each taps the number for the cell that its screen names, or else takes the pen."""
    phones = keepers(new_phone, proxy, "Wizard")
    chance = random.Random(seed)
    rounds = wizard_rounds(4, 15 if whole else 3, seed)
    taps = Counter()
    while playing := [p for p in phones if look(p, AT_THE_PAD, len(rounds))]:
        phone = chance.choice(playing)
        for _ in range(chance.choice([1, 1, 2, 5])):
            if not (seen := look(phone, READ_AND_AIM, [rounds, FOUR])):
                break
            # Between reading the screen and tapping it, the other phone's entries arrive.
            phone.page.wait_for_timeout(chance.choice([0, 0, 50, 300, 900]))
            phone.tap_at(seen["spot"])
            taps[seen["what"]] += 1
    for phone in phones:
        phone.wait_until_saved()
    if not whole:
        phones[0].page.goto(f"{phones[0].game_url}end/")
        phones[0].submit("End and count it")
    print(f"\nTaps: {dict(taps)}")
    assert taps["number"] > 8 * len(rounds)
    check(server, phones, rounds, sorted(wizard_totals(rounds), reverse=True))
