"""The list of what has been prepared."""

from cogs.shared.cards import Card, Field
from cogs.shared.controls import OPTIONS, Control, Option
from cogs.shared.text import join
from db.record import Head

OPEN = Control("prep.open")

_EMPTY = "Nothing is saved yet. Roll something with /adventure or /encounter, and press Save."


def listing(saved: dict[str, Head], unsaved: list[Head]) -> Card:
    names = join(f"{name}{' · hidden' if head.hidden else ''}" for name, head in saved.items())
    latest = [Option(name, head.id) for name, head in reversed(saved.items())][:OPTIONS]
    recent = [Option(head.label, head.id, "Not saved") for head in unsaved]
    return Card(
        "Prepared",
        names or _EMPTY,
        [Field("Rolled lately, not saved", join(head.label for head in unsaved))],
        footer="/adventure show opens any of these by name." if len(saved) > OPTIONS else "",
        controls=OPEN.menu("Open…", latest + recent),
    )
