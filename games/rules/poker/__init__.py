"""Wizard's Poker."""

from games.rules.poker.evaluation import evaluate
from games.rules.poker.pots import payouts

__all__ = ["evaluate", "payouts"]
