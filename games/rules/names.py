"""When two spellings are one name."""

import unicodedata

MAX_LENGTH = 30
# Joiners and tags are invisible too, but emoji and several scripts are spelt with them.
_SPELLING_MARKS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_BLANK_LETTERS = set("\u115f\u1160\u2800\u3164\uffa0")
_VARIATION_SELECTORS = set(map(chr, range(0xFE00, 0xFE10)))


def tidy(text: str) -> str:
    """The name as it is stored and shown; empty if nothing of it can be seen."""
    kept = "".join(c for c in text if c.isspace() or c in _SPELLING_MARKS or not _is_invisible(c))
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    return name if key(name) else ""


def key(name: str) -> str:
    """A key that is equal for names which differ in case, spacing, composition or unseen marks."""
    visible = "".join(
        c for c in name if c.isspace() or not (_is_invisible(c) or c in _VARIATION_SELECTORS)
    )
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.split())


def isolated(name: str) -> str:
    """The name, fenced off if it runs right to left and would reorder the text around it."""
    if any(unicodedata.bidirectional(c) in {"R", "AL"} for c in name):
        return f"\u2068{name}\u2069"
    return name


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in {"Cc", "Cf", "Cs"} or character in _BLANK_LETTERS
