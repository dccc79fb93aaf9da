"""Taps as the pad's script posts them, and what it reads in a reply."""

import json
import re
from uuid import uuid4

HTMX = {"HX-Request": "true"}


def fields_of(tap):
    """The form for a tap as the phone stores it: `edits`, or an `action` with its `target`."""
    flags = {flag: "1" for flag in ("sure", "correcting") if tap.get(flag)}
    action = tap.get("action", "edit")
    what = {"edits": json.dumps(tap["edits"])} if action == "edit" else {action: tap["target"]}
    known = {"version": tap["version"]} if "version" in tap else {}
    return {"id": tap.get("id", uuid4().hex), **what, **flags, **known}


def read_reply(content):
    """The answer, with the game's snapshot as `state`. None for any other page."""
    found = re.findall(r'<script id="(answer|snapshot)"[^>]*>(.*?)</script>', content.decode())
    parts = {name: json.loads(text) for name, text in found}
    return {**parts.get("answer", {}), "state": parts.get("snapshot")} if parts else None
