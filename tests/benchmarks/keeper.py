"""A keeper's phone, without a browser."""

import json
import re
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from uuid import uuid4

from tests.benchmarks.timing import milliseconds
from tests.scripts import wizard_edits, wizard_rounds


class Keeper:
    def __init__(self, server, link):
        self.server = server
        jar = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(jar))
        self.table = self.open(urlsplit(link).path)[0]
        cookies = {cookie.name: cookie.value for cookie in jar}
        self.token = cookies["csrftoken"]
        header = "; ".join(f"{name}={value}" for name, value in cookies.items())
        self.headers = {"Cookie": header, "X-CSRFToken": self.token}

    def open(self, path, form=None):
        body = form and urlencode(form | {"csrfmiddlewaretoken": self.token}).encode()
        with self.opener.open(self.server.origin + path, body, timeout=60) as response:
            return urlsplit(response.url).path, response.read().decode()

    def time(self, path, body=None):
        return milliseconds(self.server, path, self.headers, body)

    def start_game(self):
        names = {f"player{n}": name for n, name in enumerate(["Ann", "Bob", "Cy", "Dee"], 1)}
        return self.open(self.table, {"kind": "wizard"} | names)[0]

    def play_wizard(self):
        """The finished game's address, and the time of each tap."""
        game = self.start_game()
        taps = (tap_of(edit) for edit in wizard_edits(wizard_rounds(4, 15)))
        return game, [self.time(f"{game}taps/", tap) for tap in taps]

    def totals(self, game):
        found = re.findall(r'class="total">(−?\d+)', self.open(game)[1])
        return sorted(int(total.replace("−", "-")) for total in found)


def tap_of(*edits):
    return json.dumps({"id": uuid4().hex, "action": "edit", "edits": edits})
