"""What stood out in a year, for a table or for one of its players."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from games.stats.career import Appearance
from games.stats.played import Played
from games.stats.rivals import HeadToHead, head_to_head
from games.stats.shares import FEW_GAMES, Share

MIN_MEETINGS = 3


class Nemesis(NamedTuple):
    player_id: int
    victim_id: int
    record: HeadToHead


class Progress(NamedTuple):
    """The share of opponents that a player beat, in the first and the last half of their games."""

    player_id: int
    early: Share
    late: Share

    @property
    def rise(self) -> Fraction:
        return Fraction(self.late.count, self.late.of) - Fraction(self.early.count, self.early.of)


@dataclass(frozen=True)
class Year:
    """A year's games of one kind. Of equal feats, the earliest is given."""

    games: Sequence[Played]
    lowest_wins: bool
    player_id: int | None = None

    def best_game(self) -> Appearance | None:
        """The best total in the format that had the most full games."""
        full = self._in_full_games()
        formats = Counter({game.id: game.format for game, _result in full}.values())
        usual = max(formats, key=formats.__getitem__, default="")
        alike = [own for own in full if own.game.format == usual]
        best = min if self.lowest_wins else max
        return best(alike, key=lambda own: own.result.total) if alike else None

    def biggest_comeback(self) -> Appearance | None:
        comebacks = [own for own in self._in_full_games() if own.result.comeback]
        return max(comebacks, key=lambda own: own.result.comeback or 0, default=None)

    def nemesis(self) -> Nemesis | None:
        """The largest lead of one player over another: over anybody, or over the year's player."""
        found = [
            Nemesis(player, victim, record)
            for (player, victim), record in head_to_head(self.games).items()
            if self._is_about(victim) and record.games >= MIN_MEETINGS and record.lead > 0
        ]
        return max(found, key=lambda own: (own.record.lead, -own.record.games), default=None)

    def progress(self) -> Progress | None:
        """The player's own, or at a table the largest rise."""
        beaten = defaultdict(list)
        for game in (game for game in self.games if len(game.results) > 1):
            for own in (result for result in game.results if self._is_about(result.player_id)):
                count = sum(other.place > own.place for other in game.results)
                beaten[own.player_id].append(Share(count, len(game.results) - 1))
        found = [
            Progress(player, sum(own[:half], Share()), sum(own[-half:], Share()))
            for player, own in beaten.items()
            if (half := len(own) // 2) >= FEW_GAMES
        ]
        wanted = (own for own in found if self.player_id or own.rise > 0)
        return max(wanted, key=lambda own: own.rise, default=None)

    def _is_about(self, player_id: int) -> bool:
        return self.player_id in (None, player_id)

    def _in_full_games(self) -> list[Appearance]:
        return [
            Appearance(game, result)
            for game in self.games
            for result in game.results
            if game.complete and self._is_about(result.player_id)
        ]
