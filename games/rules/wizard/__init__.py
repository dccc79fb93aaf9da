"""Wizard: bid the tricks that you will take, and take exactly that many."""

from games.rules.wizard.game import COLOURS, SUITS, TRUMPS, Wizard, round_score

__all__ = ["COLOURS", "SUITS", "TRUMPS", "Wizard", "round_score"]
