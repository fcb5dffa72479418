"""How worlds read, and their controls."""

from collections.abc import Sequence

from cogs.encounter.offers import brief_button
from cogs.shared.cards import Card, Colour, Field, Form, Input, Json
from cogs.shared.controls import Control, Option, Style
from cogs.shared.table import Table
from cogs.shared.text import counted, join, md
from cogs.world import description
from cogs.world.finding import Found
from cogs.world.unsaved import Unsaved, step_of
from db.records.sector import Sector
from rules.names import NAME_LENGTH
from rules.rulebook import Rulebook
from rules.worlds.tables import WorldRules
from rules.worlds.uwp import TRAITS
from rules.worlds.world import NOTES_LENGTH, World

REROLL = Control("world.reroll")
SAVE = Control("world.save")
OPEN = Control("world.open")
PAGE = Control("world.page")
EDIT = Control("world.edit")
EDITED = Control("world.edited")
ROLL_TAGS = Control("world.tags")
REVEAL = Control("world.reveal")
NEARBY = Control("world.nearby")

PAGE_LENGTH = 25
_IN_A_ROW = 4
_REROLLS = {trait: f"🎲 {trait.title()}" for trait in TRAITS}
_EXTRAS = {"0": "🎲 Tag 1", "1": "🎲 Tag 2", "name": "🎲 Name"}
_COLOURS = {"": Colour.PLAIN, "amber": Colour.WARNING, "red": Colour.BAD}


def _card(book: Rulebook, world: World, footer: str, controls: Sequence[Json | list[Json]], about: str | None) -> Card:
    body, fields = description.profile(book, world), description.fields(book, world)
    return Card(f"{world.label} · {world.uwp}", body, fields, footer, _COLOURS[world.alert], controls, about=about)


def unsaved(table: Table, made: Unsaved) -> Card:
    rules = table.book[WorldRules]
    footer = made.footer(rules)
    state = made.id, made.owner, step_of(footer)
    elements = (_REROLLS if made.draft.rolls else {}) | (_EXTRAS if made.draft.tags else {"0": "🎲 Tags"})
    buttons = [REROLL.button(label, *state, each) for each, label in elements.items()]
    if table.campaign or not table.caller.in_dm:
        buttons.append(SAVE.button("Save", *state, style=Style.GOOD))
    rows = [buttons[start : start + _IN_A_ROW] for start in range(0, len(buttons), _IN_A_ROW)]
    return _card(table.book, made.world(rules), footer, rows, made.id)


def saved(table: Table, found: Found) -> Card:
    """A secret's card is what Reveal posts, so only a private one says that the world is hidden."""
    world, record, key = found.world, found.record, found.key
    on_map = isinstance(record, Sector)
    kept = f"Saved to {table.campaign.name}" if table.campaign else "Saved"
    footer = f"{record.label} {world.hex}" if on_map else kept
    controls = [EDIT.button("Edit", key)]
    if not world.tags:
        controls.append(ROLL_TAGS.button("🎲 Tags", key))
    if on_map:
        controls.append(NEARBY.button("Map", key))
    if table.campaign:
        controls.append(brief_button(key))
    if found.hidden and not table.secret:
        footer += " · hidden from players"
        controls.append(REVEAL.button("Reveal", key, style=Style.MAIN))
    return _card(table.book, world, footer, controls, None if on_map else record.id)


def edit_form(found: Found) -> Form:
    world = found.world
    boxes = [
        Input("name", "Name", world.label, length=NAME_LENGTH),
        Input("uwp", "UWP", world.uwp, length=30),
        Input("description", "Description, which players can read", world.notes, required=False, length=NOTES_LENGTH),
    ]
    return EDITED.form(f"Edit {world.label}", boxes, found.key)


def opener(worlds: Sequence[Found]) -> list[Json]:
    options = [
        Option(f"{world.hex} {world.name}".strip(), found.key, f"{world.uwp} {world.remarks}".strip())
        for found in worlds
        if (world := found.world)
    ]
    return OPEN.menu("Open a world", options)


def listing(page: Sequence[Found], number: int, total: int, maps: Sequence[Sector], *, hidden: bool) -> Card:
    lines = [join([md("**{}** `{}`", w.label, w.uwp), ", ".join(w.tags) or None], " · ") for w, _ in page]
    charts = join(md("**{}** · {}", each.name, counted(len(each.chart(whole=False).worlds), "world")) for each in maps)
    pages = -(-total // PAGE_LENGTH)
    turning = [
        PAGE.button("Previous", number - 1, hidden, disabled=number == 0),
        PAGE.button("Next", number + 1, hidden, disabled=number + 1 == pages),
    ]
    return Card(
        "Hidden worlds" if hidden else "Saved worlds",
        join(lines) or "None yet. Roll one with /world roll, and press Save.",
        [Field("Star maps, in /sector map", charts)],
        footer=f"Page {number + 1} of {pages}" if pages > 1 else "",
        colour=Colour.SECRET if hidden else Colour.PLAIN,
        controls=[*opener(page), *(turning if pages > 1 else ())],
    )
