"""The phone's arithmetic agrees with `games.rules` after every tap of generated games."""

import json
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from games.registry import KINDS
from games.rules import roster
from games.rules.cells import ADJUSTMENTS, ENDED, ORDER, Cell
from games.rules.errors import RuleError
from games.rules.poker.night import OPEN_POT
from games.rules.seating import seat_cells, seats_in
from games.rules.sheet import ScoreSheet
from games.rules.wizard.finishing import evident_tricks

GAMES_OF_EACH_KIND = 50
MAX_TAPS = 150
PLAY = """async ({script, start, steps}) => {
  const {ScoreSheet, stepTap, withTaps} = await import("/static/js/game/sheet.js");
  const scoring = await import(`/static/${script}`);
  const {evidentTricks} = scoring;
  const snapshot = {cells: start, undo: [], redo: []};
  const taps = [];
  return JSON.stringify(steps.map(({action, edits, rules}, id) => {
    const tap = edits ? {action, edits} : stepTap(action, withTaps(snapshot, taps)[action][0]);
    taps.push({...tap, id});
    const sheet = new ScoreSheet(rules, scoring, withTaps(snapshot, taps).cells);
    const {totals, places, running, current, flagged} = sheet;
    return {
      totals, places, running,
      round: [current.number, current.hand, current.order, current.tally, current.counts],
      turn: current.missing[0] && [current.missing[0].seat, current.missing[0].field],
      orders: sheet.rounds.map(({order}) => order),
      flagged: flagged.map(({number}) => number),
      forbidden: scoring.forbiddenBid?.(current, rules) ?? undefined,
      endings: evidentTricks && current.tallies.map((n) => evidentTricks(current, n)),
      twoShort: evidentTricks && sheet.counted.filter((r) => r.tally === r.tallies[2]).length,
      hidden: scoring.hidesBids?.(current, rules),
    };
  }));
}"""


def settings(kind, chance):
    if kind == "crazy-wizards":
        return {"limit": chance.choice([20, 100, 250])}
    if kind == "poker":
        return {"chips": chance.random() < 0.8, "side_pots": chance.random() < 0.8}
    switches = ("bomb", "cloud", "witch", "single_digits", "hidden_bids", "last_round_only")
    return {name: chance.random() < 0.4 for name in switches} | {
        "tie_break": chance.random() < 0.5,
        "bid_limit": chance.choice(["", "uneven", "canadian", "canadian"]),
        "uneven_from": chance.choice([1, 2, 4]),
        "schedule": chance.choice(["standard", "quick", "tournament", "own", "own", "own"]),
        "own_sizes": chance.choices(range(1, 6), k=chance.randint(1, 6)),
    }


def next_entries(sheet, chance):
    """Mostly what a table would enter next, so that rounds count; now and then a slip."""
    round_ = sheet.current
    if not (cell := sheet.next_cell(round_)):
        if round_.tally == OPEN_POT and chance.random() < 0.8:
            betting = sheet.rules.betting(round_.entries)
            takers = chance.sample(betting.contenders, chance.randint(1, 2))
            return {Cell("rank", round_.number, seat): betting.next_rank for seat in takers}
        return {Cell("accepted", round_.number): round_.tally}
    values = [entry.get(cell.field) for entry in round_.entries.values()]
    is_last, so_far = values.count(None) == 1, sum(filter(None, values))
    left = max(0, chance.choice(sheet.rules.regular_tallies(round_.number)) - so_far)
    likely = {
        "bid": chance.randint(0, min(2, round_.hand_size)),
        "tricks": left if is_last else chance.randint(0, left),
        "points": 0
        if 0 not in values and (is_last or chance.random() < 0.4)
        else chance.randint(1, 40),
        "stake": chance.choice([0, 1, 5, 10, 17]),
        "won": int(chance.random() < 0.4),
    }
    return {cell: likely[cell.field] if chance.random() < 0.95 else chance.randint(0, 1)}


def other_change(sheet, chance):
    round_ = chance.choice(sheet.rounds)
    seat = chance.choice(round_.order)
    changes = [
        lambda: {
            Cell(chance.choice(sheet.rules.fields), round_.number, seat): chance.choice(
                [None, 0, 1]
            )
        },
        lambda: {Cell("dealer", round_.number): seat},
        lambda: roster.reseated(
            sheet, chance.sample(sheet.cells[ORDER], len(sheet.seats)), round_.number
        ),
        lambda: {
            Cell(ADJUSTMENTS, round_.number, seat): [[-10, "Late"], [3, "Tea"]][: seat % 3] or None
        },
        lambda: seat_cells([replace(s, starting_total=chance.choice([0, 7])) for s in sheet.seats]),
        lambda: {ENDED: None if ENDED in sheet.cells else chance.choice([None, "counted", "void"])},
        lambda: seat_cells(
            roster.joined(sheet, chance.randint(1, 9), seat, chance.choice([0, 10]))
        ),
        lambda: seat_cells(roster.left(sheet, seat)),
    ]
    if clouds := getattr(sheet.rules, "clouds", ()):
        move = [seat, chance.choice([-1, 1])]
        changes += [lambda: {Cell(chance.choice(clouds), round_.number): move}] * 5
    if getattr(sheet.rules, "chips", False):
        changes += [lambda: {Cell("folded", round_.number, seat): 1}] * 5
    with suppress(RuleError):
        return chance.choice(changes)()
    return {}


