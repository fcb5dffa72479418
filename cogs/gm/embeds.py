"""How a GM's list of secrets reads."""

from cogs.shared.cards import Card, Colour
from cogs.shared.controls import Control, Option
from cogs.shared.text import Md, join, md
from db.record import Head

PAGE = Control("secrets.page")
OPEN = Control("secrets.open")
PAGE_SIZE = 10


def secrets(campaign: str, heads: list[Head], page: int) -> Card:
    if not heads:
        body = Md("None yet. `/gm roll`, `/gm check`, `/gm note` and players' secret rolls are kept here.")
        return Card(f"Secrets of {campaign}", body, colour=Colour.SECRET)
    last = (len(heads) - 1) // PAGE_SIZE
    page = min(page, last)
    shown = list(enumerate(heads[page * PAGE_SIZE : (page + 1) * PAGE_SIZE], page * PAGE_SIZE + 1))
    lines = [md("**{}** · {} · <t:{}:R>", number, head.label, head.stamp // 10**6) for number, head in shown]
    controls = OPEN.menu(
        "Open one, to read or reveal it", [Option(f"{n} · {head.label}", head.id) for n, head in shown]
    )
    controls += [PAGE.button(label, to) for label, to in (("Newer", page - 1), ("Older", page + 1)) if 0 <= to <= last]
    return Card(f"Secrets of {campaign}", join(lines), colour=Colour.SECRET, controls=controls)
