"""What an import has to say about a file."""

from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.importing.parsed import Remark, Where
from games.registry import KINDS
from games.rules import names
from games.text.labels import number

_FAULTS = {
    "cannot_leave_out": _("This game cannot do without {name}. Enter a name."),
    "damaged_backup": _("This backup is damaged."),
    "damaged_json": _("This JSON file is damaged or cut short."),
    "damaged_play": _("This play names a game or a player that the file does not have."),
    "damaged_workbook": _(
        "This is no XLSX or ODS workbook that can be read. It may be damaged, have a password, "
        "or have a cell very far from the others. Try saving it as CSV."
    ),
    "date_order": _("“{text}” could have the day or the month first."),
    "empty": _("The file is empty."),
    "half_of_the_columns": _("Wizard needs a column of bids and one of tricks, or the scores."),
    "impossible_totals": _("No game of {kind} can end on these totals."),
    "newer_backup": _("This backup is in format {version}, from a newer Scorekeeper. Upgrade."),
    "no_games": _("There is no game of Wizard, Crazy Wizards or Wizard’s Poker in this file."),
    "no_header": _(
        "No header row with scores under it was found. It needs the players’ names, "
        "or columns such as Round, Player, Bid and Tricks."
    ),
    "no_player": _("There are scores, but no player’s name."),
    "not_a_cloud": _("The Cloud moves one bid in a round, by one."),
    "not_a_date": _("“{text}” is not a date. Write it like 2026-03-14."),
    "not_a_number": _("“{text}” is not a whole number."),
    "not_text": _(
        "This is not a CSV, TSV, XLSX, ODS or JSON file. If it is text, save it as UTF-8."
    ),
    "not_that_order": _("“{text}” does not have day and month in the same order as the others."),
    "open_quote": _("A quotation mark is opened here and never closed."),
    "out_of_range": _("“{text}” should be a number from 0 to {highest}."),
    "player_twice": _("{name} is in this game twice."),
    "round_twice": _("{name} is in round {round} twice."),
    "too_deep": _("This JSON file is nested too deeply to be read."),
    "too_large": _("The file is larger than {most} MB."),
    "too_many_columns": _("This row is too long. A sheet can have {most} columns."),
    "too_many_games": _("The file has more than {most} games. Split it."),
    "too_many_rounds": _("This game has more than {most} rounds."),
    "too_many_rows": _("The file has more than {most} rows."),
    "too_many_seats": _(
        "This game has {count} players, and {most} is the most. "
        "If these are several games, add a game or date column."
    ),
    "unknown_json": _("This JSON file is neither a Scorekeeper backup nor from BG Stats."),
    "unpacks_too_large": _("This workbook unpacks to more than {most} MB."),
}
_REMARKS = {
    "away": _("{name} has no entries from round {round} for a time, and is taken to have sat out."),
    "bid_from_score": _(
        "{name}’s bid in round {round} is empty. It is read as {value}, "
        "the only bid that scores the {given} given."
    ),
    "bomb": _("Rounds that are one trick short are taken for the Bomb: {rounds}."),
    "column_left_out": _("The column “{name}” is not taken for a player."),
    "crazy_title": _("The title says Crazy Wizards, so the lowest total wins."),
    "date_from_above": _("The date is empty, and is taken from above: {text}."),
    "empty_went_out": _("{name}’s cell in round {round} is empty, and is read as 0: went out."),
    "future": _("{text} is still to come."),
    "ignored_play": _("Skipped, because it is marked to be ignored."),
    "incomplete_round": _("Round {round} has an empty cell. It is kept, but is not in the totals."),
    "irregular_crazy-wizards": _(
        "In round {round}, {tally} players have 0, not one. It is counted and marked."
    ),
    "irregular_poker": _("Nobody won round {round}. It is counted and marked."),
    "irregular_wizard": _(
        "The tricks of round {round} add up to {tally}, not {cards}. It is counted and marked."
    ),
    "last_total": _("Without bids and tricks, only the last of the running totals is kept."),
    "left": _("{name} has no entries at the end, and is taken to have left: no place."),
    "no_scores": _("Skipped, because it has no scores."),
    "no_total": _("{name} has no score, and gets no place."),
    "other_game": _("Skipped, as it is another game: {name} ({count})."),
    "other_game_rows": _("Skipped, as it is another game: {name}."),
    "other_winner": _("The file has {name} as the winner, but the totals decide."),
    "player_count": _("{kind} is not usually played by {count}. The game is kept all the same."),
    "row_twice": _("Skipped, because it repeats the row above."),
    "running_totals": _("The scores are read as running totals."),
    "score_differs": _(
        "{name}, round {round}: the file has {given}, but the bids and tricks give {right}."
    ),
    "sheet_skipped": _("Skipped, because no scores were found on it."),
    "single_digits": _("The scores are taken to be in single digits. Stats multiply them by ten."),
    "sizes_from_tricks": _("The hand sizes are taken from the tricks: {sizes}."),
    "standings": _("Skipped, because these are the sums of the other games."),
    "summed": _("Without bids and tricks, only the sum of the rounds’ scores is kept."),
    "taken_for_crazy": _("One player has 0 in each round, so this is taken for Crazy Wizards."),
    "total_differs": _("{name}, round {round}: the file has {given}, but the rounds give {right}."),
    "tricks_from_score": _(
        "{name}’s tricks in round {round} are empty. They are read as {value}, "
        "the only number that scores the {given} given."
    ),
    "unreadable_score": _("{name}, round {round}: the score “{text}” cannot be read or checked."),
    "unreadable_total": _(
        "{name}’s score “{text}” is not a whole number. {name} gets no total and no place."
    ),
}


def sentence(remark: Remark) -> str:
    template = _FAULTS.get(remark.code) or _REMARKS[remark.code]
    text = template.format(**{name: _detail(name, v) for name, v in remark.details.items()})
    return f"{place}: {text}" if (place := _place(remark.where)) else text


def _detail(name: str, value: object) -> str:
    if name == "kind":
        return str(KINDS[str(value)].name)
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return number(value) if isinstance(value, int) else _quoted(str(value))


def _quoted(text: str) -> str:
    """A file's text may be long, and may hold what a terminal would act on."""
    return names.isolated(Truncator(names.tidy(text[:500])).chars(60))


def _place(where: Where) -> str:
    if where.play:
        return gettext("Game {number}").format(number=where.play)
    if where.tab and where.row:
        return gettext("Sheet “{sheet}”, row {row}").format(sheet=_quoted(where.tab), row=where.row)
    if where.tab:
        return gettext("Sheet “{sheet}”").format(sheet=_quoted(where.tab))
    return gettext("Row {row}").format(row=where.row) if where.row else ""