def figures(sheet):
    round_, rules = sheet.current, sheet.rules
    found = {
        "totals": sheet.totals,
        "places": sheet.places,
        "running": sheet.running,
        "round": [round_.number, round_.hand_size, round_.order, round_.tally, round_.counts],
        "orders": [earlier.order for earlier in sheet.rounds],
        "flagged": [flagged.number for flagged in sheet.flagged],
    }
    if turn := sheet.next_cell(round_):
        found["turn"] = [turn.seat, turn.field]
    if rules.kind == "wizard":
        ban = rules.ban(round_.number, round_.entries, round_.before)
        if ban and (bid := ban.forbidden_bid(round_.entries)) is not None:
            found["forbidden"] = bid
        tallies = rules.regular_tallies(round_.number)
        found["endings"] = [list(evident_tricks(round_.entries, n).items()) for n in tallies]
        found["twoShort"] = sum(rules.lost_tricks(earlier) == 2 for earlier in sheet.counted)
        found["hidden"] = rules.hides_bids(round_.entries)
    return found


def generate(kind, chance):
    """A game's first cells, its taps, and what `games.rules` makes of it after each."""
    count = chance.choice(KINDS[kind].rules.players)
    rules = KINDS[kind].rules.for_new_game(count, settings(kind, chance))
    cells = {ORDER: list(range(1, count + 1))}
    start, steps, expected = {str(ORDER): cells[ORDER]}, [], []
    stacks = {"undo": [], "redo": []}
    sheet = ScoreSheet(rules, seats_in(cells), cells)
    while len(steps) < MAX_TAPS and (sheet.running or chance.random() < 0.8):
        action = chance.choices(
            ["enter", "change", "undo", "redo"], [20, 2, 1, 20 if stacks["redo"] else 0]
        )[0]
        if stacks.get(action):
            stacks["redo" if action == "undo" else "undo"].append(cells)
            cells, step = stacks[action].pop(), {"action": action}
        elif values := (next_entries if action == "enter" else other_change)(sheet, chance):
            edits = [[str(cell), cells.get(cell), value] for cell, value in values.items()]
            stacks = {"undo": [*stacks["undo"], cells], "redo": []}
            cells = {cell: value for cell, value in (cells | values).items() if value is not None}
            step = {"action": "edit", "edits": edits}
        else:
            continue
        sheet = ScoreSheet(rules, seats_in(cells), cells)
        steps.append(step | {"rules": rules.arithmetic()})
        expected.append(figures(sheet))
    return start, steps, expected


@pytest.mark.parametrize("kind", KINDS)
def test_the_phone_and_the_rules_agree_after_every_tap(phone, kind):
    phone.page.goto("/rules/")
    chance, seen = random.Random(kind), Counter()
    for _ in range(GAMES_OF_EACH_KIND):
        start, steps, expected = generate(kind, chance)
        game = json.dumps({"script": KINDS[kind].script("rules"), "start": start, "steps": steps})
        found = json.loads(phone.page.evaluate(f"(game) => ({PLAY})(JSON.parse(game))", game))
        for step, ours, theirs in zip(steps, found, json.loads(json.dumps(expected)), strict=True):
            assert ours == theirs, step
            seen.update([name for name, value in theirs.items() if value])
            seen.update([step["action"], "over"] if not theirs["running"] else [step["action"]])
            seen.update(re.sub(r"^[0-9.]+", "#", key) for key, *_ in step.get("edits", []))
            seen.update(["two short"] * theirs.get("twoShort", 0))
    wanted = {
        "undo",
        "redo",
        "over",
        "flagged",
        "places",
        "order",
        "#order",
        "stays",
        "#adjustments",
    }
    wanted |= (
        {"forbidden", "hidden", "#cloud", "#cloud_again", "two short"}
        if kind == "wizard"
        else set()
    )
    wanted |= {"#rank", "#folded"} if kind == "poker" else set()
    assert [name for name in wanted if seen[name] < 5] == []
