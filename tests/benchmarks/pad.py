import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.phone import Phone
from tests.browser.test_fit import bytes_to_first_bid
from tests.scripts import wizard_rounds
from tests.server import Server

GAMES = 5


def play(phone, seed):
    """The taps of a 15-round game."""
    phone.start()
    phone.taps = 0
    for number, round_ in enumerate(wizard_rounds(4, 15, seed), start=1):
        phone.play_wizard_round(number, round_)
    phone.expect_text("Rematch")
    return phone.taps


def run():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        phone = Phone(chromium.launch(playwright), server)
        print(f"Empty cache to first bid: {bytes_to_first_bid(phone):,} bytes")
        games = [play(phone, seed) for seed in range(GAMES)]
        print(f"Taps for 15 rounds of four players: {sorted(games)}")
