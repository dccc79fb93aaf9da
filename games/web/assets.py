"""The files that a phone keeps for playing with no server, and their version."""

import zlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static
from django.utils.translation import get_language


@cache
def files() -> list[str]:
    """The addresses of the icon, the scripts and the styles."""
    folder = Path(settings.ASSETS_DIR, "static")
    paths = (*folder.rglob("*.js"), *folder.rglob("*.css"))
    own = sorted(path.relative_to(folder).as_posix() for path in paths)
    return [static(name) for name in ("icon.svg", "django_htmx/htmx-2.min.js", *own)]


def version() -> int:
    """A number that changes with any file or template, so that each page gets its own scripts."""
    return zlib.crc32(f"{files()}{get_language()}{_templates_checksum()}".encode())


@cache
def _templates_checksum() -> int:
    paths = sorted(Path(settings.ASSETS_DIR, "templates").rglob("*.html"))
    return zlib.crc32(b"".join(path.read_bytes() for path in paths))
