"""Compiles the translations while the package is built, so that nobody needs gettext."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root).glob("games/locale/*/LC_MESSAGES/*.po"):
            with source.open("rb") as text:
                catalogue = read_po(text)
            # Replaced in one step: a server or a test may be reading the old one.
            draft = source.with_suffix(".draft")
            with draft.open("wb") as compiled:
                write_mo(compiled, catalogue)
            draft.replace(source.with_suffix(".mo"))
