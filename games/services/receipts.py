"""Answers to taps that changed nothing.

A copy of such a tap can arrive late, when its cell is free again. It has to get the first answer
and not be judged anew, or it would enter what the keeper has long since let go.
"""

from typing import Any

from games.models import Game
from games.services import queries


def earlier_answer(game: Game, uid: str | None) -> dict[str, Any] | None:
    return queries.receipt(game, uid) if uid else None


def keep_answer(game: Game, uid: str, answer: dict[str, Any]) -> None:
    game.receipts.get_or_create(uid=uid, defaults={"answer": answer})
