"""What a column's header says, in English or German."""

import re
from enum import StrEnum
from functools import lru_cache

from games.importing.values import squeezed


class Role(StrEnum):
    ID = "id"
    GAME = "game"
    KIND = "kind"
    TABLE = "table"
    DATE = "date"
    TIME = "time"
    ROUND = "round"
    NUMBER = "number"
    """Counts rounds or games; the other columns show which."""
    CARDS = "cards"
    DEALER = "dealer"
    NOTE = "note"
    PLAYER = "player"
    BID = "bid"
    MOVED = "moved"
    TRICKS = "tricks"
    STAKE = "stake"
    WON = "won"
    SCORE = "score"
    TOTAL = "total"
    PLACE = "place"
    OTHER = "other"
    """Known to be nobody's name."""


OF_A_PLAYER = {Role.BID, Role.MOVED, Role.TRICKS, Role.STAKE, Role.WON, Role.SCORE, Role.TOTAL}
_WORDS = {
    Role.ID: "gameid spielid",
    Role.GAME: "game gameno gamenumber gamename match spiel spielnr spielnummer partie",
    Role.KIND: "type kind variant gametype art typ spielart variante",
    Role.TABLE: "table group tisch gruppe",
    Role.DATE: "date dates day played playedon playedat dateplayed gamedate datetime timestamp "
    "when datum tag spieltag spieldatum gespieltam",
    Role.TIME: "time zeit uhrzeit",
    Role.ROUND: "round roundno roundnumber rnd rd hand deal runde rundennr "
    "rundennummer stichrunde spielrunde",
    Role.NUMBER: "no nr num number nummer lfdnr rounds runden",
    Role.CARDS: "cards handsize cardsdealt numberofcards karten handkarten kartenzahl kartenanzahl",
    Role.DEALER: "dealer geber",
    Role.NOTE: "note notes comment comments remarks notiz notizen bemerkung bemerkungen kommentar",
    Role.PLAYER: "player playername name who spieler spielerin spielername mitspieler",
    Role.BID: "bid bids bet bets vorh call called prediction predicted guess tricksbid "
    "ansage ansagen angesagt tipp vorhersage gebot geboten soll stichansage",
    Role.MOVED: "movedbid",
    Role.TRICKS: "tricks trick took taken won made got actual trickswon trickstaken tricksmade "
    "stiche stich gemacht gewonnen erhalten bekommen ist gemachtestiche",
    Role.STAKE: "stake einsatz",
    Role.WON: "wonpot",
    Role.SCORE: "score scores points pts roundscore roundpoints pointsleft result penalty punkte "
    "pkt punktzahl rundenpunkte restpunkte minuspunkte ergebnis",
    Role.TOTAL: "total totals sum running runningtotal runningscore cumulative totalscore "
    "totalpoints finalscore final stand gesamt summe gesamtpunkte gesamtstand punktestand "
    "zwischenstand endstand",
    Role.PLACE: "place rank position platz rang platzierung",
    Role.OTHER: "id index row winner winners loser sieger gewinner verlierer location venue where "
    "ort trump trumps trumpf duration minutes dauer minuten players spielerzahl year month week "
    "season jahr monat woche saison average avg mean schnitt durchschnitt diff check bomb bombe",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_SUMS = {"total", "totals", "sum", "summe", "gesamt", "insgesamt"}
_SUMMARIES = {
    *_SUMS,
    *("overall", "highest", "lowest", "high", "low", "won", "gewonnen", "max", "min", "record"),
    *("höchste", "höchster", "niedrigste", "niedrigster", "rekord", "mittelwert", "spiele"),
    # A game may well be called the final.
    *(set(_WORDS[Role.TOTAL].split()) - {"final"}),
    *_WORDS[Role.PLACE].split(),
    *("grandtotal", "subtotal", "average", "avg", "mean", "wins", "winner", "games", "best"),
    *("gesamtsumme", "ergebnis", "endergebnis", "schnitt", "durchschnitt", "siege", "sieger"),
}
# Max and Best are names too, so this is narrower than what marks a row.
_NO_NAME = {"highest", "lowest", "margin", "winning", "anzahl", "abstand", "differenz", "bonus"}
_GAP = re.compile(r"[\s_:.,/()\[\]–-]+")


@lru_cache(maxsize=4096)
def role_of(header: str) -> Role | None:
    header = header[:100].strip()
    if header == "#":
        return Role.NUMBER
    if re.fullmatch(r"Unnamed: \d+", header):
        return Role.OTHER
    # What is in brackets may be a unit, as in "Date (d/m/y)".
    return _ROLES.get(squeezed(header)) or _ROLES.get(squeezed(header.partition("(")[0]))


def numbered_role(header: str) -> Role | None:
    """Of `Player 1` or `Score 1`."""
    return role_of(header.rstrip("0123456789"))


def name_and_role(header: str) -> tuple[str, Role] | None:
    """Of `Ann bid`, `Ann (bid)` or `Stiche Ann`."""
    header = header[:100]
    splits = [(header[: gap.start()], header[gap.end() :]) for gap in _GAP.finditer(header)]
    for name, word in [*splits, *((name, word) for word, name in reversed(splits))]:
        role = _ROLES.get(squeezed(word))
        if role in OF_A_PLAYER and role and squeezed(name):
            return re.sub(r"['’]s$", "", name.strip(" ()[]")), role
    return None


def is_summary(label: str) -> bool:
    """Whether a row with this label sums up the others."""
    words = {squeezed(label), *map(squeezed, _GAP.split(label[:100]))}
    return bool(words & _SUMMARIES) or label in {"Σ", "∑", "="}


def is_sum(label: str) -> bool:
    """The few labels that are no player's name even in a column of names."""
    return squeezed(label) in _SUMS


def could_be_a_name(header: str) -> bool:
    words = _GAP.split(header[:100])
    roles = {role_of(word) for word in words} - {Role.PLAYER, Role.DATE}
    described = len(words) > 1 and any(roles)
    return not (role_of(header) or described or _NO_NAME.intersection(map(squeezed, words)))
