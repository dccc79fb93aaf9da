"""A score column may hold each round's points or the running total."""

from games.importing.games.played_rounds import Figures


def steps(running: Figures) -> Figures:
    """Each round's points, if these are running totals from 0. A gap leaves the next unknown."""
    before = dict.fromkeys(running[0], 0) if running else {}
    found = []
    for totals in running:
        found.append(
            {seat: total - before[seat] for seat, total in totals.items() if seat in before}
        )
        before = totals
    return found


def steps_over_gaps(running: Figures) -> Figures:
    """The same where an empty cell means that the total stayed as it was."""
    before: dict[int, int] = {}
    found = []
    for totals in running:
        found.append({seat: total - before.get(seat, 0) for seat, total in totals.items()})
        before = before | totals
    return found


def agreement(ours: Figures, theirs: Figures) -> int:
    return sum(
        other.get(seat) == value
        for own, other in zip(ours, theirs, strict=True)
        for seat, value in own.items()
    )


def starting_totals(running: Figures, points: Figures) -> dict[int, int]:
    """What each seat had before its first round."""
    found: dict[int, int] = {}
    for totals, scores in zip(running, points, strict=True):
        for seat, score in scores.items():
            found.setdefault(seat, totals.get(seat, score) - score)
    return found
