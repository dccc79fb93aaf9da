"""Sheets made up from a seed: known games, written as people write them."""

import csv
import io
import random
from datetime import date, timedelta
from statistics import mean

from games.rules.wizard import round_score
from tests.importing.files import xlsx

NAMES = ["Ann", "Bob", "Cy", "Dee", "Jörg", "Zoë", "Eli K", "Mary Lou", "McKay"]
HEADER_WORDS = ["Max", "Art", "Best", "Tag", "Rang", "Ort", "Min", "Bet", "Sum", "Hand", "Winner"]
NOTES = ["Ann's place", "Games room", "best night", "total chaos", "Max won", "Platz 1", "", ""]
WORDS = {
    "date": ["Date", "Datum", "Played on", "Abend", ""],
    "round": ["Round", "Runde", "#"],
    "player": ["Player", "Spieler", "Name"],
    "bid": ["Bid", "Ansage"],
    "tricks": ["Tricks", "Stiche"],
    "score": ["Score", "Punkte", "Points"],
    "number": ["Nr", "Game", "Runde", "#", "Lfd. Nr."],
    "text": ["Where", "Notes", "Bei wem", "Host"],
    "minutes": ["Length", "Minutes", "Dauer", "Took"],
}
WORKED_OUT = [
    *[(label, max) for label in ("High score", "Top", "Höchstwert")],
    *[(label, min) for label in ("Low score", "Worst")],
    *[(label, sum) for label in ("Total", "Together", "Summe")],
    *[(label, lambda scores: round(mean(scores), 1)) for label in ("Average", "Ø")],
    ("Spread", lambda scores: max(scores) - min(scores)),
]
FOOTERS = [
    *[(label, sum) for label in ("Total", "Alles", "")],
    *[(label, lambda scores: round(mean(scores), 1)) for label in ("Average", "Mittel")],
    *[("Record", max), ("Worst", min), ("Played", len), ("Abende", len)],
]


