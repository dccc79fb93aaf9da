"""The forms in a game's menu."""
