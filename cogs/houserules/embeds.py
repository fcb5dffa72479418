"""How packs and their changes read."""

import json
from collections.abc import Iterable
from typing import Any

from cogs.shared.cards import Card, Colour, File
from cogs.shared.controls import Control, Style
from cogs.shared.text import Md, clipped, counted, join, md
from db.records.pack import StoredPack
from rules.packs import paths
from rules.packs.overlay import Difference

APPLY = Control("pack.apply")

_SHOWN = 15


def preview(pack: StoredPack, changes: list[Difference]) -> Card:
    card = _changes(f"Apply {pack.name}?", changes)
    card.colour, card.controls = Colour.WARNING, [APPLY.button("Apply", pack.id, style=Style.MAIN)]
    return card


def applied(pack: StoredPack, changes: list[Difference]) -> Card:
    return _changes(f"House rules in force: {pack.name}", changes)


def removed(pack: StoredPack, changes: list[Difference]) -> Card:
    card = _changes(f"House rules removed: {pack.name}", changes)
    card.files = [*card.files, file(pack.text)]
    return card


def listed(packs: Iterable[StoredPack]) -> Card:
    lines = join(md("{}. **{}**", number, pack.name) for number, pack in enumerate(packs, 1))
    empty = Md("None. Get a table with `/houserules export`, edit it, and send it with `/houserules import`.")
    return Card("House rules", lines or empty, footer="A later pack prevails." if lines else "")


def file(text: str) -> File:
    return File("house-rules.toml", text.encode)


def _changes(title: str, changes: list[Difference]) -> Card:
    """The first few, in brief. A file has every one in full whenever that is more."""
    lines = [(paths.dotted(change.path), _change(change)) for change in changes]
    body = join(md("**{}**\n{}", clipped(where, 100), clipped(what, 150)) for where, what in lines[:_SHOWN])
    more = len(lines) > _SHOWN or any(len(what) > 150 for _, what in lines)
    whole = File("changes.txt", lambda: "".join(f"{where}: {what}\n" for where, what in lines).encode())
    return Card(title, body, footer=counted(len(changes), "change"), files=[whole] if more else [])


def _change(change: Difference) -> str:
    if change.after is None:
        return f"removed, was {_value(change.before)}"
    return f"{'new' if change.before is None else _value(change.before)} → {_value(change.after)}"


def _value(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
