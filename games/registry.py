"""The kinds of game. Every layer looks one up here, by the key that `Game.kind` stores."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from games.kinds.base import Kind

# In the order in which they are offered. Each package has a `KIND`.
PACKAGES = (
    "games.kinds.wizard",
    "games.kinds.crazy_wizards",
    "games.kinds.poker",
)
KINDS: "dict[str, Kind]" = {}
"""The kinds by key. Django fills it as it starts, since a kind needs the models loaded."""


def register(package: str) -> None:
    kind: Kind = import_module(package).KIND
    KINDS[kind.key] = kind


def default_key() -> str:
    return next(iter(KINDS))
