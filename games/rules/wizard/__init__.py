"""Wizard: bid the tricks that you will take, and take exactly that many."""

from games.rules.wizard.game import COLOURS, SUITS, Wizard, round_score

__all__ = ["COLOURS", "SUITS", "Wizard", "round_score"]