class MadeUp:
    """`content` is a file, and `games` has each of its games' day and totals."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.names = chance.sample(NAMES, chance.randint(3, 5))
        if self.maybe():
            self.names[chance.randrange(3)] = chance.choice(HEADER_WORDS)
        self.words = {role: chance.choice(words) for role, words in WORDS.items()}
        self.day, self.games = date(2023, 1, 13), []
        self.style = chance.choice(["%Y-%m-%d", "%d.%m.%Y", "%d %b %Y"])
        layouts = [self.across, self.across, self.down, self.listed, self.rounds, self.long_rounds]
        self.layout = chance.choice(layouts)
        rows = self.layout()
        if self.maybe():
            rows = [[chance.choice(["Wizard", "Our games", "Saison 2023"])], [], *rows]
        self.rows = rows
        self.content = self.saved(rows)

    def maybe(self, share=0.4):
        return self.chance.random() < share

    def saved(self, rows):
        if self.maybe(0.03):
            return xlsx(Scores=rows)
        text = io.StringIO()
        csv.writer(text, delimiter=self.chance.choice(",;\t")).writerows(rows)
        return text.getvalue().encode(self.chance.choice(["utf-8", "utf-8-sig", "cp1252"]))

    def next_day(self):
        self.day += timedelta(days=self.chance.randint(2, 20) if self.games else 0)
        return self.day.strftime(self.style)

    def totals(self):
        """The days and totals of some games. A guest may miss any but the first."""
        for _ in range(self.chance.randint(2, 9)):
            written = self.next_day()
            away = self.games and len(self.names) > 3 and self.maybe(0.2)
            totals = {
                n: 10 * self.chance.randint(-5, 45) for n in self.names[: -1 if away else None]
            }
            self.games.append((str(self.day), totals))
            yield written, totals

    def standings(self):
        sums = {n: sum(totals.get(n, 0) for _, totals in self.games) for n in self.names}
        header = [self.words["player"], self.chance.choice(["Total", "Punkte"])]
        return [[], header, *map(list, sums.items())] if self.maybe(0.25) else []

    def across(self):
        chance, words = self.chance, self.words
        before, after = [], []
        if self.maybe():
            before.append((words["number"], lambda _: len(self.games)))
        if self.maybe():
            chance.choice([before, after]).append((words["text"], lambda _: chance.choice(NOTES)))
        if self.maybe() and "Winner" not in self.names:
            chance.choice([before, after]).append(("Winner", lambda t: max(t, key=t.get)))
        if self.maybe():
            after.append(
                (words["minutes"], lambda _: chance.randint(4, 9) * 10 + chance.randint(1, 9))
            )
        for label, working in chance.sample(WORKED_OUT, chance.choice([0, 0, 1, 2])):
            after.append((label, lambda totals, working=working: working(list(totals.values()))))
        rows = [[words["date"], *(h for h, _ in before), *self.names, *(h for h, _ in after)]]
        for day, totals in self.totals():
            scores = [totals.get(name, chance.choice(["", "-"])) for name in self.names]
            left, right = ([value(totals) for _, value in side] for side in (before, after))
            rows.append([day, *left, *scores, *right])
            if self.maybe(0.1):
                rows.append(
                    [self.next_day(), *[""] * len(before), chance.choice(["-", "cancelled"])]
                )
        for label, working in chance.sample(FOOTERS, chance.choice([0, 1, 3])):
            own = ([t[name] for _, t in self.games if name in t] for name in self.names)
            rows.append([label, *[""] * len(before), *map(working, own)])
        return rows + self.standings()

    def down(self):
        days, games = zip(*self.totals(), strict=True)
        footers = self.chance.sample(FOOTERS, self.chance.choice([0, 1, 2]))
        rows = [[self.chance.choice(["", self.words["player"]]), *days, *(h for h, _ in footers)]]
        for name in self.names:
            own = [totals[name] for totals in games if name in totals]
            rows.append([name, *(t.get(name, "") for t in games), *(w(own) for _, w in footers)])
        if self.maybe():
            rows.append(["Höchstwert", *(max(totals.values()) for totals in games)])
        return rows

    def listed(self):
        merged, words = self.maybe(), self.words
        rows = [[words["date"], words["player"], words["score"], words["text"]]]
        for day, totals in self.totals():
            for seat, (name, total) in enumerate(totals.items()):
                rows.append(
                    ["" if merged and seat else day, name, total, self.chance.choice(NOTES)]
                )
        return rows + self.standings()

    def played(self):
        """Each game's day and its rounds, with each player's bid, tricks and score."""
        running = self.maybe()
        for _ in range(self.chance.randint(1, 3)):
            written, totals, rounds = self.next_day(), dict.fromkeys(self.names, 0), []
            for cards in range(1, self.chance.randint(4, 8)):
                takers, entries = self.chance.choices(self.names, k=cards), {}
                for name in self.names:
                    bid, took = self.chance.randint(0, min(2, cards)), takers.count(name)
                    totals[name] += round_score(bid, took)
                    entries[name] = [bid, took, totals[name] if running else round_score(bid, took)]
                rounds.append(entries)
            self.games.append((str(self.day), totals))
            yield written, rounds

    def rounds(self):
        fields = [self.words[role] for role in ("bid", "tricks", "score")]
        two_rows, dealt, footer, rows = self.maybe(), self.maybe(), self.maybe(), []
        corner = ["Dealer"] * dealt + [self.words["round"]]
        for day, rounds in self.played():
            rows.append([f"Game of {day}"])
            if two_rows:
                rows.append([""] * len(corner) + [c for n in self.names for c in (n, "", "")])
                rows.append(corner + fields * len(self.names))
            else:
                rows.append(corner + [f"{name} {field}" for name in self.names for field in fields])
            for number, entries in enumerate(rounds, start=1):
                dealer = [self.names[number % len(self.names)]] * dealt
                rows.append([*dealer, number, *(c for own in entries.values() for c in own)])
            if footer:
                totals = self.games[-1][1].values()
                rows.append([*[""] * dealt, "End", *(c for t in totals for c in ("", "", t))])
            rows.append([])
        return rows

    def long_rounds(self):
        roles = ("date", "round", "player", "bid", "tricks", "score", "text")
        rows = [[self.words[role] for role in roles]]
        for day, rounds in self.played():
            for number, entries in enumerate(rounds, start=1):
                rows += (
                    [day, number, n, *own, self.chance.choice(NOTES)] for n, own in entries.items()
                )
        order = (
            self.chance.sample(range(len(roles)), len(roles)) if self.maybe() else range(len(roles))
        )
        return [[row[i] for i in order] for row in rows] + self.standings()
