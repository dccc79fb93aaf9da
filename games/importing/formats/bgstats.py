"""Reading BG Stats backups and play files, as public descriptions of the format have them."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from games.importing.dates import read_date
from games.importing.games.totals import Result, totals_game
from games.importing.identity import as_uuid
from games.importing.parsed import Options, ParsedFile, ParsedGame, Remark, Unreadable, Where
from games.importing.values import kind_named, player_name, sum_of_terms
from games.rules import names

BGG_IDS = {"wizard": 1465}
"""The numbers that BoardGameGeek has for our games."""


def read(data: Mapping[str, Any], options: Options) -> ParsedFile:
    parsed = ParsedFile()
    games, players = _by_id(data["games"]), _by_id(data["players"])
    others: Counter[str] = Counter()
    for number, play in enumerate(data["plays"], start=1):
        where = Where(play=number)
        if not isinstance(play, dict) or str(play.get("gameRefId")) not in games:
            raise Unreadable("damaged_play", where)
        game = games[str(play["gameRefId"])]
        if not (kind := _kind_of(game)):
            others[player_name(str(game.get("name")))] += 1
        elif play.get("ignored") in (True, "true"):
            parsed.remarks.append(Remark("ignored_play", where))
        elif own := _play(play, kind, players, where, options):
            parsed.add(own)
        else:
            parsed.remarks.append(Remark("no_scores", where))
    skipped = [Remark("other_game", details={"name": n, "count": c}) for n, c in others.items()]
    parsed.remarks[:0] = skipped
    return parsed


def _by_id(items: list[Any]) -> dict[str, dict[str, Any]]:
    return {str(item.get("id")): item for item in items if isinstance(item, dict)}


def _kind_of(game: Mapping[str, Any]) -> str:
    """Which of our games this is. Wizard goes by its number, as other games share its name."""
    if str(game.get("bggId")) == str(BGG_IDS["wizard"]):
        return "wizard"
    name = str(game.get("name"))
    return kind_named(name) if "wizard" in name.lower() and kind_named(name) != "wizard" else ""


def _play(
    play: Mapping[str, Any],
    kind: str,
    players: Mapping[str, Mapping[str, Any]],
    where: Where,
    options: Options,
) -> ParsedGame | None:
    scores = play.get("playerScores") or []
    if not isinstance(scores, list) or not all(
        isinstance(score, dict) and str(score.get("playerRefId")) in players for score in scores
    ):
        raise Unreadable("damaged_play", where)
    scores = sorted(scores, key=lambda score: sum_of_terms(str(score.get("seatOrder"))) or 0)
    results: list[Result] = []
    remarks = []
    for score in scores:
        name = _free_name(players[str(score["playerRefId"])], results)
        text = "" if score.get("score") is None else str(score["score"]).strip()
        results.append(Result(name, sum_of_terms(text)))
        if results[-1].total is None:
            code = "unreadable_total" if text else "no_total"
            remarks.append(Remark(code, where, {"name": name, "text": text}))
    if all(result.total is None for result in results):
        return None
    parsed = totals_game(kind, results, where, options, str(play.get("comments") or ""))
    parsed.remarks += remarks
    marked = [seat for seat, score in enumerate(scores, start=1) if score.get("winner") is True]
    if marked and marked != parsed.game.sheet().leaders:
        winners = ", ".join(results[seat - 1].name for seat in marked)
        parsed.remarks.append(Remark("other_winner", where, {"name": winners}))
    if written := play.get("playDate"):
        parsed.date = read_date(str(written))
        if not parsed.date:
            raise Unreadable("not_a_date", where, text=str(written))
    parsed.dated = bool(written)
    parsed.game.origin = as_uuid(ascii(play["uuid"])[1:-1]) if play.get("uuid") else ""
    return parsed


def _free_name(player: Mapping[str, Any], seated: list[Result]) -> str:
    """The player's name, numbered if it is taken: one anonymous player can fill several seats."""
    name = stem = player_name(str(player.get("name") or "")) or "?"
    taken = {names.key(result.name) for result in seated}
    for number in range(2, len(seated) + 2):
        if names.key(name) in taken:
            name = f"{stem[: names.MAX_LENGTH - 3].strip()} {number}"
    return name
