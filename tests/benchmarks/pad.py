import random
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.phone import Phone
from tests.browser.test_fit import bytes_to_first_bid
from tests.scripts import wizard_rounds
from tests.server import Server

GAMES = 5
FOLLOWED_TAPS = 20
SHOWS_BID = """async (bid) => {
  const cell = document.querySelector("[data-field=bid]");
  for (let tries = 0; cell.textContent !== bid && tries < 2000; tries++) {
    await new Promise((done) => setTimeout(done, 5));
  }
}"""
# The second listener is added last, so it runs after the pad's own.
TIME_TAPS = """() => {
  window.tapTimes = [];
  let began;
  addEventListener("click", () => (began = performance.now()), {capture: true});
  addEventListener("click", () => {
    document.body.getBoundingClientRect();
    tapTimes.push(performance.now() - began);
  });
}"""


def milliseconds_to_draw(phone):
    """From each click of 14 rounds until the page is laid out anew."""
    phone.start()
    phone.page.evaluate(TIME_TAPS)
    for number, round_ in enumerate(wizard_rounds(4, 14), start=1):
        phone.play_wizard_round(number, round_)
    return phone.page.evaluate("tapTimes")


def play(phone, seed):
    """The taps of a 15-round game."""
    phone.start()
    phone.taps = 0
    for number, round_ in enumerate(wizard_rounds(4, 15, seed), start=1):
        phone.play_wizard_round(number, round_)
    phone.wait_for_result()
    return phone.taps


def seconds_to_follow(phone, watcher):
    """From before each tap until the watcher shows it, at random moments."""
    phone.start()
    watcher.join(phone.link("Watch"))
    chance, times = random.Random(0), []
    for turn in range(FOLLOWED_TAPS):
        phone.page.wait_for_timeout(chance.uniform(0, 1000))
        phone.tap(phone.row("Ann"))
        started = time.perf_counter()
        phone.keys(turn % 2)
        watcher.page.evaluate(SHOWS_BID, str(turn % 2))
        times.append(time.perf_counter() - started)
    return times


def run():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        phone = Phone(browser, server)
        print(f"Empty cache to first bid: {bytes_to_first_bid(phone):,} bytes")
        print(f"The same on a later visit: {bytes_to_first_bid(phone):,} bytes")
        times = milliseconds_to_draw(phone)
        median, slowest = statistics.median(times), max(times)
        print(f"Drawing a tap: {median:.1f} ms median, {slowest:.1f} ms slowest")
        games = [play(phone, seed) for seed in range(GAMES)]
        print(f"Taps for 15 rounds of four players: {sorted(games)}")
        times = seconds_to_follow(phone, Phone(browser, server))
        median, slowest = statistics.median(times), max(times)
        print(f"Until another phone shows a tap: {median:.2f} s median, {slowest:.2f} s slowest")
