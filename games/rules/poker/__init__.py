"""Wizard's Poker."""

from games.rules.poker.evaluation import evaluate

__all__ = ["evaluate"]
