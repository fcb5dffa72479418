"""How packs and their changes read."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from cogs.houserules import wording
from cogs.shared.cards import Card, Colour, Field, File
from cogs.shared.controls import Control, Style
from cogs.shared.text import Md, clipped, counted, join, md
from db.records.pack import StoredPack
from rules.packs.overlay import Difference

APPLY = Control("pack.apply")

_SHOWN = 10
_LINE_LENGTH = 150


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
    subjects = wording.by_subject(changes)
    lines = [(subject, line) for subject, listed in subjects.items() for line in listed]
    fields = [
        Field(subject, join(clipped(line, _LINE_LENGTH) for _, line in shown))
        for subject, shown in groupby(lines[:_SHOWN], key=itemgetter(0))
    ]
    more = len(lines) > _SHOWN or any(len(line) > _LINE_LENGTH for _, line in lines)
    whole = File("changes.txt", lambda: "".join(f"{subject}: {line}\n" for subject, line in lines).encode())
    footer = counted(len(changes), "change") + (", all in the file" if more else "")
    return Card(title, fields=fields, footer=footer, files=[whole] if more else [])
