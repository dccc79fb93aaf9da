"""What a column's header says, in English or German."""

import re
from enum import StrEnum
from functools import lru_cache

from games.importing.values import squeezed


class ColumnRole(StrEnum):
    ID = "id"
    GAME = "game"
    KIND = "kind"
    TABLE = "table"
    DATE = "date"
    TIME = "time"
    ROUND = "round"
    NUMBER = "number"
    """A count of rounds or of games; the other columns show which."""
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
    """A header that is known to be nobody's name."""


OF_A_PLAYER = {
    ColumnRole.BID,
    ColumnRole.MOVED,
    ColumnRole.TRICKS,
    ColumnRole.STAKE,
    ColumnRole.WON,
    ColumnRole.SCORE,
    ColumnRole.TOTAL,
}
_WORDS = {
    ColumnRole.ID: "gameid spielid",
    ColumnRole.GAME: "game gameno gamenumber gamename match spiel spielnr spielnummer partie",
    ColumnRole.KIND: "type kind variant gametype art typ spielart variante",
    ColumnRole.TABLE: "table group tisch gruppe",
    ColumnRole.DATE: "date dates day played playedon playedat dateplayed gamedate datetime "
    "timestamp when datum tag spieltag spieldatum gespieltam",
    ColumnRole.TIME: "time zeit uhrzeit",
    ColumnRole.ROUND: "round roundno roundnumber rnd rd hand deal runde rundennr rundennummer "
    "stichrunde spielrunde",
    ColumnRole.NUMBER: "no nr num number nummer lfdnr rounds runden",
    ColumnRole.CARDS: "cards handsize cardsdealt numberofcards karten handkarten kartenzahl "
    "kartenanzahl",
    ColumnRole.DEALER: "dealer geber",
    ColumnRole.NOTE: "note notes comment comments remarks notiz notizen bemerkung bemerkungen "
    "kommentar",
    ColumnRole.PLAYER: "player playername name who spieler spielerin spielername mitspieler",
    ColumnRole.BID: "bid bids bet bets vorh call called prediction predicted guess tricksbid "
    "ansage ansagen angesagt tipp vorhersage gebot geboten soll stichansage",
    ColumnRole.MOVED: "movedbid",
    ColumnRole.TRICKS: "tricks trick took taken won made got actual trickswon trickstaken "
    "tricksmade stiche stich gemacht gewonnen erhalten bekommen ist gemachtestiche",
    ColumnRole.STAKE: "stake einsatz",
    ColumnRole.WON: "wonpot",
    ColumnRole.SCORE: "score scores points pts roundscore roundpoints pointsleft result "
    "penalty punkte pkt punktzahl rundenpunkte restpunkte minuspunkte ergebnis",
    ColumnRole.TOTAL: "total totals sum running runningtotal runningscore cumulative "
    "totalscore totalpoints finalscore final stand gesamt summe gesamtpunkte gesamtstand "
    "punktestand zwischenstand endstand",
    ColumnRole.PLACE: "place rank position platz rang platzierung",
    ColumnRole.OTHER: "id index row winner winners loser sieger gewinner verlierer location "
    "venue where ort trump trumps trumpf duration minutes dauer minuten players spielerzahl year "
    "month week season jahr monat woche saison average avg mean schnitt durchschnitt diff check "
    "bomb bombe",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_SUMS = {"total", "totals", "sum", "summe", "gesamt", "insgesamt"}
_SUMMARIES = {
    *_SUMS,
    *("overall", "highest", "lowest", "high", "low", "won", "gewonnen", "max", "min", "record"),
    *("höchste", "höchster", "niedrigste", "niedrigster", "rekord", "mittelwert", "spiele"),
    # A game may well be called the final.
    *(set(_WORDS[ColumnRole.TOTAL].split()) - {"final"}),
    *_WORDS[ColumnRole.PLACE].split(),
    *("grandtotal", "subtotal", "average", "avg", "mean", "wins", "winner", "games", "best"),
    *("gesamtsumme", "ergebnis", "endergebnis", "schnitt", "durchschnitt", "siege", "sieger"),
}
# Max and Best are names too, so this is narrower than what marks a row.
_NO_NAME = {"highest", "lowest", "margin", "winning", "anzahl", "abstand", "differenz", "bonus"}
_GAP = re.compile(r"[\s_:.,/()\[\]–-]+")


@lru_cache(maxsize=4096)
def role_of(header: str) -> ColumnRole | None:
    header = header[:100].strip()
    if header == "#":
        return ColumnRole.NUMBER
    if re.fullmatch(r"Unnamed: \d+", header):
        return ColumnRole.OTHER
    # What is in brackets may be a unit, as in "Date (d/m/y)".
    return _ROLES.get(squeezed(header)) or _ROLES.get(squeezed(header.partition("(")[0]))


def numbered_role(header: str) -> ColumnRole | None:
    """The role of a header like `Player 1` or `Score 1`."""
    return role_of(header.rstrip("0123456789"))


def name_and_role(header: str) -> tuple[str, ColumnRole] | None:
    """The name and the role in a header like `Ann bid`, `Ann (bid)` or `Stiche Ann`."""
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
    roles = {role_of(word) for word in words} - {ColumnRole.PLAYER, ColumnRole.DATE}
    described = len(words) > 1 and any(roles)
    return not (role_of(header) or described or _NO_NAME.intersection(map(squeezed, words)))
